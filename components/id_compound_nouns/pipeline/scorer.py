"""Scores by character offsets, so that no tokenizer can hide a prediction."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..words.patterns import find_words

CharSpan = tuple[int, int, str]


def char_spans(doc: Doc, spans_key: str) -> list[CharSpan]:
    return [(span.start_char, span.end_char, span.label_) for span in doc.spans.get(spans_key, ())]


class SpanScores:
    """Precision, recall and F1. Only `labelled` and `by_label` look at labels."""

    def __init__(self) -> None:
        self.spans = PRFScore()
        self.words = PRFScore()
        self.labelled = PRFScore()
        self.by_label: dict[str, PRFScore] = defaultdict(PRFScore)
        self.by_length: dict[str, PRFScore] = defaultdict(PRFScore)

    def add(self, text: str, predicted: Iterable[CharSpan], gold: Iterable[CharSpan]) -> None:
        sides = [set(predicted), set(gold)]
        words = {
            (start, end): find_words(text[start:end], start)[1][::2]
            for start, end, _ in sides[0] | sides[1]
        }
        lengths = {span: str(len(ws)) if len(ws) < 5 else "5+" for span, ws in words.items()}
        bounds = [{span[:2] for span in side} for side in sides]
        self.labelled.score_set(*sides)
        self.spans.score_set(*bounds)
        self.words.score_set(*({word for span in side for word in words[span]} for side in bounds))
        for label in {span[2] for span in sides[0] | sides[1]}:
            self.by_label[label].score_set(*({s for s in side if s[2] == label} for side in sides))
        for length in set(lengths.values()):
            self.by_length[length].score_set(
                *({span for span in side if lengths[span] == length} for side in bounds)
            )

    def to_dict(self) -> dict[str, Any]:
        return {
            "spans": self.spans.to_dict(),
            "words": self.words.to_dict(),
            "labelled": self.labelled.to_dict(),
            "by_label": {key: score.to_dict() for key, score in sorted(self.by_label.items())},
            "by_length": {key: score.to_dict() for key, score in sorted(self.by_length.items())},
        }


def score_compounds(examples: Iterable[Example], *, spans_key: str, **_: Any) -> dict[str, Any]:
    scores = SpanScores()
    # `spacy evaluate` prints the scores of "sc", so ours stand there too unless that key is used.
    keys = {spans_key, "sc"}
    for example in examples:
        if "sc" in example.reference.spans or "sc" in example.predicted.spans:
            keys = {spans_key}
        if spans_key in example.reference.spans:
            scores.add(
                example.reference.text,
                char_spans(example.predicted, spans_key),
                char_spans(example.reference, spans_key),
            )
    result = scores.to_dict()
    by_key = result["spans"] | {"per_type": result["by_label"]}
    return {
        # Named without the key, so that the default score weights hold for any key.
        **{f"compounds_{name}": value for name, value in result["spans"].items()},
        "compounds_words_f": result["words"]["f"],
        "compounds_labelled_f": result["labelled"]["f"],
        **{f"spans_{key}_{name}": value for key in sorted(keys) for name, value in by_key.items()},
    }


@registry.scorers("id_compound_nouns.scorer.v1")
def make_scorer() -> Callable[..., dict[str, Any]]:
    return score_compounds
