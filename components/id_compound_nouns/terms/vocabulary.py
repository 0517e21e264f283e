"""Which words may open, end or link a term. This is the package's, whatever pipeline tags."""

import re
from functools import lru_cache

from .. import released
from ..words.lexicon import ADJ, NOUN, VERB, Case, Grade
from .keys import Run

LONGEST_TERM = 8  # words
NEGATIONS = {"tidak", "bukan", "tak", "tanpa"}
LINKS = {"dan", "atas", "bagi", "di", "dalam", "milik", "untuk", "yang", "/", *NEGATIONS}
# These belong to a formula such as dalam hal, dalam rangka or dua kali, or to a citation.
_IDLE_HEADS = {
    "hal",
    "rangka",
    "kali",
    "guna",
    "maksud",
    "selaku",
    "huruf",
    "ayat",
    "pasal",
    "angka",
    "butir",
}
_PREDICATES = {
    "berhak", "berisi", "berlaku", "berwenang", "bertugas", "bertujuan", "berfungsi", "berupa",
    "berada", "berasal", "bersifat", "kurang", "mulai", "sesuai", "terdapat", "terdiri", "terjadi",
    "wajib", "berkewajiban", "bertanggung", "dll", "dsb",
}  # fmt: skip
_VOICED = re.compile(r"(?:me[lmnrwy]|di)\w{3}")
_NEVER_IN_TERMS = {"function", "quantity", "time_link", "duration", "citation", "titles"}


def is_name(word: str) -> bool:
    """Indonesia is a modifier of many terms, as it is of bahasa Indonesia."""
    return released.lexicon().case_of(word) == Case.NAME and word != "indonesia"


@lru_cache(maxsize=1 << 16)
def is_content(word: str) -> bool:
    """Could it be the last word of a term that the tagger cut short?"""
    lists, classes = set(released.lexicon().lists_of(word)), released.lexicon().classes_of(word)
    if len(word) < 2 or not word[0].isalpha() or word in _PREDICATES or word in _IDLE_HEADS:
        return False
    if lists & _NEVER_IN_TERMS or ("pointing" in lists and word != "tertentu") or is_name(word):
        return False
    return not (_VOICED.match(word) and classes in (0, VERB, VERB | ADJ))


@lru_cache(maxsize=1 << 16)
def is_noun(word: str) -> bool:
    """A word that no dictionary has is taken for one, unless it is built as a verb."""
    lists, classes = set(released.lexicon().lists_of(word)), released.lexicon().classes_of(word)
    if not is_content(word) or lists & {"pointing", "place", "ordinal", "describing"}:
        return False
    if _VOICED.match(word) or (word.startswith(("ber", "ter", "se")) and len(word) > 6):
        return classes == NOUN
    return not classes or bool(classes & NOUN)


def is_common_noun(word: str) -> bool:
    return is_noun(word) and released.lexicon().is_common(word)


def may_classify(before: str, word: str) -> bool:
    """Would the word make a kind of what it follows, and not describe it or start a clause?"""
    lexicon = released.lexicon()
    if grade := lexicon.grade_of(before, word):
        return grade != Grade.NO_COMPOUND
    is_adjective = lexicon.classes_of(word) & ADJ and "describing" not in lexicon.lists_of(word)
    return (is_noun(word) or bool(is_adjective)) and not may_be_verb(word)


def may_be_verb(word: str) -> bool:
    """As naik is in harga beras naik, though the dictionaries have it as a noun too."""
    return bool(released.lexicon().classes_of(word) & VERB) and not word.endswith(("an", "si"))


@lru_cache(maxsize=1 << 16)
def trimmed(run: Run) -> Run:
    """Take off what a span has of the formula around it: (dalam) hal, (dua) kali, huruf (e)."""
    lexicon = released.lexicon()

    def is_in(name: str, word: str) -> bool:
        return name in lexicon.lists_of(word)

    while len(run) > 1 and not lexicon.is_established(*run[:2]):
        if run[0] not in _IDLE_HEADS and not is_in("function", run[0]):
            break
        run = run[1:]
    while len(run) > 1 and not lexicon.is_established(*run[-2:]):
        is_label = len(run[-1]) == 1 and is_in("citation", run[-2])
        if not (is_label or is_in("citation", run[-1]) or is_in("function", run[-1])):
            break
        run = run[:-1]
    return run
