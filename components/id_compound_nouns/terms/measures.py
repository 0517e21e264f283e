"""How a term is scored. No dictionary, and no confidence of the model, is used."""

import math
from typing import NamedTuple

_SHORTEST_WORD = 4  # letters: "huruf a" gains nothing over "huruf mati"


class Evidence(NamedTuple):
    """What a corpus says of one term."""

    total: int  # alone, nested or written as one word
    alone: int
    joined: int  # written as one word
    hosts: int  # distinct longer compounds that hold it
    word_counts: list[int]
    word_compounds: list[int]  # for each word, the distinct compounds that it is in
    word_lengths: list[int]


def termhood(evidence: Evidence) -> float:
    """High for a frequent compound that acts as one word, and whose words keep to it."""
    # A single occurrence says much less than half of what two do.
    frequency = (evidence.total - 0.7) ** 0.75
    # A set expression builds longer compounds, as a single noun does.
    unity = (1 + evidence.hosts) ** 0.5
    # Words such as jumlah and hasil combine freely, with a new partner nearly every time.
    loyalty = (association(evidence) / _geometric_mean(evidence.word_compounds)) ** 0.25
    # Set expressions are mostly two roots; affixes and further words mark a phrase.
    letters = sum(max(length, _SHORTEST_WORD) for length in evidence.word_lengths)
    brevity = (10 / letters) ** 2 / 2 ** (len(evidence.word_lengths) - 2)
    return frequency * unity * loyalty * brevity


def association(evidence: Evidence) -> float:
    """The term's count over the geometric mean of its words' counts: 1 if they never part."""
    counts = [max(count + evidence.joined, evidence.total) for count in evidence.word_counts]
    return evidence.total / _geometric_mean(counts)


def keyness(count: int, words: int, other_count: int, other_words: int) -> float:
    """Log-likelihood (G²), negative for a term that is more typical of the other corpus."""
    rate = (count + other_count) / (words + other_words)
    sides = ((count, words), (other_count, other_words))
    g2 = 2 * sum(seen * math.log(seen / (size * rate)) for seen, size in sides if seen)
    return g2 if count * other_words >= other_count * words else -g2


def _geometric_mean(counts: list[int]) -> float:
    return math.exp(sum(map(math.log, counts)) / len(counts))
