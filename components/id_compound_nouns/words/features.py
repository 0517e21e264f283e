"""What the network is told about a word, computed once for each written form."""

import struct
from functools import cache

import numpy as np
from numpy.typing import NDArray
from spacy.strings import hash_string  # type: ignore[attr-defined]

from .lexicon import Case, Lexicon
from .spelling import analyse, is_plain

# Saved weights depend on these values: a change needs a new version of the architectures.
COLUMNS = (
    "word",
    "lower",
    "prefix2",
    "prefix3",
    "suffix2",
    "suffix3",
    "ending",
    "lists",
    "classes",
    "shape",
    "flags",
    "pairs",
    "usage",
    "grades",
    "fronted",
)
WORD, LOWER, SHAPE, FLAGS, PAIRS = map(COLUMNS.index, ("word", "lower", "shape", "flags", "pairs"))
USAGE, GRADES, FRONTED = map(COLUMNS.index, ("usage", "grades", "fronted"))
_ROW = struct.Struct(f"={len(COLUMNS)}Q")
_CASES = 1 << Case.BITS
_FREQUENCY_CLASSES = [min(bits // 2, 5) for bits in range(33)]
_CACHE_SIZE = 200_000
# Treebanks seldom have the others, so each reads as the common one of its kind.
_CLITIC_KINDS = {"ku": "nya", "mu": "nya", "ny": "nya", "kah": "lah", "pun": "lah"}


# These two are plain integers, since enums would slow the first reading of each word.
class Shape:
    SYMBOL = 0
    NUMBER = 1
    ADDRESS = 2
    CASELESS = 3  # any word of a sentence whose capitals say nothing
    LOWER = 4
    TITLE = 5
    UPPER = 6
    MIXED = 7


class Flag:
    """What is used beside the network, as to divide text into sentences and windows."""

    STOP = 1
    CLOSER = 2
    ABBREVIATED = 4
    CAPITALISED = 8
    UNCAPITALISED = 16  # in lower case, where a title would have a capital
    OUTSIDE_COMPOUNDS = 32
    HAS_CLITIC = 64
    ALONE = 128  # a handle or hashtag, which is no part of the sentence around it
    PAUSE = 256
    FRONTS_PHRASE = 512
    FRONTS_PHRASE_OR_CLAUSE = 1024


class FeatureCache(dict[str, bytes]):
    """Maps a written word to its packed row of `COLUMNS`."""

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__()
        self.lexicon = lexicon

    def __missing__(self, word: str) -> bytes:
        if len(self) >= _CACHE_SIZE:
            self.clear()
        lexicon, lower = self.lexicon, word.lower()
        key = lower_key = hash_string(lower)
        if is_plain(lower, lexicon):
            base, clitic, plural, lists = lower, "", False, lexicon.lists_of(lower)
        else:
            standard, base, clitic, plural = analyse(word, lexicon)
            key, lists = hash_string(base), lexicon.lists_of(standard) or lexicon.lists_of(base)
        classes, usage = lexicon.word_classes.get(key, 0), lexicon.usage.get(key, 0)
        count = usage >> Case.BITS or bool(classes or lexicon.lists_of(base))
        if word == lower and word.isalpha() and word.isascii():
            shape = Shape.LOWER
        else:
            shape = _shape(word, is_common=bool(classes) and base not in lexicon.abbreviations)
        row = self[word] = _ROW.pack(
            key,
            lower_key,
            hash_string(base[:2]),
            hash_string(base[:3]),
            hash_string(base[-2:]),
            hash_string(base[-3:]),
            _ending(clitic, plural, "-" in base, len(base)),
            _hash_of_lists(lists),
            classes,
            shape,
            _flags(word, shape, lists) | (Flag.HAS_CLITIC if clitic else 0),
            0,  # depends on the neighbours
            usage % _CASES + Case.COUNT * _FREQUENCY_CLASSES[count.bit_length()],
            0,  # as do these two
            0,
        )
        return row


@cache
def _ending(clitic: str, plural: bool, has_hyphen: bool, length: int) -> int:
    return hash_string(
        f"{_CLITIC_KINDS.get(clitic, clitic)} {plural} {has_hyphen} {min(length, 5)}"
    )


@cache
def _hash_of_lists(lists: tuple[str, ...]) -> int:
    return hash_string(" ".join(lists))


def distinct_rows(features: NDArray[np.uint64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return one word for each row that the network can tell apart, and each word's row."""
    # The other columns follow from the word in lower case.
    columns = features[:, [LOWER, PAIRS, SHAPE, FRONTED, GRADES]]
    keys = columns @ np.array([1, 1, 4, 32, 128], dtype=np.uint64)
    return np.unique(keys, return_index=True, return_inverse=True)[1:]


def _shape(word: str, is_common: bool) -> int:
    if word[0].isdigit():
        return Shape.NUMBER
    if not word.isalpha():
        if word.lower() == word.upper():
            return Shape.SYMBOL
        if word[0] == "#" or "@" in word or "." in word:
            return Shape.ADDRESS
    if word.islower():
        return Shape.LOWER
    if word[:2].isupper():
        # A common word in capitals is emphasis, not an acronym.
        return Shape.LOWER if is_common and len(word) > 3 else Shape.UPPER
    return Shape.TITLE if word[0].isupper() else Shape.MIXED


def _flags(word: str, shape: int, lists: tuple[str, ...]) -> int:
    if shape < Shape.CASELESS:
        if word[0] in ".!?…":
            return Flag.OUTSIDE_COMPOUNDS | Flag.STOP
        if word in ",;:":
            return Flag.OUTSIDE_COMPOUNDS | Flag.PAUSE
        if word in "\"'”’)]»":
            return Flag.OUTSIDE_COMPOUNDS | Flag.CLOSER
        return Flag.OUTSIDE_COMPOUNDS | Flag.ALONE * (shape == Shape.ADDRESS and word[0] in "@#")
    flags = Flag.ABBREVIATED if len(word) == 1 or "titles" in lists else 0
    if "title_small" in lists:
        flags |= Flag.OUTSIDE_COMPOUNDS
    if "fronting" in lists:
        flags |= Flag.FRONTS_PHRASE
    elif "fronting_or_clause" in lists:
        flags |= Flag.FRONTS_PHRASE_OR_CLAUSE
    if word[0].isupper():
        flags |= Flag.CAPITALISED
    elif shape == Shape.LOWER and "title_small" not in lists:
        flags |= Flag.UNCAPITALISED
    return flags
