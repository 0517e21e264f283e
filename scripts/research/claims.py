"""Test the paper's two claims on paired differences across folds."""

import math
from collections.abc import Sequence
from statistics import fmean, variance
from typing import Any, NamedTuple

_T_975_FOR_TEN_FOLDS = 2.262
OURS = "TextCNN+Self-Attention+CRF"
WITH_LSTM = "TextCNN+Bi-LSTM+CRF"
COMPARISONS = {
    "1: convolutions help": ("TextCNN+CRF", "CRF"),
    "1: they help a Bi-LSTM": (WITH_LSTM, "Bi-LSTM+CRF"),
    "1: three widths beat one": ("TextCNN+CRF", "3-gram CNN+CRF"),
    "2: attention is as accurate": (OURS, WITH_LSTM),
}


class Difference(NamedTuple):
    mean: float
    low: float
    high: float


def paired(first: Sequence[float], second: Sequence[float]) -> Difference:
    """A 95% t interval, widened after Nadeau and Bengio, since folds share training data."""
    differences = [a - b for a, b in zip(first, second, strict=True)]
    folds = len(differences)
    margin = _T_975_FOR_TEN_FOLDS * math.sqrt(variance(differences) * (1 / folds + 1 / (folds - 1)))
    mean = fmean(differences)
    return Difference(mean, mean - margin, mean + margin)


def f1_difference(models: dict[str, Any], first: str, second: str) -> Difference:
    return paired(*([100 * f["spans"]["f"] for f in models[m]["folds"]] for m in (first, second)))


def attention_ratio(models: dict[str, Any], key: str) -> Difference:
    """Attention's figure over the Bi-LSTM's, as a geometric mean."""
    logs = ([math.log(fold[key]) for fold in models[m]["folds"]] for m in (OURS, WITH_LSTM))
    return Difference(*map(math.exp, paired(*logs)))


def verdict(difference: Difference, even: float = 0) -> str:
    if difference.low > even:
        return "higher"
    return "lower" if difference.high < even else "no difference shown"
