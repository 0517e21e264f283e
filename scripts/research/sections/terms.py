"""Term lists and their equivalents."""

from scripts.tables import Metrics, percent, table

_RATIOS = {
    "`terms` over `nlp.pipe`": ("terms_x{}", "pipe_x{}"),
    "a PDF over its text": ("pdf_x{}", "its_text_x{}"),
}
_GROWTH = {"different text": "terms", "a PDF's pages": "pdf", "translated pairs": "pairs"}


def law_terms(metrics: Metrics) -> str:
    systems = metrics["terms"]["laws"]
    rows = (
        [
            name,
            *(percent(result[key] / result["terms"]) for key in ("top", "listed")),
            f"{result['length'] / result['laws']:,.0f}",
        ]
        for name, result in systems.items()
    )
    heading = f"Of {systems['ours']['terms']} defined terms"
    return table([heading, "In the top 100", "Listed", "Mean length of the list"], rows)


def listed_terms(metrics: Metrics) -> str:
    corpora = metrics["terms"]["corpora"]
    systems = next(iter(corpora.values()))
    rows = ([name, *(listed[name] for listed in corpora.values())] for name in systems)
    return table(["Of the top 200", *corpora], rows)


def equivalents(metrics: Metrics) -> str:
    outcomes = ("ours right", "ours wrong", "ours empty", "unseeded right", "Dice right")
    rows = (
        [
            "any, in memories of 200 pairs" if band == "small" else band,
            counts["terms"],
            *(counts.get(outcome, 0) for outcome in outcomes),
        ]
        for band, counts in metrics["equivalents"].items()
    )
    return table(["Uses of the term", "Terms", *(o[0].upper() + o[1:] for o in outcomes)], rows)


def _ratio(runs: Metrics, one: str, other: str) -> str:
    return f"{runs[one]['seconds'] / runs[other]['seconds']:.2f}"


def terms_speed(metrics: Metrics) -> str:
    runs = metrics["terms_speed"]
    rows = [
        [name, *(_ratio(runs, one.format(size), other.format(size)) for size in (1, 10))]
        for name, (one, other) in _RATIOS.items()
    ]
    rows.append(["TICO-19 with equivalents over without", _ratio(runs, "tico", "tico_alone"), ""])
    return table(["Time of", "Base size", "Ten times that"], rows)


def terms_growth(metrics: Metrics) -> str:
    runs = metrics["terms_speed"]
    rows = (
        [
            name,
            _ratio(runs, f"{task}_x10", f"{task}_x1"),
            *(f"{runs[f'{task}_x{size}']['peak_megabytes']:.0f}" for size in (1, 10)),
        ]
        for name, task in _GROWTH.items()
    )
    return table(["Ten times the", "Time grows by", "Peak MB before", "Peak MB after"], rows)


TABLES = (law_terms, listed_terms, equivalents, terms_speed, terms_growth)
