"""Markdown tables."""

from collections.abc import Iterable, Sequence
from typing import Any

from scripts.common import TEST_SETS

Metrics = dict[str, Any]
TEST_HEADINGS = [name.upper() for name in TEST_SETS]


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


def prf(scores: dict[str, float]) -> list[str]:
    return [percent(scores[key]) for key in "prf"]


def pipeline_scores(metrics: Metrics) -> str:
    return table(
        ["Test set", "Span P", "Span R", "Span F1", "Word F1", "Labelled F1"],
        (
            [name.upper(), *prf(s["spans"]), percent(s["words"]["f"]), percent(s["labelled"]["f"])]
            for name, s in metrics["test"].items()
        ),
    )
