"""Brackets, fixedness and set expressions."""

from scripts.tables import Metrics, percent, table


def brackets(metrics: Metrics) -> str:
    rows = (
        [
            name.upper(),
            words,
            c["spans"],
            *(percent(c[k] / c["spans"]) for k in ("right", "majority")),
        ]
        for name, counts in metrics["structure"]["brackets"].items()
        for words, c in (("3", counts["three"]), ("4 or more", counts["longer"]))
    )
    return table(["Test set", "Words", "Spans", "Right", "Majority baseline"], rows)


def fixedness(metrics: Metrics) -> str:
    results = metrics["fixedness"]
    rankings = list(results["roc"]["graded"])
    rows = (
        [
            name,
            f"{results['pairs'][name]:,}",
            *(percent(roc[r]) if r in roc else "" for r in rankings),
        ]
        for name, roc in results["roc"].items()
    )
    return table(["ROC area among", "Pairs", *rankings], rows)


def calibration(metrics: Metrics) -> str:
    rows = (
        [
            f"{band['from']} to {band['to']}",
            f"{band['pairs']:,}",
            *(percent(band[key]) for key in ("mean", "listed", "set")),
        ]
        for band in metrics["fixedness"]["calibration"]
    )
    return table(["Trees' score", "Pairs", "Mean score", "Listed", "Listed or graded 3"], rows)


def set_marks(metrics: Metrics) -> str:
    counts = metrics["structure"]["set"]
    return table(["`threshold`", *counts], [["Spans in PUD", *counts.values()]])


TABLES = (brackets, fixedness, calibration, set_marks)
