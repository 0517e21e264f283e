"""Keep dev and test sentences out of training data."""

import re
from collections.abc import Iterable

SHARED_WORDS = 10


class HeldOut:
    def __init__(self, texts: Iterable[str]) -> None:
        self._runs = {run for text in texts for run in _runs(text)}

    def repeats(self, text: str) -> bool:
        """Does the text share ten words in a row with a held-out one, or equal a shorter one?"""
        return not self._runs.isdisjoint(_runs(text))


def _runs(text: str) -> list[tuple[str, ...]]:
    # Sources differ in case, punctuation and whether -nya is split off.
    words = re.findall(r"\w+", re.sub(r"nya\b", "", text.lower()))
    starts = range(max(len(words) - SHARED_WORDS + 1, 1))
    return [tuple(words[start : start + SHARED_WORDS]) for start in starts]
