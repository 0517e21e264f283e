"""Our own pipelines, their data and their training."""

from scripts.common import TEST_SETS
from scripts.tables import TEST_HEADINGS, Metrics, percent, pipeline_scores, table

PIPELINES = {
    "default": ("`release`", "`id_compound_nouns`, as committed"),
    "quick": ("`all`", "`id_compound_nouns`, from treebanks alone"),
    "trf": ("`trf`", "`id_compound_nouns_trf`, over a transformer"),
}
DEV_SETS = ("gsd", "icon")


def pipelines(metrics: Metrics) -> str:
    rows = (
        [*names, *(percent(metrics[key]["test"][s]["spans"]["f"]) for s in TEST_SETS)]
        for key, names in PIPELINES.items()
    )
    return table(["Workflow", "Pipeline", *TEST_HEADINGS], rows)


def default(metrics: Metrics) -> str:
    return pipeline_scores(metrics["default"])


def wide(metrics: Metrics) -> str:
    return pipeline_scores(metrics["default"]["wide"])


def breakdown(metrics: Metrics) -> str:
    tests = [metrics["default"]["test"][name] for name in TEST_SETS]
    rows = (
        [key + unit, *(percent(test[group][key]["f"]) for test in tests)]
        for group, unit in (("by_label", ""), ("by_length", " words"))
        for key in tests[0][group]
    )
    return table(["Span F1", *TEST_HEADINGS], rows)


def letter_case(metrics: Metrics) -> str:
    rows = []
    for scope, results in (("common", metrics["default"]), ("wide", metrics["default"]["wide"])):
        scores = {"as written": results["test"]["pud"]["spans"]} | results["recased"]
        rows.append([scope, *(percent(score["f"]) for score in scores.values())])
    return table(["Span F1 on PUD", *scores], rows)


def ablation(metrics: Metrics) -> str:
    columns = [(scope, name) for scope in ("common", "wide") for name in DEV_SETS]
    rows = (
        [recipe, *(percent(scores[scope][name]) for scope, name in columns)]
        for recipe, scores in metrics["ablation"].items()
    )
    return table(["Recipe", *(f"{name.upper()} dev, {scope}" for scope, name in columns)], rows)


def dev_scores(metrics: Metrics) -> str:
    rows = (
        [key, *(percent(metrics[key]["dev"][name]["spans"]["f"]) for name in DEV_SETS)]
        for key in PIPELINES
    )
    return table(["Pipeline", "GSD dev", "ICON dev"], rows)


def unlisted(metrics: Metrics) -> str:
    results = metrics["unlisted"]
    rows = (
        [name, percent(results[key]["recall"]), percent(results[key]["dev_precision"])]
        for key, name in (("listed", "whole"), ("unlisted", "without the compound's fifth"))
    )
    return table(["Lexicon", f"Inside a span, of {results['occurrences']}", "Dev precision"], rows)


def corpus(metrics: Metrics) -> str:
    keys = ["sentences", "spans", "2 words", "3 words", "4 words", "5+ words"]
    keys += ["repeats dropped", "first words repaired"]
    rows = ([name, *(c.get(key, "") for key in keys)] for name, c in metrics["corpus"].items())
    return table(["File", *map(str.capitalize, keys)], rows)


def tuning(metrics: Metrics) -> str:
    general = metrics["tuning"]["general"]
    rows = (
        [
            number,
            percent(law["before"]),
            percent(law["after"]),
            percent(general - law["general"]),
            f"{law['seconds']:.0f}",
        ]
        for number, law in enumerate(metrics["tuning"]["laws"], 1)
    )
    return table(["Law", "F1 before", "F1 after", "F1 lost on PUD", "Seconds"], rows)


TABLES = (
    pipelines, default, wide, breakdown, letter_case, ablation, dev_scores, unlisted, corpus,
    tuning,
)  # fmt: skip
