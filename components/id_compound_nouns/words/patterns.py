"""Where written words and blocks of text begin and end.

Every pattern takes linear time: what may fail after a run is either optional or bounded.
"""

import re
from itertools import accumulate

ZERO_WIDTH_SPACE = "\u200b"
JOINER = "\u2060"  # invisible, and inside a word
BREAK = "\u2029"  # ends a paragraph
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
HYPHENS = r"\-\u2010\u2011"
DASHES = HYPHENS + r"\u2012\u2013\u2014\u2212"
_UNSEEN = (
    r"\x00-\x08\x0e-\x1b\x7f\xad\u034f\u061c\u180e\u200c-\u200f\u202a-\u202e"
    r"\u2060-\u2069\ufe00-\ufe0f\ufeff"
)
INVISIBLE = _UNSEEN + ZERO_WIDTH_SPACE
NEWLINE = r"(?:\r\n|\r(?!\n)|[\n\x0b\x85\u2028])"
SPACE = r"[^\S\r\n\x0b\x0c\x85\u2028\u2029]"
CLITIC = r"(?i:nya|ku|mu|lah|kah|pun)"
COLOUR_CODE = r"\x1b\[[0-9;]{0,40}[mK]"  # in text saved from a terminal
LINE_BREAK_HYPHEN = rf"[{HYPHENS}\xad]{SPACE}*{NEWLINE}{SPACE}*"
# After a word or its stop. A lone 2 doubles the word instead.
FOOTNOTE = (
    rf"[0-9{SUPERSCRIPTS}](?:(?<=[a-z]{{3}}[^2²])|(?<=[a-z]{{3}}[2²])(?=[0-9{SUPERSCRIPTS}])"
    rf"|(?<=[a-z]{{3}}[.,].)|(?<=[^\w\s][{SUPERSCRIPTS}]))"
    rf"[0-9{SUPERSCRIPTS}]{{0,2}}(?:[,–][0-9]{{1,3}}){{0,8}}(?![0-9a-z%]|[.,:-][0-9]|[A-Z](?![a-z]))"
)

_ACCENTS = r"\u0300-\u036f"
_LETTERS = r"[^\W_]+"
_URL = r"(?=[hwHW])(?i:https?://|www\.)\S*[^\s.,;:!?)\]\"'”’]"
_HANDLE = r"[@#]\w+(?:\.(?![A-Z])\w+)*"


def _word_pattern(invisible: str) -> str:
    joint = "|".join(
        [
            LINE_BREAK_HYPHEN,
            rf"[{invisible}]{{0,4}}[{HYPHENS}'’@][{invisible}]{{0,48}}",
            rf"[{invisible}{_ACCENTS}]+",
            r"(?<=\d)[.,:](?=\d)",
            r"\.(?=(?i:com|co|id|org|net|go|ac)\b)",
        ]
    )
    # "rumah - rumah" and "rumah rumah" are one word, but "kepala desa Desa Maju" has two.
    gap = rf"(?:{SPACE}{{0,2}}[{DASHES}]{SPACE}{{0,2}}|{SPACE}{{1,2}})"
    second_copy = rf"{gap}(?:\2|(?=[a-z])(?i:\2)){CLITIC}?(?![^\W_])"
    rest = rf"(?:{second_copy})?(?:(?! )(?:{joint}){_LETTERS})*[{_ACCENTS}]*"
    word = rf"({_LETTERS})(?:(?= (?!(?i:\2))\w)|{rest})"  # most are followed by a space and another
    return rf"(?! )({_URL}|{_HANDLE}|{word}|[.!?…]+|-+|[^\s{invisible}])"


_WORD = re.compile(_word_pattern(INVISIBLE))
# Tokens are cut at every zero-width space, since only a lexicon can tell if it parts two words.
TOKEN = re.compile(rf"{COLOUR_CODE}|{_word_pattern(_UNSEEN)}|[{_UNSEEN}]+")
_UP_TO_FOOTNOTE = rf"(?:[^\W\d_{SUPERSCRIPTS}]++|(?!{FOOTNOTE})[^\W_])+"
TOKEN_OR_FOOTNOTE = re.compile(f"{FOOTNOTE}|{TOKEN.pattern.replace(_LETTERS, _UP_TO_FOOTNOTE)}")

# A paragraph break, or a line that opens as a sentence does, as the one below a heading.
BLOCK_BREAK = re.compile(
    rf"{NEWLINE}(?:{SPACE}|[{INVISIBLE}])*{NEWLINE}|[\x0c\u2029]"
    rf"|{NEWLINE}(?={SPACE}*[A-Z][a-z-]+{SPACE}+[a-z])"
)


def find_words(text: str, offset: int = 0) -> tuple[list[str], list[int]]:
    """Return the written words, and their offsets as start, end, start, end, ..."""
    pieces = _WORD.split(text)
    del pieces[2::3]  # the group that only finds reduplication
    edges = list(accumulate(map(len, pieces), initial=offset))
    return pieces[1::2], edges[1:-1]


_STOP = re.compile(r"[.!?…](?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)[\"'”’)]?(?=\s|[A-Z])")
_SENTENCE_END = re.compile(f"{_STOP.pattern}|{BLOCK_BREAK.pattern}")


def sentence_around(text: str, start: int, end: int, reach: int = 200) -> tuple[int, int]:
    """Find the sentence that holds a span, looking no further than `reach` to each side."""
    first, last = max(start - reach, 0), min(end + reach, len(text))
    # Where the reach ends first, cut between words.
    left = text.find(" ", first, start) + 1 or first if first else 0
    right = max(text.rfind(" ", end, last), end) if last < len(text) else last
    ends = _STOP if text[left:last].isprintable() else _SENTENCE_END  # the first scans faster
    for match in ends.finditer(text, left, last):
        if match.end() <= start:
            left = match.end()
        elif match.start() >= end:
            return left, match.end()
    return left, right


def safest_cut(text: str) -> int:
    """Find where to end a part of a long text: late in it, and where no compound is cut."""
    for pattern in (BLOCK_BREAK, _SENTENCE_END, re.compile(r"[,;:]\s"), re.compile(r"\s")):
        ends = [match.end() for match in pattern.finditer(text, len(text) // 2)]
        if ends:
            return ends[-1]
    return len(text)
