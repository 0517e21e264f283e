"""The record of a found compound. JSONL, the tagged page and Spark all follow its fields."""

from typing import NamedTuple


class Compound(NamedTuple):
    start: int  # in characters of the document
    end: int
    text: str
    label: str
    canonical: str
    confidence: float | None  # None for a span that another component added
    brackets: str | None  # these two are None for a span too long to analyse
    fixedness: float | None


class Found(NamedTuple):
    """What a pipeline makes of one text, at no cost for what nobody asks."""

    words: list[str]
    spans: list[tuple[int, int, str, float | None]]  # start, end, label, confidence
