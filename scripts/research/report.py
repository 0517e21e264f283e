"""Write the docs' tables and plots from metrics/.

A table replaces what stands between `<!-- table: NAME -->` and `<!-- end -->`.
"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from scripts.common import TEST_SETS, read_json, run
from scripts.research import claims
from scripts.research.plots import plot_folds, plot_peers
from scripts.tables import percent, pipeline_scores, prf, table

Metrics = dict[str, Any]
SYSTEMS = {
    "default": "id_compound_nouns",
    "parser": "tagger + parser + rule",
    "crfsuite": "CRFsuite",
    "ner": "ner",
    "spancat": "spancat",
    "dictionary": "dictionary lookup",
}
PIPELINES = {
    "default": ("`release`", "`id_compound_nouns`, as committed", "about 45 minutes after `trf`"),
    "quick": ("`all`", "`id_compound_nouns`, from treebanks alone", "about 6 minutes"),
    "trf": ("`trf`", "`id_compound_nouns_trf`, a 640 MB wheel", "about 1 hour"),
}
# Span and word F1 as the paper prints them, on labels that are not public.
PUBLISHED = {
    "CRF": (8.99, 12.79),
    "Self-Attention+CRF": (13.04, 18.68),
    "Bi-LSTM+CRF": (22.22, 25.58),
    "3-gram CNN+CRF": (23.73, 30.22),
    "TextCNN+CRF": (24.96, 31.68),
    "SHOMA": (27.27, 29.30),
    "TextCNN+Bi-LSTM+CRF": (32.32, 31.07),
    "TextCNN+Self-Attention+CRF": (32.20, 32.34),
}
TEST_HEADINGS = [name.upper() for name in TEST_SETS]


def pipelines(metrics: Metrics) -> str:
    rows = (
        [workflow, name, *(percent(metrics[key]["test"][s]["spans"]["f"]) for s in TEST_SETS), cost]
        for key, (workflow, name, cost) in PIPELINES.items()
    )
    return table(["Workflow", "Pipeline", *TEST_HEADINGS, "CPU time to build"], rows)


def breakdown(metrics: Metrics) -> str:
    tests = [metrics["default"]["test"][name] for name in TEST_SETS]
    rows = (
        [key + unit, *(percent(test[group][key]["f"]) for test in tests)]
        for group, unit in (("by_label", ""), ("by_length", " words"))
        for key in tests[0][group]
    )
    return table(["Span F1", *TEST_HEADINGS], rows)


def letter_case(metrics: Metrics) -> str:
    scores = {"as written": metrics["default"]["test"]["pud"]["spans"]}
    scores |= metrics["default"]["recased"]
    return table(["PUD", *scores], [["Span F1", *(percent(s["f"]) for s in scores.values())]])


def peer_accuracy(metrics: Metrics) -> str:
    def bounds(interval: list[float]) -> str:
        return " to ".join(map(percent, interval))

    rows = []
    for system, name in SYSTEMS.items():
        results = [metrics["peers"][system][test_set] for test_set in TEST_SETS]
        leads = "; ".join(bounds(result["default_lead"]) for result in results)
        cells = [f"{percent(result['f'])} ({bounds(result['interval'])})" for result in results]
        rows.append([name, *cells, "" if system == "default" else leads])
    return table(["System", *TEST_HEADINGS, "Our lead on each"], rows)


def peer_speed(metrics: Metrics) -> str:
    systems = metrics["speed"]["systems"]
    rows = []
    for system, name in SYSTEMS.items():
        result = systems[system]
        speeds = (
            f"{result[key]:,.0f} ({result[key] / systems['spancat'][key]:.1f}×)"
            for key in ("first_words_per_second", "warm_words_per_second")
        )
        sizes = f"{result['peak_megabytes']:.0f}", f"{result['disk_megabytes']:.1f}"
        rows.append([name, *speeds, f"{result['load_seconds']:.2f}", *sizes])
    header = ["System", "Words/s, first pass", "Words/s, warm", "Load s", "Peak MB", "Disk MB"]
    return table(header, rows)


def limits(metrics: Metrics) -> str:
    speed = metrics["speed"]["limits"]
    load = metrics["speed"]["systems"]["default"]["load_seconds"] / speed["blank_id_seconds"]
    growth = speed["seconds_for_900000_characters"] / speed["seconds_for_90000_characters"]
    rows = [
        ['Time of `spacy.load` over that of `spacy.blank("id")`', f"{load:.2f}"],
        ["Time for 900,000 characters without punctuation over that for 90,000", f"{growth:.1f}"],
        ["Peak MB for the 900,000", f"{speed['peak_megabytes']:.0f}"],
    ]
    return table(["Measure", "Value"], rows)


def paper(label_set: str) -> Callable[[Metrics], str]:
    def write(metrics: Metrics) -> str:
        rows = (
            [
                model,
                *prf(result["spans"]),
                *prf(result["words"]),
                f"{result['training_seconds']:.0f}",
                f"{result['words_per_second']:,.0f}",
                "{:.2f} / {:.2f}".format(*PUBLISHED[model]),
            ]
            for model, result in metrics["paper"][label_set].items()
        )
        scores = [f"{unit} {name}" for unit in ("Span", "Word") for name in ("P", "R", "F1")]
        return table(["Model", *scores, "Training s", "Words/s", "Paper's span / word F1"], rows)

    return write


def paper_claims(metrics: Metrics) -> str:
    label_sets = metrics["paper"]
    rows = []
    for claim, pair in claims.COMPARISONS.items():
        differences = (claims.f1_difference(models, *pair) for models in label_sets.values())
        cells = (
            "{:+.1f} ({:+.1f} to {:+.1f}): ".format(*d) + claims.verdict(d) for d in differences
        )
        rows.append([claim, "span F1, {} minus {}".format(*pair), *cells])
    for claim, key in (("runs", "words_per_second"), ("trains", "training_seconds")):
        ratios = (claims.attention_ratio(models, key) for models in label_sets.values())
        cells = ("{:.2f}× ({:.2f} to {:.2f}): ".format(*r) + claims.verdict(r, 1) for r in ratios)
        rows.append([f"2: it {claim} faster", f"{key.replace('_', ' ')}, the same two", *cells])
    return table(["Claim", "Measure", *(f"{name} labels" for name in label_sets)], rows)


def ablation(metrics: Metrics) -> str:
    rows = (
        [name, *(percent(scores[key]["f"]) for key in ("gsd", "icon", "lower"))]
        for name, scores in metrics["ablation"]["variants"].items()
    )
    return table(
        [
            f"Recipe, {metrics['ablation']['steps']:,} steps",
            "GSD dev",
            "ICON dev",
            "Both in lower case",
        ],
        rows,
    )


def dev_scores(metrics: Metrics) -> str:
    rows = (
        [key, *(percent(metrics[key]["dev"][name]["spans"]["f"]) for name in ("gsd", "icon"))]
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


def terms(metrics: Metrics) -> str:
    rows = []
    for corpus, result in metrics["terms"].items():
        listed = result["listed"]
        lead = listed["ours"] / max(listed[peer] for peer in result["settings"])
        rows.append([corpus, *listed.values(), f"{lead:.1f}×"])
    return table(["Corpus", *listed, "Ours over the better peer"], rows)


def terms_speed(metrics: Metrics) -> str:
    runs = metrics["terms_speed"]
    rows = []
    for copies in (1, 10):
        ours, pipe = runs[f"terms_x{copies}"], runs[f"pipe_x{copies}"]
        ratios = (ours["seconds"] / other["seconds"] for other in (pipe, runs["terms_x1"]))
        rows.append([copies, *(f"{r:.2f}" for r in ratios), f"{ours['peak_megabytes']:.0f}"])
    return table(["Copies of NTREX", "Time over `nlp.pipe`", "Time over one copy", "Peak MB"], rows)


def corpus(metrics: Metrics) -> str:
    keys = ["sentences", "spans", "2 words", "3 words", "4 words", "5+ words"]
    keys += ["repeats dropped", "first words repaired"]
    rows = ([name, *(c.get(key, "") for key in keys)] for name, c in metrics["corpus"].items())
    return table(["File", *map(str.capitalize, keys)], rows)


TABLES: dict[str, Callable[[Metrics], str]] = {
    "default": lambda metrics: pipeline_scores(metrics["default"]),
    "paper_rule": paper("rule"),
    "paper_dictionary": paper("dictionary"),
} | {
    function.__name__: function
    for function in (
        pipelines, breakdown, letter_case, peer_accuracy, peer_speed, limits, paper_claims,
        ablation, dev_scores, unlisted, terms, terms_speed, corpus,
    )
}  # fmt: skip


def read_metrics(folder: Path) -> Metrics:
    return {path.stem: read_json(path) for path in folder.glob("*.json")}


def with_tables(page: str, metrics: Metrics) -> str:
    return re.sub(
        r"(?s)(<!-- table: (\w+) -->\n).*?(<!-- end -->)",
        lambda match: f"{match[1]}\n{TABLES[match[2]](metrics)}\n\n{match[3]}",
        page,
    )


def main(metrics: Path, docs: Path, readme: Path) -> None:
    results = read_metrics(metrics)
    for page in (readme, *docs.glob("*.md")):
        page.write_text(with_tables(page.read_text(encoding="utf-8"), results), encoding="utf-8")
    plot_folds(results["paper"], docs / "paper.png")
    plot_peers(results["peers"], results["speed"]["systems"], SYSTEMS, docs / "peers.png")


if __name__ == "__main__":
    run(main)
