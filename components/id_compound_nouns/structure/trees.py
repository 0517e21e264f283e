"""Bracket compounds, many at once. A head comes before its modifiers."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..words.hashed import Hashes
from ..words.lexicon import extended_keys
from .evidence import HAS_NAME, Evidence

MOST_WORDS = 32
# A longer run that no list has is seldom a set expression, however fixed its parts are.
_UNLISTED_SHARE = 0.1


class Node(NamedTuple):
    start: int  # in words
    end: int
    fixedness: float = 0.0
    parts: tuple["Node", ...] = ()


@cache
def _triples(length: int) -> dict[tuple[int, ...], int]:
    return {triple: index for index, triple in enumerate(combinations(range(length), 3))}


def trees(evidence: Evidence, words: Hashes, spans: Sequence[tuple[int, int]]) -> list[Node]:
    """Spans of one length are weighed together, since a call to NumPy costs as much as a tree."""
    by_length: dict[int, list[int]] = {}
    for start, end in spans:
        by_length.setdefault(end - start, []).append(start)
    found = {}
    for length, starts in by_length.items():
        rows = words[np.array(starts)[:, None] + np.arange(length)]
        for root in _of_one_length(evidence, rows, starts):
            found[root[:2]] = root
    return [found[span] for span in spans]


def _of_one_length(evidence: Evidence, rows: Hashes, starts: list[int]) -> Iterator[Node]:
    count, length = rows.shape
    if length == 1:
        return (Node(start, start + 1) for start in starts)
    # fixedness[size][span][first word]
    pairs = evidence.fixedness(rows[:, :-1].ravel(), rows[:, 1:].ravel())
    fixedness, keys = (
        {2: pairs.reshape(count, -1).tolist()},
        extended_keys(rows[:, :-1], rows[:, 1:]),
    )
    for size in range(3, length + 1):
        keys = extended_keys(keys[:, :-1], rows[:, size - 1 :])
        fixedness[size] = evidence.stored_fixedness(keys.ravel()).reshape(count, -1).tolist()
    passes_over: list[list[bool]] = [[]] * count
    if length > 2:
        triples = rows[:, list(_triples(length))].reshape(-1, 3).T
        passes_over = (
            (evidence.attachment(evidence.of_triples(*triples)) > 0).reshape(count, -1).tolist()
        )

    def tree(index: int, start: int) -> Node:
        def joined(left: Node, right: Node) -> Node:
            value = fixedness[right.end - left.start][index][left.start - start]
            if value != value:  # NaN
                value = _UNLISTED_SHARE * min(
                    part.fixedness for part in (left, right) if part.parts
                )
            return Node(left.start, right.end, value, (left, right))

        # Each is a head with the modifiers that it has so far, and modifies the one below it.
        stack: list[Node] = []
        for word in range(length):
            while len(stack) > 1:
                triple = stack[-2].start - start, stack[-1].start - start, word
                if not passes_over[index][_triples(length)[triple]]:
                    break
                stack[-2:] = [joined(*stack[-2:])]
            stack.append(Node(start + word, start + word + 1))
        while len(stack) > 1:
            stack[-2:] = [joined(*stack[-2:])]
        return stack[0]

    return map(tree, range(count), starts)


def longest_above(node: Node, threshold: float) -> Iterator[Node]:
    if node.parts and node.fixedness >= threshold:
        yield node
    else:
        for part in node.parts:
            yield from longest_above(part, threshold)


def named_pairs(evidence: Evidence, words: Hashes, candidates: np.ndarray) -> list[Node]:
    """Of the pairs that start at `candidates`, those listed with a name: kunci Inggris."""
    keys = extended_keys(words[candidates], words[candidates + 1])
    is_named = evidence.runs.look_up(keys)[:, HAS_NAME] > 0
    values = evidence.stored_fixedness(keys[is_named]).tolist()
    return [
        Node(start, start + 2, value)
        for start, value in zip(candidates[is_named].tolist(), values, strict=True)
    ]
