"""Viterbi decoding and span probabilities, for all sentences of a batch at once.

This is NumPy, whose cost per call is far below torch's on arrays of a few tags. Words are
laid out by position, longest sentence first, so each step is one slice and nothing is padded.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .crf import SpanCRF

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


class Spans(NamedTuple):
    starts: Ints  # word indices over the whole batch, in order
    ends: Ints
    labels: Ints
    confidences: Floats


def decode(crf: SpanCRF, emissions: NDArray[np.floating], lengths: Ints) -> Spans:
    """Return the spans of each sentence's best path. Emissions: (words, tags)."""
    start, between, end = (
        scores.detach().cpu().double().numpy() for scores in crf.transitions(-np.inf)
    )
    lattice = _Lattice(emissions, lengths, start, between, end)
    tags = np.append(lattice.best_tags(), 0)
    inside = (tags > 0) & (tags % 2 == 0)
    starts = np.flatnonzero(tags % 2)
    ends = np.flatnonzero(inside[:-1] & ~inside[1:]) + 1
    confidences = lattice.probabilities(starts, ends) if len(starts) else np.zeros(0)
    return Spans(starts, ends, tags[starts] // 2, confidences)


class _Lattice:
    def __init__(
        self,
        emissions: NDArray[np.floating],
        lengths: Ints,
        start: Floats,
        between: Floats,
        end: Floats,
    ):
        sentence_ends = lengths.cumsum()
        firsts = (sentence_ends - lengths)[np.argsort(-lengths, kind="stable")]
        running = len(lengths) - np.bincount(lengths).cumsum()[:-1]  # sentences at each position
        bounds = np.concatenate([[0], running.cumsum()])
        ranks = np.arange(len(emissions)) - np.repeat(bounds[:-1], running)
        words = firsts[ranks] + np.repeat(np.arange(len(running)), running)
        self.column_of = np.empty_like(words)
        self.column_of[words] = np.arange(len(words))
        self.first_step = slice(0, len(lengths))
        # For each position but the first: the columns of the words before, and its own.
        self.steps = [
            (slice(previous, previous + stop - first), slice(first, stop))
            for previous, (first, stop) in zip(
                bounds.tolist(), pairwise(bounds[1:].tolist()), strict=False
            )
        ]
        self.is_last = np.zeros(len(words), dtype=bool)
        self.is_last[sentence_ends - 1] = True
        self.between = between
        self.scores = np.ascontiguousarray(emissions[words].T, dtype=np.float64)  # (tags, words)
        self.scores[:, self.first_step] += start[:, None]
        self.scores[:, self.column_of[self.is_last]] += end[:, None]

    def best_tags(self) -> Ints:
        best = self.scores.copy()
        between = self.between[:, :, None]
        for before, here in self.steps:
            best[:, here] += (best[:, None, before] + between).max(0)
        tags = best.argmax(0)  # right for last words; the others follow from them
        for before, here in reversed(self.steps):
            tags[before] = (best[:, before] + self.between[:, tags[here]]).argmax(0)
        return tags[self.column_of]

    def probabilities(self, starts: Ints, ends: Ints) -> Floats:
        """The probability of a span with exactly these boundaries, under any label."""
        # The floor keeps a legal path above zero however far the scores lie apart.
        relative = self.scores - self.scores.max(0)
        weights = np.exp(np.maximum(relative, -200)) * np.isfinite(relative)
        between = np.exp(self.between)

        # Forward and backward, with each word's weights scaled so that `forward` sums to 1.
        forward = weights.copy()
        totals = np.ones(weights.shape[1])
        forward[:, self.first_step] /= forward[:, self.first_step].sum(0)
        for before, here in self.steps:
            reached = between.T @ forward[:, before] * weights[:, here]
            totals[here] = total = reached.sum(0)
            forward[:, here] = reached / total
        weights /= totals
        onward = weights.copy()  # a word's own weight times that of all paths after it
        for before, here in reversed(self.steps):
            onward[:, before] *= between @ onward[:, here]

        begin = np.arange(1, len(between), 2)
        inside = begin + 1
        stay = between[inside, inside][:, None]
        sizes = ends - starts - 1
        span_firsts = sizes.cumsum() - sizes
        inner_words = np.arange(sizes.sum()) + np.repeat(starts + 1 - span_firsts, sizes)
        inner_weights = weights[inside[:, None], self.column_of[inner_words]] * stay
        through = np.multiply.reduceat(inner_weights, span_firsts, axis=1) / stay
        entered = forward[begin[:, None], self.column_of[starts]] * between[begin, inside][:, None]
        leaving = between[inside]
        leaving[:, inside] = 0
        following = onward[:, self.column_of.take(ends, mode="clip")]
        left = np.where(self.is_last[ends - 1], 1, leaving @ following)
        return (entered * through * left).sum(0).clip(0, 1)
