"""Find what stands for one use of a term in its translation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .alignment import Links

_EXTRA_WORDS = 3  # that an equivalent may have beyond the term's
_BOTH_WAYS, _ONE_WAY, _UNLINKED, _ANOTHERS = 2.0, 0.7, -0.4, -2.5


class Projection(NamedTuple):
    first: int  # in words of the translation
    stop: int
    quality: float  # from 0 to 1: how surely the words on both sides are linked


class Projector:
    def __init__(self, links: Links, words: Sequence[str], function: set[str]) -> None:
        self.strengths = links.forward.astype(np.int8) + links.backward
        self.is_sure = (self.strengths == 2).any(0).tolist()
        self.is_word = [word[0].isalnum() or word in function for word in words]
        self.is_content = [word[0].isalnum() and word not in function for word in words]

    def project(self, start: int, end: int) -> Projection | None:
        """The run of words that is most linked to the term, and least to the rest."""
        rows = self.strengths[start:end]
        linked = rows.max(0).tolist()
        anchors = [at for at, strength in enumerate(linked) if strength and self.is_content[at]]
        best, best_score = None, 0.0
        for first in anchors:
            score = 0.0
            for last in range(first, min(first + end - start + _EXTRA_WORDS, anchors[-1] + 1)):
                if not self.is_word[last]:
                    break
                score += self._worth(last, linked[last])
                if self.is_content[last] and score > best_score:
                    best, best_score = (first, last + 1), score
        if best is None:
            return None
        content = [at for at in range(*best) if self.is_content[at]]
        of_ours = rows[:, content].max(1).tolist()
        of_theirs = [linked[at] for at in content]
        return Projection(
            *best, (sum(of_ours) / len(of_ours) + sum(of_theirs) / len(of_theirs)) / 4
        )

    def _worth(self, at: int, strength: int) -> float:
        if not self.is_content[at]:
            return _UNLINKED
        if strength == 2:
            return _BOTH_WAYS
        if self.is_sure[at]:
            return _ANOTHERS if not strength else _UNLINKED / 2
        return _ONE_WAY if strength else _UNLINKED
