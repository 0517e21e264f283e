"""The paper's eight models, and its claims."""

from scripts.research import claims
from scripts.tables import Metrics, prf, table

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


def _models(results: Metrics) -> str:
    rows = (
        [
            model,
            *prf(result["spans"]),
            *prf(result["words"]),
            f"{result['training_seconds']:.0f}",
            f"{result['words_per_second']:,.0f}",
            "{:.2f} / {:.2f}".format(*PUBLISHED[model]),
        ]
        for model, result in results.items()
    )
    scores = [f"{unit} {name}" for unit in ("Span", "Word") for name in ("P", "R", "F1")]
    return table(["Model", *scores, "Training s", "Words/s", "Paper's span / word F1"], rows)


def paper_rule(metrics: Metrics) -> str:
    return _models(metrics["paper"]["rule"])


def paper_dictionary(metrics: Metrics) -> str:
    return _models(metrics["paper"]["dictionary"])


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


TABLES = (paper_rule, paper_dictionary, paper_claims)
