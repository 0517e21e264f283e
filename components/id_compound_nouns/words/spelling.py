"""From one word as it is written to its standard spelling, its base and its clitic."""

import re
import unicodedata
from itertools import takewhile
from typing import NamedTuple

from . import joints, patterns
from .lexicon import NOUN, Lexicon

_POSSESSIVES = ("nya", "ku", "mu", "ny")
_PARTICLES = ("lah", "kah", "pun")
CLITICS = _POSSESSIVES + _PARTICLES
# Longer strings are no words, and the repairs below need not be linear.
_LONGEST_WORD = 80

_INVISIBLE = re.compile(rf"[{patterns.INVISIBLE}]")
_LINE_BREAK_HYPHEN = re.compile(patterns.LINE_BREAK_HYPHEN)
_JOINT = re.compile(rf"[\s{patterns.DASHES}]+")
_COUNTED_COPY = re.compile(rf"([a-z]{{3,}})-?2x?(an)?(-?{patterns.CLITIC})?")
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}|([a-z])\2$")
_REPEATS = re.compile(r"(.)(?:\1(?:\1|$)|(..+?)\1\2)")  # a letter drawn out, or a doubled part


class Spelling(NamedTuple):
    """`Rumah2nya` has the standard spelling `rumah-rumahnya` and the base `rumah`."""

    standard: str
    base: str
    clitic: str
    plural: bool


def is_plain(lower: str, lexicon: Lexicon) -> bool:
    """A quick way to see that `analyse` would leave a word as it is, as it does most."""
    if not (lower.isalpha() and lower.isascii()) or lower in lexicon.informal:
        return False
    return not (lower.endswith(CLITICS) or _REPEATS.search(lower) or len(lower) > _LONGEST_WORD)


def analyse(word: str, lexicon: Lexicon) -> Spelling:
    """Analyse one written word. Letter case never changes the result."""
    standard = word[:_LONGEST_WORD].lower()
    if not (standard.isascii() and standard.isalpha()):
        standard = _expand_counted_copy(_repair(standard, lexicon), lexicon)
    standard = _standardise(joints.with_lost_hyphen(standard, lexicon), lexicon)
    stem, clitic = _split_clitics(standard, lexicon)
    if clitic:
        stem = _standardise(stem, lexicon)
    base = _singular(stem, lexicon)
    return Spelling(standard, base, clitic, base != stem)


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


def _repair(word: str, lexicon: Lexicon) -> str:
    """Undo what layout did to the word: line breaks, invisible characters, ligatures."""
    first, *rest = (
        _JOINT.sub("-", unicodedata.normalize("NFKC", _INVISIBLE.sub("", piece)).lower())
        for piece in _LINE_BREAK_HYPHEN.split(word)
    )
    for piece in rest:
        is_kept = joints.keeps_hyphen(first.rpartition("-")[2], piece, lexicon)
        first += f"-{piece}" if is_kept else piece
    return joints.without_stray_hyphen(first, lexicon)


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
    if not word.endswith(CLITICS) or "false_clitics" in lexicon.lists_of(word):
        return word, ""
    clitic = next(ending for ending in CLITICS if word.endswith(ending))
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
    is_listed_doubled = lexicon.knows(word) and not lexicon.classes_of(first) & NOUN
    is_mostly_doubled = lexicon.count_of(word) > max(3 * lexicon.count_of(first), 4)
    return word if is_listed_doubled or is_mostly_doubled else _standardise(first, lexicon)
