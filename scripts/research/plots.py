"""The two plots of the results page."""

from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

BLUE, GREY = "#2f6fbd", "#6e7781"


def plot_folds(paper: dict[str, Any], output: Path) -> None:
    figure = Figure(figsize=(9, 3.8), layout="constrained")
    panels = figure.subplots(1, len(paper), sharey=True)
    for axes, (label_set, models) in zip(panels, paper.items(), strict=True):
        for row, result in enumerate(models.values()):
            folds = [100 * fold["spans"]["f"] for fold in result["folds"]]
            axes.plot(folds, [row] * len(folds), "o", color=GREY, alpha=0.45, markersize=5)
            axes.plot(100 * result["spans"]["f"], row, "|", color=BLUE, markersize=18, mew=3)
        axes.set_yticks(range(len(models)), list(models))
        axes.set(
            title=f"{label_set} labels", xlabel="Span F1 on PUD", ylim=(len(models) - 0.5, -0.5)
        )
        axes.grid(axis="x", alpha=0.25)
    figure.legend(panels[0].lines[:2], ["a fold", "mean of the middle eight"], ncols=2,
                  loc="outside lower right", frameon=False)  # fmt: skip
    figure.savefig(output, dpi=110)


def plot_peers(
    accuracy: dict[str, Any], speed: dict[str, Any], names: dict[str, str], output: Path
) -> None:
    figure = Figure(figsize=(7.5, 4.6), layout="constrained")
    axes = figure.subplots()
    for system, name in names.items():
        if system == "dictionary":  # far below the rest; the tables have it
            continue
        pud = accuracy[system]["pud"]
        x, y = speed[system]["warm_words_per_second"], 100 * pud["f"]
        errors = [[y - 100 * pud["interval"][0]], [100 * pud["interval"][1] - y]]
        axes.errorbar(x, y, errors, fmt="o", capsize=3, color=BLUE if system == "default" else GREY)
        top = (x, y + errors[1][0])
        axes.annotate(name, top, (0, 4), textcoords="offset points", horizontalalignment="center")
    axes.set(xscale="log", ylabel="Span F1 on PUD, with 95% interval")
    axes.set_xlabel("Words a second on one core, warm (log scale)")
    axes.margins(x=0.15, y=0.1)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.grid(alpha=0.25, which="both")
    figure.savefig(output, dpi=110)
