"""The terms that a law defines in its opening article: answers that its authors wrote."""

import re
from collections import Counter
from typing import NamedTuple

FEWEST_USES = 3
_DEFINING_LINE = re.compile(
    r"\s*(?:\d+[a-z]?|[a-z])\.\s*([A-Z][^.;:\n]{2,120}?),? "
    r"(?:yang selanjutnya di\w+(?: dengan)? ([^.;:\n]+?),? )?adalah "
)


class Law(NamedTuple):
    text: str  # without the defining lines
    terms: list[str]  # of several words, in lower case


def without_definitions(text: str) -> Law:
    lines, terms = [], set()
    for line in text.splitlines():
        if defining := _DEFINING_LINE.match(line):
            terms |= {" ".join(name.lower().split()) for name in defining.groups("")}
        else:
            lines.append(line)
    return Law("\n".join(lines), sorted(term for term in terms if " " in term))


def uses(text: str, terms: list[str]) -> list[tuple[int, int, str]]:
    """Find each use of each term, in any letter case, also inside a longer term."""
    return [
        (*match.span(), term)
        for term in terms
        for match in re.finditer(rf"\b{' +'.join(map(re.escape, term.split()))}\b", text, re.I)
    ]


def used_terms(law: Law) -> list[str]:
    counts = Counter(term for *_, term in uses(law.text, law.terms))
    return [term for term in law.terms if counts[term] >= FEWEST_USES]
