"""Find every use of many terms at once, in any spelling that shares a term's key."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..words.features import FLAGS, Flag
from ..words.lexicon import Lexicon
from ..words.sentences import Ints, SentenceReader, Sentences
from .keys import headword, key_of

# A key's hash is its bytes as one number, so that of a run follows from those of its words.
_BASE = 0x9E3779B97F4A7C15
_MODULUS = 2**64


@lru_cache(maxsize=1 << 18)
def _hash(key: str) -> tuple[int, int]:
    """Return a hash, and what to multiply the hash of the words before it by."""
    value, data = 0, key.encode(errors="replace")
    for byte in data:
        value = value * _BASE + byte + 1
    return value % _MODULUS, pow(_BASE, len(data), _MODULUS)


def hash_of(run: Iterable[str]) -> int:
    value = 0
    for word in run:
        of_word, shift = _hash(key_of([word]) or "-")
        value = (value * shift + of_word) % _MODULUS
    return value


def general_hash(run: Iterable[str]) -> int:
    """For a table that looks at the upper half, which the last letter would hardly change."""
    return hash_of(run) * _BASE % _MODULUS


class Matches(NamedTuple):
    terms: Ints  # indices in `Matcher.keys`
    starts: Ints  # in words of the batch
    ends: Ints
    hashes: np.ndarray  # of each word of the batch


class Matcher:
    def __init__(self, runs: Iterable[tuple[str, ...]], lexicon: Lexicon) -> None:
        by_hash = dict(sorted((hash_of(run), run) for run in runs if run))
        self.keys = list(map(key_of, by_hash.values()))
        self.lexicon = lexicon
        self._hashes = np.array(list(by_hash) or [0], dtype=np.uint64)
        self._longest = (
            max(map(len, by_hash.values()), default=0) + 1
        )  # a word may be written as two
        self._reader = SentenceReader(lexicon)

    def read(self, texts: list[str]) -> tuple[Sentences, Matches]:
        read = self._reader.read_texts(texts)
        distinct = {word: index for index, word in enumerate(dict.fromkeys(read.words))}
        table = [_hash(key_of([headword(word, self.lexicon)]) or "-") for word in distinct]
        rows = np.fromiter(map(distinct.__getitem__, read.words), np.int64, len(read.words))
        hashes, shifts = np.array(table, dtype=np.uint64).reshape(-1, 2)[rows].T
        goes_on = read.features[:, FLAGS] & Flag.HAS_CLITIC == 0  # rumahnya sakit is a clause
        goes_on[read.lengths.cumsum() - 1] = False

        found = [np.zeros((3, 0), dtype=np.int64)]
        starts, values = np.arange(len(rows)), hashes
        for size in range(1, self._longest + 1):
            places = self._hashes.searchsorted(values).clip(max=len(self._hashes) - 1)
            hit = self._hashes[places] == values
            found.append(np.stack([places[hit], starts[hit], starts[hit] + size]))
            kept = goes_on[starts + size - 1]
            starts = starts[kept]
            values = values[kept] * shifts[starts + size] + hashes[starts + size]
        return read, Matches(*np.concatenate(found, axis=1), hashes)  # type: ignore[call-arg]
