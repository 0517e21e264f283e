"""The word lists, hashed dictionaries and word statistics that are saved with a pipeline."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from numpy.typing import NDArray
from spacy.strings import hash_string  # type: ignore[attr-defined]

# Bits for the parts of speech that the dictionaries give a word.
NOUN, VERB, ADJ, OTHER = 1, 2, 4, 8
_MULTIPLIER = 0x9E3779B97F4A7C15


# These two are plain integers, since enums would slow the first reading of each word.
class Case:
    """How a corpus writes a word in the middle of a sentence."""

    UNSEEN = 0
    LOWER = 1
    EITHER = 2  # as a title is: Menteri, menteri
    NAME = 3
    ACRONYM = 4
    COUNT = 5
    BITS = 3  # below the word's count, in `Lexicon.usage`


class Grade:
    """How well two neighbouring words make a compound."""

    UNGRADED = 0
    NO_COMPOUND = 1  # rumah besar
    FRAGMENT = 2  # penghasilan kena, of penghasilan kena pajak
    FREE = 3  # harga beras
    TERM = 4  # jarak jauh
    SET = 5  # rumah sakit
    COUNT = 6


def compound_key(words: Iterable[str]) -> int:
    key = 0
    for word in words:
        key = (key * _MULTIPLIER + hash_string(word)) % 2**64
    return key


def extended_keys(keys: NDArray[np.uint64], hashes: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The `compound_key` of runs, or of single words, each with one more word after it."""
    return keys * np.uint64(_MULTIPLIER) + hashes


def read_word_lists(folder: Path) -> dict[str, list[str]]:
    """Read each NAME.txt in the folder: words parted by whitespace, `#` lines skipped."""
    paths = sorted(folder.glob("*.txt"))
    if not paths:
        raise FileNotFoundError(f"{folder}: no word lists (*.txt) in this folder")
    return {
        path.stem: [
            word
            for line in path.read_text(encoding="utf-8-sig").splitlines()
            if not line.startswith("#")
            for word in line.split()
        ]
        for path in paths
    }


class Lexicon:
    """Pipelines saved by 0.2.0 and earlier have no `usage` and no `grades`."""

    def __init__(
        self,
        lists: Mapping[str, Sequence[str]] | None = None,
        word_classes: Mapping[int, int] | None = None,
        compound_keys: Iterable[int] = (),
        usage: Mapping[int, int] | None = None,
        grades: Mapping[int, int] | None = None,
    ) -> None:
        self.lists = {name: list(words) for name, words in sorted((lists or {}).items())}
        self.word_classes = dict(word_classes or {})
        self.compound_keys = frozenset(compound_keys)
        self.usage = dict(usage or {})
        self.grades = dict(grades or {})
        self.informal = dict(pair.split("=") for pair in self.lists.get("informal", ()))
        self.abbreviations = {word.lower(): word for word in self.lists.get("abbreviations", ())}
        self._list_names: dict[str, tuple[str, ...]] = {}
        for name, words in self.lists.items():
            for word in map(str.lower, words):
                self._list_names[word] = (*self._list_names.get(word, ()), name)
        # The key 0 keeps the table from being empty.
        keys = sorted({0, *self.compound_keys, *self.grades})
        self._pair_keys = np.array(keys, dtype=np.uint64)
        self._pair_values = np.array(
            [2 * self.grades.get(key, 0) + (key in self.compound_keys) for key in keys], np.uint8
        )

    @classmethod
    def from_entries(
        cls, lists: Mapping[str, Sequence[str]], entries: Iterable[tuple[str, int]]
    ) -> "Lexicon":
        """Build from dictionary headwords, each with its part-of-speech bit."""
        word_classes: dict[int, int] = {}
        compound_keys = set()
        for headword, word_class in entries:
            if not headword.islower():  # names
                continue
            if " " not in headword:
                key = hash_string(headword)
                word_classes[key] = word_classes.get(key, 0) | word_class
            elif word_class == NOUN:
                compound_keys.add(compound_key(headword.split()))
        return cls(lists, word_classes, compound_keys)

    def changed(self, **changes: Any) -> "Lexicon":
        names = ("lists", "word_classes", "compound_keys", "usage", "grades")
        return Lexicon(**{name: getattr(self, name) for name in names} | changes)

    def lists_of(self, word: str) -> tuple[str, ...]:
        return self._list_names.get(word, ())

    def classes_of(self, word: str) -> int:
        return self.word_classes.get(hash_string(word), 0)

    def knows(self, word: str) -> bool:
        return word in self._list_names or hash_string(word) in self.word_classes

    def count_of(self, word: str) -> int:
        """How often the corpus has a word. One that only a dictionary has counts as seen once."""
        return self.usage.get(hash_string(word), 0) >> Case.BITS or int(self.knows(word))

    def case_of(self, word: str) -> int:
        return self.usage.get(hash_string(word), 0) % (1 << Case.BITS)

    def is_common(self, word: str) -> bool:
        """Is it a word of the language, and so no name, even when it has a capital?"""
        case = self.case_of(word)
        return case == Case.LOWER or (case <= Case.EITHER and bool(self.classes_of(word)))

    def has_compound(self, words: Iterable[str]) -> bool:
        return compound_key(words) in self.compound_keys

    def grade_of(self, first: str, second: str) -> int:
        return self.grades.get(compound_key((first, second)), Grade.UNGRADED)

    def is_established(self, first: str, second: str) -> bool:
        return self.grade_of(first, second) >= Grade.TERM or self.has_compound((first, second))

    def look_up_pairs(self, hashes: NDArray[np.uint64]) -> NDArray[np.uint8]:
        """For each two neighbours: twice their grade, plus 1 if a dictionary lists them."""
        keys = extended_keys(hashes[:-1], hashes[1:])
        places = self._pair_keys.searchsorted(keys).clip(max=len(self._pair_keys) - 1)
        return self._pair_values[places] * (self._pair_keys[places] == keys)

    def to_bytes(self) -> bytes:
        stored = {"lists": self.lists, "compounds": _packed(sorted(self.compound_keys), "<u8")}
        for name, (keys, values, kind) in _TABLES.items():
            table = dict(sorted(getattr(self, name).items()))
            stored |= {keys: _packed(table, "<u8"), values: _packed(table.values(), kind)}
        return srsly.msgpack_dumps(stored)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Lexicon":
        stored = srsly.msgpack_loads(data)

        def unpacked(name: str, kind: str) -> list[int]:
            return np.frombuffer(stored.get(name, b""), dtype=kind).tolist()

        tables = {
            name: dict(zip(unpacked(keys, "<u8"), unpacked(values, kind), strict=True))
            for name, (keys, values, kind) in _TABLES.items()
        }
        return cls(stored["lists"], compound_keys=unpacked("compounds", "<u8"), **tables)

    @classmethod
    def from_disk(cls, path: str | Path) -> "Lexicon":
        return cls.from_bytes(Path(path).read_bytes())


# For each table: the names that its keys and values are stored under, and its values' type.
_TABLES = {
    "word_classes": ("words", "classes", "u1"),
    "usage": ("used_words", "usage", "<u4"),
    "grades": ("graded_pairs", "grades", "u1"),
}


def _packed(numbers: Iterable[int], kind: str) -> bytes:
    return np.fromiter(numbers, dtype=kind).tobytes()
