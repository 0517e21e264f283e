"""Where documents define a term, or give its abbreviation."""

import re
from collections.abc import Iterator

from ..words.patterns import BLOCK_BREAK
from .vocabulary import LINKS, LONGEST_TERM

# The first word after a term that is defined or abbreviated.
FOLLOWED_BY = [
    "adalah",
    "ialah",
    "merupakan",
    "didefinisikan",
    "yang",
    "selanjutnya",
    "disingkat",
    "(",
    ")",
    ",",
    '"',
    "”",
]
_LONGEST_DEFINITION = 700
_NUMBER = r"(?:\(?\d{1,3}[a-z]?[.)]|\(?[a-z][.)])"
_RENAMED = r"(?:yang\s+)?(?:(?:untuk\s+)?selanjutnya\s+|dalam\s+[\w\s-]{1,40}?\s+ini\s+)"
_ALIAS = rf"(?:{_RENAMED}di(?:sebut|singkat)|disingkat)(?:\s+(?:dengan|sebagai|menjadi))?\s+"
_QUOTE = '["“”]?'
_ANNOUNCED = re.compile(
    rf"(?:^|(?<=[.;:] )|(?<=\u2029)) *{_NUMBER}\s+"
    rf"([A-Z][\w/-]*(?:[ \n][\w/-]+){{0,{LONGEST_TERM - 1}}}?),?\s+"
    rf"(?:\([^()]{{1,80}}\),?\s+)?(?:{_ALIAS}[^.;:]{{1,60}}?\s+)?adalah\b",
    re.MULTILINE,
)
_OPENS = re.compile(
    rf"(?:(?:^|[.;:!?\n\u2029])\s*(?:{_NUMBER}|[-•])?"
    rf"|(?i:dimaksud\s+dengan|istilah)|disebut|disingkat)\s*{_QUOTE}$"
)
_DEFINES = re.compile(
    rf"{_QUOTE}\s*(?:\([^()]{{1,80}}\)\s*)?(?:,?\s*{_ALIAS}[^.;:]{{1,60}}?)?,?\s*"
    r"\b(adalah|ialah|didefinisikan sebagai|merupakan)\s+(?=\w)"
)
_ENDS = re.compile(r"[.;!?](?=\s+[A-Z(\d]|\s+[a-z]\.|\s*$)|\u2029|\n\s*\n")
_SHORT_FORM = r"[A-Z][\w-]{1,14}(?: [A-Z][A-Z\d]+)?"
_IN_BRACKETS = re.compile(rf"{_QUOTE}\s*\((?:{_ALIAS})?{_QUOTE}({_SHORT_FORM}){_QUOTE}\)")
_SAID_TO_BE = re.compile(rf",?\s+{_ALIAS}{_QUOTE}({_SHORT_FORM})\b(?! [A-Z][a-z])")
_BEFORE_BRACKETS = re.compile(r"\b([A-Z][A-Z\d]{1,9}) ?\($")


def announced_terms(text: str) -> Iterator[str]:
    """The terms of a numbered list of definitions, which may hold any word."""
    if "adalah" in text:
        for found in _ANNOUNCED.finditer(text):
            words = found[1].split()
            if len(words) > 1 and not {"dimaksud", "ini", "itu", "tersebut"} & {*words}:
                yield found[1]


def _opens_sentence(text: str, start: int) -> bool:
    opening = _OPENS.search(text, max(start - 30, 0), start)
    is_wrapped = opening and opening[0].isspace() and not text[start].isupper()
    return bool(opening) and not is_wrapped


def definition_at(text: str, start: int, end: int) -> tuple[int, str] | None:
    """Return a definition after its rank: adalah is surer than merupakan."""
    found = _DEFINES.match(text, end)
    if not found or text[start:end].endswith("nya") or not _opens_sentence(text, start):
        return None
    rest = text[found.end() : found.end() + _LONGEST_DEFINITION]
    stop = _ENDS.search(rest) or BLOCK_BREAK.search(rest)
    if stop or len(rest) < _LONGEST_DEFINITION:
        rest = rest[: stop and stop.start()]
    else:
        rest = rest.rpartition(" ")[0] + " …"
    is_listed = bool(
        re.search(r"\d[.)]\s+$|di\w+\s+(dengan\s+)?\W?$", text[max(start - 20, 0) : start])
    )
    return (
        (2 if found[1] == "merupakan" else 1 - is_listed, rest) if len(rest.split()) > 1 else None
    )


def abbreviation_at(text: str, start: int, end: int) -> str | None:
    words = text[start:end].split()
    if text.startswith(")", end):
        found = _BEFORE_BRACKETS.search(text, max(start - 14, 0), start)
    else:
        found = _IN_BRACKETS.match(text, end) or _SAID_TO_BE.match(text, end)
    if not found or len(found[1]) >= end - start:
        return None
    is_stated = "disingkat" in found[0] and _opens_sentence(text, start)
    # That of another language has other letters: Organisasi Kesehatan Dunia (WHO).
    is_foreign = (
        found[1].isupper() and len(found[1]) == len(words) > 2 and all(map(str.istitle, words))
    )
    return found[1] if is_stated or is_foreign or _abbreviates(found[1], words) else None


def _abbreviates(short: str, words: list[str]) -> bool:
    """Each word but a link gives some of its letters: APD, Puskesmas, and K3 for KKK."""
    letters = re.sub(r"([A-Za-z])([2-5])", lambda run: run[1] * int(run[2]), short)
    letters = re.sub(r"\W", "", letters).lower()
    reached = {0}  # how many of the letters the words so far may have given
    for index, word in enumerate(map(str.lower, words)):
        # The first word gives its initial, as does every word if the short form is in capitals.
        starts = [
            at
            for at in reached
            if letters[at : at + 1] == word[0] or (index and not short.isupper())
        ]
        reached = reached if word in LINKS else set()
        for at in starts:
            rest = iter(word)
            while at < len(letters) and letters[at] in rest:
                reached = reached | {at := at + 1}
    return len(letters) in reached
