"""The word lists and hashed dictionaries that are saved with a pipeline."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import srsly
from numpy.typing import NDArray
from spacy.strings import hash_string  # type: ignore[attr-defined]

# Bits for the parts of speech that the dictionaries give a word.
NOUN, VERB, ADJ, OTHER = 1, 2, 4, 8
_MULTIPLIER = 0x9E3779B97F4A7C15


def compound_key(words: Iterable[str]) -> int:
    key = 0
    for word in words:
        key = (key * _MULTIPLIER + hash_string(word)) % 2**64
    return key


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
    def __init__(
        self,
        lists: Mapping[str, Sequence[str]] | None = None,
        word_classes: Mapping[int, int] | None = None,
        compound_keys: Iterable[int] = (),
    ) -> None:
        self.lists = {name: list(words) for name, words in sorted((lists or {}).items())}
        self.word_classes = dict(word_classes or {})
        self.compound_keys = frozenset(compound_keys)
        self.informal = dict(pair.split("=") for pair in self.lists.get("informal", ()))
        self.abbreviations = {word.lower(): word for word in self.lists.get("abbreviations", ())}
        self._sorted_keys = np.array(sorted(self.compound_keys), dtype=np.uint64)
        self._list_names: dict[str, tuple[str, ...]] = {}
        for name, words in self.lists.items():
            for word in map(str.lower, words):
                self._list_names[word] = (*self._list_names.get(word, ()), name)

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

    def lists_of(self, word: str) -> tuple[str, ...]:
        return self._list_names.get(word, ())

    def classes_of(self, word: str) -> int:
        return self.word_classes.get(hash_string(word), 0)

    def knows(self, word: str) -> bool:
        return word in self._list_names or hash_string(word) in self.word_classes

    def has_compound(self, words: Iterable[str]) -> bool:
        return compound_key(words) in self.compound_keys

    def has_pairs(self, hashes: NDArray[np.uint64]) -> NDArray[np.bool_]:
        """For each two neighbours among these word hashes: are they a listed compound?"""
        keys = hashes[:-1] * np.uint64(_MULTIPLIER) + hashes[1:]
        if not self.compound_keys:
            return np.zeros(len(keys), dtype=bool)
        return self._sorted_keys.take(self._sorted_keys.searchsorted(keys), mode="clip") == keys

    def to_bytes(self) -> bytes:
        words = sorted(self.word_classes)
        return srsly.msgpack_dumps(
            {
                "lists": self.lists,
                "words": np.array(words, dtype="<u8").tobytes(),
                "classes": bytes(self.word_classes[word] for word in words),
                "compounds": self._sorted_keys.astype("<u8").tobytes(),
            }
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> "Lexicon":
        stored = srsly.msgpack_loads(data)
        words = np.frombuffer(stored["words"], dtype="<u8").tolist()
        compounds = np.frombuffer(stored["compounds"], dtype="<u8").tolist()
        return cls(stored["lists"], dict(zip(words, stored["classes"], strict=True)), compounds)

    @classmethod
    def from_disk(cls, path: str | Path) -> "Lexicon":
        return cls.from_bytes(Path(path).read_bytes())
