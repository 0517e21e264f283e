"""Undo what layout and extraction did to a text. Every character keeps its offset.

What joins two halves of a word becomes invisible, what is no prose becomes a space, and what parts
two cells becomes a paragraph break.
"""

import re
from functools import lru_cache

from . import patterns
from .joints import is_doubled, is_one_word, keeps_hyphen
from .lexicon import Grade, Lexicon
from .patterns import BREAK, HYPHENS, JOINER
from .spelling import CLITICS, analyse

_LONGEST_PART = 40
_LETTER = r"[^\W\d_]"
# Each pattern opens with a set of characters, which Python finds much faster than anything else.
_SUSPECT = re.compile(
    rf"[{HYPHENS}*_|0-9{patterns.SUPERSCRIPTS}]"
    rf"(?:(?<=[{HYPHENS}]) |(?<![{HYPHENS}0-9])|(?<=[a-z]\d)|(?<=[a-z][.,]\d))"
)
_COLOUR_CODE = re.compile(patterns.COLOUR_CODE)
_ZERO_WIDTH_GAP = re.compile(rf"(?<![^\W_])([^\W_]+)({patterns.ZERO_WIDTH_SPACE}+)(?=([^\W_]+))")
_EMPHASIS = re.compile(r"[*_](?<![*_].)[*_]{0,2}(?![*_])")
_FOOTNOTE = re.compile(patterns.FOOTNOTE)
_GAP = re.compile(
    rf"[{HYPHENS}\xad\n\r](?!(?<=[{HYPHENS}\xad])\w)[\s{HYPHENS}\xad]{{0,40}}(?=({_LETTER}+))"
)
_LETTERS_BACKWARDS = re.compile(rf"( {{0,2}})({_LETTER}*)")
_LINE_BREAK_HYPHEN = re.compile(patterns.LINE_BREAK_HYPHEN)
_NEWLINE = re.compile(patterns.NEWLINE)
_BAR = re.compile(r"\|(?:(?<!\S\|)|(?!\S))")
_ROW = re.compile(r"(?m)^[^\t\n]*\t.*\n?")
_TAB = re.compile(r"(?<![^\W_])([^\W_]*)(\t+)(?=([^\W_]*))")


def mend(text: str, lexicon: Lexicon) -> str:
    if text.isprintable() and not _SUSPECT.search(text):
        return text
    if "\x1b" in text:
        text = _COLOUR_CODE.sub(_blank, text)
    if patterns.ZERO_WIDTH_SPACE in text:
        text = _ZERO_WIDTH_GAP.sub(lambda gap: _zero_width_gap(gap, lexicon), text)
    text = _EMPHASIS.sub(_emphasis, text)
    text = _FOOTNOTE.sub(lambda mark: _footnote(mark, lexicon), text)
    text = _join_parted_words(text, lexicon)
    if "\t" in text:
        text = _ROW.sub(lambda row: _row(row[0], lexicon), text)
    return _BAR.sub(BREAK, text)


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _letters_before(text: str, end: int) -> tuple[str, int]:
    """Return the run of letters before a place, and how many spaces follow it."""
    backwards = _LETTERS_BACKWARDS.match(text[max(end - _LONGEST_PART, 0) : end][::-1])
    assert backwards
    return backwards[2][::-1], len(backwards[1])


def _zero_width_gap(match: re.Match[str], lexicon: Lexicon) -> str:
    left, gap, right = match.groups()
    is_inside_a_word = (
        right.lower() in CLITICS
        or lexicon.knows(analyse(left + right, lexicon).base)
        or not all(lexicon.knows(analyse(part, lexicon).base) for part in (left, right))
    )
    return left + (gap if is_inside_a_word else " " * len(gap))


def _emphasis(mark: re.Match[str]) -> str:
    """Markdown's marks lean on a word from one side, unlike those of 2 * 3 and snake_case."""
    text, (start, end) = mark.string, mark.span()
    before, after = text[max(start - 1, 0) : start], text[end : end + 4]
    if before.isalpha() and len(mark[0]) > 1 and after.rstrip(" .,\n") in CLITICS:  # **rumah**nya
        return JOINER * len(mark[0])
    return _blank(mark) if before.isalnum() != after[:1].isalnum() else mark[0]


def _footnote(mark: re.Match[str], lexicon: Lexicon) -> str:
    """Digits after a word are a footnote's, unless the two make a code: omega3, base64."""
    word, _ = _letters_before(mark.string, mark.start())
    if word and mark[0].isascii():
        base = analyse(word, lexicon).base
        if not lexicon.is_common(base) or lexicon.count_of(word.lower() + mark[0]) > 2:
            return mark[0]
    return _blank(mark)


def _join_parted_words(text: str, lexicon: Lexicon) -> str:
    pieces, done = [], 0
    for gap in _GAP.finditer(text):
        left, spaces = _letters_before(text, gap.start())
        start = gap.start() - spaces
        joint = _joint(left, text[start : gap.end()], gap[1], lexicon) if left else None
        if joint is not None:
            pieces += [text[done:start], joint.ljust(gap.end() - start, JOINER)]
            done = gap.end()
    return "".join([*pieces, text[done:]])


@lru_cache(maxsize=1 << 14)
def _joint(left: str, gap: str, right: str, lexicon: Lexicon) -> str | None:
    """Return what stands between two parts of one word, or None if these are two words."""
    if _LINE_BREAK_HYPHEN.fullmatch(gap):
        return None  # one written word as it stands
    if right[0].isupper() and not (left + right).isupper():
        # A line that opens with a capital may be taken for a new sentence: Badan⏎Pengawas wajib.
        is_term = left.istitle() and lexicon.grade_of(left.lower(), right.lower()) >= Grade.TERM
        return " " * len(gap) if is_term and gap.strip(" ") in ("\n", "\r\n") else None
    left, right = left.lower(), right.lower()
    has_hyphen, lines = not gap.isspace(), len(_NEWLINE.findall(gap))
    if not has_hyphen:
        if lines != 1 or not gap.isascii():
            return None
        is_copy = len(left) > 2 and left == right and not lexicon.lists_of(left)
        return "-" if is_copy else "" if is_one_word(left, right, lexicon) else None
    ends_left_part = not gap[0].isspace()
    if (ends_left_part or lines > 1) and is_doubled(left, right, lexicon):
        return "-"
    if "\xad" in gap:
        return "-" * keeps_hyphen(left, right, lexicon)
    if ends_left_part and len(left) == 1 and not lexicon.lists_of(right):  # e- voting
        return "-"
    if not (ends_left_part or lines):  # a dash
        return None
    is_whole = ends_left_part and lexicon.count_of(left + right) and not lexicon.lists_of(right)
    return "" if is_whole or is_one_word(left, right, lexicon) else None


def _row(line: str, lexicon: Lexicon) -> str:
    """Tabs part cells, but some extractors put one between any two words."""
    cells = line.strip().split("\t")
    is_prose = " " not in line and any("title_small" in lexicon.lists_of(cell) for cell in cells)
    if len(cells) == 1 or is_prose:
        return line

    def part(tab: re.Match[str]) -> str:
        left, tabs, right = tab.groups()
        bases = [analyse(word, lexicon).base for word in (left, right)]
        return (
            tab[0] if right.islower() and lexicon.has_compound(bases) else left + BREAK * len(tabs)
        )

    return _TAB.sub(part, line).replace("\n", BREAK)
