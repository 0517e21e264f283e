"""How a term is scored."""

import math
from typing import NamedTuple

# General frequencies are stored as a byte: eighths of a doubling, from once in a billion words.
_STEPS = 8


def as_level(rate: float) -> int:
    return round(_STEPS * math.log2(max(rate * 1e9, 1)))


def as_rate(level: int) -> float:
    return 2 ** (level / _STEPS) / 1e9 if level else 0.0


class Evidence(NamedTuple):
    """What is known of one term."""

    total: int  # all its uses
    alone: int  # as a whole span
    in_one_host: int  # inside the most frequent longer term
    capitalised: int
    is_explained: bool  # the documents define or abbreviate it
    fixedness: float
    expected: float  # its uses in general text of the same size
    word_share: float  # of its most typical word's uses, what general text would explain


def own_uses(evidence: Evidence) -> float:
    """A fragment gives way to the whole: uses inside one longer term say little of it."""
    return evidence.total - 0.9 * evidence.in_one_host


def typicality(evidence: Evidence) -> float:
    """High for what these documents use often and as a unit, and general text does not."""
    if not evidence.total:
        return 0.0
    unity = ((evidence.alone + 0.3) / (evidence.total + 0.3)) ** 0.75
    rarity = math.exp(-3 * evidence.word_share**0.5) / (1 + evidence.expected / evidence.total)
    marked = 1 + 4 * evidence.capitalised / evidence.total + evidence.is_explained
    return evidence.total * unity * rarity * marked


def setness(evidence: Evidence) -> float:
    """High for a set expression that these documents use more than once."""
    return evidence.fixedness * own_uses(evidence) ** 0.25


def keyness(count: int, words: int, other_count: int, other_words: int) -> float:
    """Log-likelihood (G²), negative for a term that is more typical of the other corpus."""
    if not count + other_count:
        return 0.0
    rate = (count + other_count) / (words + other_words)
    sides = ((count, words), (other_count, other_words))
    g2 = 2 * sum(seen * math.log(seen / (size * rate)) for seen, size in sides if seen)
    return g2 if count * other_words >= other_count * words else -g2


RANKINGS = {"field": typicality, "set": setness}
