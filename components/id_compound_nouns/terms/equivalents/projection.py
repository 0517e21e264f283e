"""Find what stands for one use of a term in its translation."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .alignment import Links
from .memory import is_aligned
from .phrases import WORD

_EXTRA_WORDS = 2  # that an equivalent may have beyond the term's
# What a word adds to a phrase, by its links to the term and to the rest of the sentence.
_WORTH = np.array([[-0.9, -1.2, -2.8], [0.2, -0.2, -0.8], [1.7, 1.7, 1.7]])
_OF_COMPANY = 0.5
_OF_EXTRA_WORD = -0.5
# And what it costs to take in the words between two.
_OF_JOINING_WORD, _OF_FUNCTION_WORD, _OF_MARK = -0.3, -1.2, -100
_JOINING = {"of", "the", "de", "la", "du", "des", "del", "van", "von", "der", "'s", "’s"}


class Projection(NamedTuple):
    phrase: tuple[str, ...]  # in lower case
    quality: float  # from 0 to 1: how surely the words on both sides are linked
    at: int  # in characters of the translation
    to: int


class Projector:
    def __init__(self, links: Links, translation: str, function: set[str]) -> None:
        self.strengths = links.forward.astype(np.int8) + links.backward
        # Lower case may change a text's length, so that is done word by word.
        self.found = list(WORD.finditer(translation))
        self.words = [word[0].lower() for word in self.found]
        self.places = [at for at, word in enumerate(self.words) if is_aligned(word, function)]
        costs = [
            _OF_JOINING_WORD
            if word in _JOINING
            else _OF_FUNCTION_WORD
            if word in function
            else _OF_MARK
            for word in self.words
        ]
        self.gaps = [sum(costs[before + 1 : after]) for before, after in pairwise(self.places)]

    def project(self, start: int, end: int, company: Sequence[float]) -> Projection | None:
        """Return the run of words that is most linked to the term, and least to the rest.

        `company` says how well each word keeps to the term over the whole memory, from 0 to 1.
        """
        if start == end or len(self.places) != len(company):
            return None
        rows, rest = self.strengths[start:end], self.strengths.copy()
        rest[start:end] = 0
        linked = rows.max(0)
        worth = (_WORTH[linked, rest.max(0)] + _OF_COMPANY * np.array(company)).tolist()
        best, best_score = None, 0.0
        for first in (index for index, value in enumerate(worth) if value > 0):
            score = 0.0
            for last in range(first, min(first + end - start + _EXTRA_WORDS, len(worth))):
                score += worth[last] + (self.gaps[last - 1] if last > first else 0)
                score += _OF_EXTRA_WORD * (last - first >= end - start)
                if score > best_score:
                    best, best_score = (first, last), score
        if best is None:
            return None
        sides = (
            rows[:, best[0] : best[1] + 1].max(1).tolist(),
            linked[best[0] : best[1] + 1].tolist(),
        )
        first, last = (self.places[index] for index in best)
        quality = sum(sum(side) / len(side) for side in sides) / 4
        phrase = tuple(self.words[first : last + 1])
        return Projection(
            phrase, max(quality, 0.25), self.found[first].start(), self.found[last].end()
        )
