"""The factory `compound_nouns`, with its default settings."""

from collections.abc import Callable

from spacy.language import Language
from thinc.api import Config, Model

from .pipe import SPANS_KEY, CompoundNouns

DEFAULT_MODEL = """
[model]
@architectures = "id_compound_nouns.Tagger.v2"
blocks = ["cnn", "attention"]
kernel_widths = [2, 3, 4]
filters = 64
attention_width = 32
lstm_units = 0
hidden_width = 96
pos_weight = 1.0

[model.embed]
@architectures = "id_compound_nouns.FeatureEmbed.v2"
width = 96
word_rows = 10000
affix_rows = 1500
word_dropout = 0.2
dictionaries = true
"""


@Language.factory(
    "compound_nouns",
    assigns=["doc.spans"],
    default_config={
        "model": Config().from_str(DEFAULT_MODEL)["model"],
        "spans_key": SPANS_KEY,
        "threshold": None,
        "always": [],
        "never": [],
        "caseless_rate": 0.25,
        "scope": "common",
        "scorer": {"@scorers": "id_compound_nouns.scorer.v1"},
    },
    default_score_weights={"compounds_f": 1.0, "compounds_p": 0.0, "compounds_r": 0.0},
)
def make_compound_nouns(
    nlp: Language,
    name: str,
    model: Model,
    spans_key: str,
    threshold: float | None,
    always: list[str],
    never: list[str],
    caseless_rate: float,
    scorer: Callable | None,
    scope: str = "common",
) -> CompoundNouns:
    return CompoundNouns(
        nlp.vocab,
        model,
        name,
        spans_key=spans_key,
        threshold=threshold,
        always=always,
        never=never,
        caseless_rate=caseless_rate,
        scorer=scorer,
        scope=scope,
    )
