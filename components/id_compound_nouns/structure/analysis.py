"""A compound as a tree of its canonical words."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]

from .evidence import Evidence
from .trees import MOST_WORDS, Node, trees

# Borrowed modifiers, which keep the order of the language that they came from.
_BEFORE_THEIR_HEAD = {
    "aneka",
    "anti",
    "dwi",
    "eks",
    "maha",
    "multi",
    "non",
    "panca",
    "pasca",
    "perdana",
    "pra",
    "pro",
    "semi",
    "sub",
    "super",
    "tri",
    "ultra",
}


@dataclass(frozen=True, slots=True)
class Analysis:
    """`str()` gives its brackets: [transisi [media sosial]]."""

    text: str  # the canonical form
    parts: tuple["Analysis", ...]  # two, or none for a word
    head: str
    fixedness: float  # from 0 to 1: how likely it is a set expression

    def __str__(self) -> str:
        return "[{} {}]".format(*self.parts) if self.parts else self.text


def words_of(canonical: str) -> list[str]:
    return [word for word in canonical.split() if any(map(str.isalnum, word))]


def analyse_all(forms: Sequence[str], evidence: Evidence) -> dict[str, Analysis]:
    """Analyse canonical forms. Those of no words, or of too many, are left out."""
    wanted = {form: words for form in forms if 0 < len(words := words_of(form)) <= MOST_WORDS}
    words = [word for of_form in wanted.values() for word in of_form]
    hashes = np.array([hash_string(word.lower()) for word in words], dtype=np.uint64)
    spans = list(pairwise(accumulate(map(len, wanted.values()), initial=0)))

    def described(node: Node) -> Analysis:
        text, parts = " ".join(words[node.start : node.end]), tuple(map(described, node.parts))
        head = parts[parts[0].text in _BEFORE_THEIR_HEAD].head if parts else text
        return Analysis(text, parts, head, round(node.fixedness, 4))

    return dict(zip(wanted, map(described, trees(evidence, hashes, spans)), strict=True))
