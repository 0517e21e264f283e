"""The user's own compounds: those that are always marked, and those that never are."""

from collections.abc import Iterable, Iterator

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]

from ..words.features import WORD
from ..words.lexicon import Lexicon
from ..words.patterns import find_words
from ..words.sentences import Sentences
from ..words.spelling import analyse

Key = tuple[int, ...]


class UserLists:
    """Entries are compared by canonical form, in any letter case."""

    def __init__(self, always: Iterable[str], never: Iterable[str], lexicon: Lexicon) -> None:
        self.always = _by_key(always, "always", lexicon)
        self.never = _by_key(never, "never", lexicon)
        for key in self.always.keys() & self.never.keys():
            raise ValueError(f"{self.always[key]!r} is in both `always` and `never`.")
        self._sizes = sorted({len(key) for key in self.always}, reverse=True)
        self._first_words = np.array([key[0] for key in self.always], dtype=np.uint64)

    def forbids(self, sentences: Sentences, start: int, end: int) -> bool:
        return tuple(sentences.features[start:end, WORD].tolist()) in self.never

    def required(self, sentences: Sentences) -> Iterator[tuple[int, int]]:
        """Find entries of `always`: from the left, and the longest where several start."""
        hashes = sentences.features[:, WORD]
        sentence_ends = np.repeat(sentences.lengths.cumsum(), sentences.lengths)
        free_from = 0
        for start in np.flatnonzero(np.isin(hashes, self._first_words)).tolist():
            for end in (start + size for size in self._sizes):
                if (
                    free_from <= start
                    and end <= sentence_ends[start]
                    and tuple(hashes[start:end].tolist()) in self.always
                    # "rumahnya sakit" is a clause
                    and not any(
                        analyse(word, sentences.lexicon).clitic
                        for word in sentences.words[start : end - 1]
                    )
                ):
                    yield start, end
                    free_from = end


def _by_key(entries: Iterable[str], setting: str, lexicon: Lexicon) -> dict[Key, str]:
    keys = {}
    for entry in entries:
        words, _ = find_words(entry)
        if len(words) < 2:
            raise ValueError(f"{entry!r} in `{setting}` is no compound: it needs two words.")
        keys[tuple(hash_string(analyse(word, lexicon).base) for word in words)] = entry
    return keys
