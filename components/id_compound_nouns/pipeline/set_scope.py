"""From the spans of the wide scope to the set expressions in them."""

import numpy as np

from ..structure.evidence import Evidence
from ..structure.trees import MOST_WORDS, Node, longest_above, named_pairs, trees
from ..words.features import FLAGS, USAGE, WORD, Flag
from ..words.lexicon import Case
from ..words.sentences import Ints, Sentences

THRESHOLD = 0.25  # low, since fixedness is calibrated on incomplete dictionaries


def set_expressions(
    sentences: Sentences, starts: Ints, ends: Ints, threshold: float, evidence: Evidence
) -> list[Node]:
    words = sentences.features[:, WORD]
    spans = [
        (first, min(first + MOST_WORDS, end))
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
        for first in range(start, end, MOST_WORDS)
    ]
    found = [
        node for root in trees(evidence, words, spans) for node in longest_above(root, threshold)
    ]
    # No span of the wide scope holds a name, so these are looked up.
    may_follow = sentences.features[:, USAGE] % np.uint64(Case.COUNT) != Case.LOWER
    may_follow[sentences.first_words] = False
    may_follow[1:] &= sentences.features[:-1, FLAGS] & Flag.HAS_CLITIC == 0
    taken = {word for node in found for word in range(node.start, node.end)}
    for node in named_pairs(evidence, words, np.flatnonzero(may_follow) - 1):
        if node.fixedness >= threshold and taken.isdisjoint(range(node.start, node.end)):
            found.append(node)
            taken.update(range(node.start, node.end))
    return sorted(found)
