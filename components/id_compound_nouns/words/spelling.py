"""From a word as it is written to the word that a dictionary would list."""

import re
import unicodedata
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from . import patterns
from .lexicon import NOUN, Lexicon

_POSSESSIVES = ("nya", "ku", "mu", "ny")
_PARTICLES = ("lah", "kah", "pun")
_CLITICS = _POSSESSIVES + _PARTICLES
# Longer strings are no words, and the repairs below need not be linear.
_LONGEST_WORD = 80

_INVISIBLE = re.compile(rf"[{patterns.INVISIBLE}]")
_COLOUR_CODE = re.compile(patterns.COLOUR_CODE)
_LINE_BREAK_HYPHEN = re.compile(patterns.LINE_BREAK_HYPHEN)
_JOINT = re.compile(rf"[\s{patterns.DASHES}]+")
_COUNTED_COPY = re.compile(rf"([a-z]{{3,}})-?2x?(an)?(-?{patterns.CLITIC})?")
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}|([a-z])\2$")
_ZERO_WIDTH_GAP = re.compile(rf"(?<![^\W_])([^\W_]+)({patterns.ZERO_WIDTH_SPACE}+)(?=([^\W_]+))")


class Spelling(NamedTuple):
    """`Rumah2nya` has the standard spelling `rumah-rumahnya` and the base `rumah`."""

    standard: str
    base: str
    clitic: str
    plural: bool


def analyse(word: str, lexicon: Lexicon) -> Spelling:
    """Analyse one written word. Letter case never changes the result."""
    standard = word[:_LONGEST_WORD].lower()
    if not (standard.isascii() and standard.isalpha()):
        standard = _expand_counted_copy(_repair(standard, lexicon), lexicon)
    standard = _standardise(standard, lexicon)
    stem, clitic = _split_clitics(standard, lexicon)
    if clitic:
        stem = _standardise(stem, lexicon)
    base = _singular(stem, lexicon)
    return Spelling(standard, base, clitic, base != stem)


def with_visible_gaps(text: str, lexicon: Lexicon) -> str:
    """Put spaces for colour codes, and for zero-width spaces between words. Offsets stay."""

    def replace(match: re.Match[str]) -> str:
        left, gap, right = match.groups()
        is_one_word = (
            right.lower() in _CLITICS
            or lexicon.knows(analyse(left + right, lexicon).base)
            or not all(lexicon.knows(analyse(part, lexicon).base) for part in (left, right))
        )
        return left + (gap if is_one_word else " " * len(gap))

    if "\x1b" in text:
        text = _COLOUR_CODE.sub(lambda code: " " * len(code[0]), text)
    return _ZERO_WIDTH_GAP.sub(replace, text) if patterns.ZERO_WIDTH_SPACE in text else text


def cuts_a_word(text: str, offset: int, lexicon: Lexicon) -> bool:
    """Is this place between two letters of a word, and not before its clitic?"""
    left = "".join(takewhile(str.isalpha, text[max(offset - _LONGEST_WORD, 0) : offset][::-1]))
    right = "".join(takewhile(str.isalpha, text[offset : offset + _LONGEST_WORD]))
    clitic = analyse(left[::-1] + right, lexicon).clitic
    return bool(left and right) and not (clitic and right.lower().startswith(clitic))


def on_one_line(word: str, lexicon: Lexicon) -> str:
    """Keep a word as it is written, unless it holds whitespace or invisible characters."""
    is_whole = word.isprintable() and " " not in word
    return word if is_whole else analyse(word, lexicon).standard or word


@lru_cache(maxsize=1 << 16)
def canonical_form(text: str, lexicon: Lexicon) -> str:
    """Return the dictionary form of a compound."""
    words, _ = patterns.find_words(with_visible_gaps(text, lexicon))
    if len(words) > 2 and words[-1].lower() in _CLITICS:  # "rumah sakit nya"
        words.pop()
    forms = []
    for word in words:
        base = analyse(word, lexicon).base
        is_acronym = (
            not text.isupper()
            and word.startswith(base.upper())
            and (len(base) <= 2 or not lexicon.knows(base))
        )
        forms.append(lexicon.abbreviations.get(base) or (base.upper() if is_acronym else base))
    return " ".join(forms)


def _repair(word: str, lexicon: Lexicon) -> str:
    """Undo what layout did to the word: line breaks, invisible characters, ligatures."""
    first, *rest = (
        _JOINT.sub("-", unicodedata.normalize("NFKC", _INVISIBLE.sub("", piece)).lower())
        for piece in _LINE_BREAK_HYPHEN.split(word)
    )
    for piece in rest:
        first += f"-{piece}" if _keeps_hyphen(first, piece, lexicon) else piece
    return first


def _keeps_hyphen(left: str, right: str, lexicon: Lexicon) -> bool:
    """Would the word have had this hyphen without the line break?"""
    stem, _ = _split_clitics(right, lexicon)
    if lexicon.knows(left + right) or lexicon.knows(left + stem):
        return False
    return (
        left.endswith(stem)
        or lexicon.knows(f"{left}-{stem}")
        or left[-1:].isdigit() != right[:1].isdigit()
    )


def _expand_counted_copy(word: str, lexicon: Lexicon) -> str:
    match = _COUNTED_COPY.fullmatch(word)
    if match is None:
        return word
    single, suffix, clitic = match.groups("")
    single = _standardise(single, lexicon)
    doubled = f"{single}-{single}{suffix}"
    is_word = len(single) > 4 or lexicon.knows(single) or lexicon.knows(doubled)
    return doubled + clitic if is_word else word


def _standardise(word: str, lexicon: Lexicon) -> str:
    if _DRAWN_OUT.search(word) and not lexicon.knows(word):
        shortened = _DRAWN_OUT.sub(r"\1\2", word)
        if lexicon.knows(shortened) or shortened in lexicon.informal or shortened.endswith("nya"):
            word = shortened
    return lexicon.informal.get(word, word)


def _split_clitics(word: str, lexicon: Lexicon) -> tuple[str, str]:
    """Return the stem, and the clitic or particle next to it."""
    if not word.endswith(_CLITICS) or "false_clitics" in lexicon.lists_of(word):
        return word, ""
    clitic = next(ending for ending in _CLITICS if word.endswith(ending))
    stem = word.removesuffix(clitic)
    if stem.endswith("-") and len(stem) > 1:
        stem, is_clitic = stem[:-1], True
    else:
        is_clitic = _is_clitic(word, stem, clitic, lexicon)
    if clitic in _PARTICLES and stem.endswith(_POSSESSIVES) and not lexicon.knows(word):
        inner_stem, possessive = _split_clitics(stem, lexicon)
        if possessive:
            return inner_stem, possessive
    return (stem, clitic) if is_clitic else (word, "")


def _is_clitic(word: str, stem: str, clitic: str, lexicon: Lexicon) -> bool:
    if stem in lexicon.abbreviations and not lexicon.knows(word):
        return True
    # The last part decides: "buku-buku" has no clitic, and "buku-bukuku" has one.
    first_part, _, last_word = word.rpartition("-")
    last_stem = last_word.removesuffix(clitic)
    if (len(last_stem) < 3 and last_stem != "es") or first_part == last_word:
        return False
    stem_is_known = lexicon.knows(last_stem) or lexicon.knows(stem) or stem in lexicon.informal
    if clitic == "nya":
        return stem_is_known or not lexicon.knows(last_word)
    if lexicon.knows(last_word):
        return False
    # Native words seldom have a consonant before -ku or -mu, so "laptopku" needs no entry.
    after_consonant = len(stem) > 3 and not stem.endswith((*"aiueo", "ng"))
    return stem_is_known or (clitic in ("ku", "mu") and after_consonant)


def _singular(word: str, lexicon: Lexicon) -> str:
    first, _, second = word.partition("-")
    if first != second or not first.isalpha() or "doubled" in lexicon.lists_of(word):
        return word
    only_doubled = lexicon.knows(word) and not lexicon.classes_of(first) & NOUN
    return word if only_doubled else _standardise(first, lexicon)
