"""The `compound_nouns` pipe."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import srsly
import torch
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc, SpanGroup
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Config, Model, Optimizer, to_numpy
from thinc.types import Floats2d

from .. import released
from ..models import tagger
from ..words.lexicon import Lexicon
from ..words.sentences import SentenceReader, Sentences
from .gold import align_gold, quote
from .scorer import score_compounds
from .user_lists import UserLists

SPANS_KEY = "compound_noun"
DEFAULT_MODEL = """
[model]
@architectures = "id_compound_nouns.Tagger.v1"
blocks = ["cnn", "attention"]
kernel_widths = [2, 3, 4]
filters = 64
attention_width = 32
lstm_units = 0
hidden_width = 96
pos_weight = 1.0

[model.embed]
@architectures = "id_compound_nouns.FeatureEmbed.v1"
width = 96
word_rows = 10000
affix_rows = 1500
word_dropout = 0.2
dictionaries = true
"""
# A batch ends at this many tokens, so that a stream of books is not held in memory together.
_BATCH_TOKENS = 50_000


class Prediction(NamedTuple):
    start: int  # in words of the batch
    end: int
    label: int
    confidence: float


class CompoundNouns(TrainablePipe):
    """Marks compound nouns in `doc.spans`, with their confidences in `attrs["scores"]`."""

    def __init__(
        self,
        vocab: Vocab,
        model: tagger.TaggerModel,
        name: str = "compound_nouns",
        *,
        spans_key: str = SPANS_KEY,
        threshold: float = 0.0,
        always: Sequence[str] = (),
        never: Sequence[str] = (),
        caseless_rate: float = 0.25,
        scorer: Callable[..., dict[str, Any]] | None = score_compounds,
    ) -> None:
        if not 0 <= threshold <= 1:
            raise ValueError(f"`threshold` must be from 0 to 1, not {threshold}.")
        self.vocab = vocab
        self.model = model
        self.name = name
        self.scorer = scorer
        # Settings stay out of `cfg`, which is loaded over what `spacy.load(config=...)` gave.
        self.cfg: dict[str, Any] = {"labels": []}
        self.spans_key = spans_key
        self.threshold = threshold
        self.caseless_rate = caseless_rate
        self._entries = (list(always), list(never))
        self._use_lexicon(Lexicon())
        _use_one_thread_after_fork()

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg["labels"])

    @property
    def label_data(self) -> list[str]:
        return list(self.labels)

    def add_label(self, label: str) -> int:
        if label in self.labels:
            return 0
        if self.cfg.get("is_initialized"):
            raise ValueError(f"Cannot add {label!r} to a trained model. Train a fresh one.")
        self.cfg["labels"].append(label)
        self.vocab.strings.add(label)
        return 1

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        batch: list[Doc] = []
        tokens = 0
        for doc in stream:
            batch.append(doc)
            tokens += len(doc)
            if len(batch) >= batch_size or tokens >= _BATCH_TOKENS:
                yield from super().pipe(batch, batch_size=batch_size)
                batch, tokens = [], 0
        yield from super().pipe(batch, batch_size=batch_size)

    def predict(self, docs: Iterable[Doc]) -> tuple[Sentences, list[Prediction]]:
        return self._predict(self._reader.read(list(docs)))

    def _predict_texts(self, texts: Sequence[str]) -> tuple[Sentences, list[Prediction]]:
        """For callers that want offsets alone, and need not pay for Docs."""
        return self._predict(self._reader.read_texts(texts))

    def _predict(self, sentences: Sentences) -> tuple[Sentences, list[Prediction]]:
        if not self.cfg.get("is_initialized"):
            raise KeyError(f"{self.name!r} has no weights: call nlp.initialize(), or source it.")
        if not sentences.words:
            return sentences, []
        scores = self.model.predict(sentences)
        spans = tagger.best_spans(self.model, scores, sentences.lengths)
        predictions = list(map(Prediction, *(column.tolist() for column in spans)))
        if self.threshold:
            predictions = [span for span in predictions if span.confidence >= self.threshold]
        if any(self._entries):
            predictions = self._apply_user_lists(predictions, sentences, scores)
        return sentences, predictions

    def _apply_user_lists(
        self, predictions: list[Prediction], sentences: Sentences, scores: Floats2d
    ) -> list[Prediction]:
        emissions = to_numpy(scores[:, 1 : 2 * len(self.labels) + 1])
        taken = np.zeros(len(sentences.words), dtype=bool)
        merged = []
        for start, end in self._user_lists.required(sentences):
            label = (emissions[start, ::2] + emissions[start + 1, 1::2]).argmax()
            merged.append(Prediction(start, end, int(label), 1.0))
            taken[start:end] = True
        for span in predictions:
            is_forbidden = self._user_lists.forbids(sentences, span.start, span.end)
            if not (is_forbidden or taken[span.start : span.end].any()):
                merged.append(span)
        return sorted(merged)

    def set_annotations(
        self, docs: Iterable[Doc], scores: tuple[Sentences, list[Prediction]]
    ) -> None:
        sentences, predictions = scores
        labels = [self.vocab.strings.add(label) for label in self.labels]
        starts = np.array([span.start for span in predictions], dtype=np.int64)
        ends = np.array([span.end for span in predictions], dtype=np.int64)
        start_chars = sentences.offsets[starts, 0].tolist()
        end_chars = sentences.offsets[ends - 1, 1].tolist()
        bounds = starts.searchsorted(sentences.text_starts).tolist()
        for doc, first, stop in zip(docs, bounds, bounds[1:], strict=False):
            if doc.vocab is not self.vocab:
                for label in self.labels:
                    doc.vocab.strings.add(label)
            spans, confidences = [], []
            for i in range(first, stop):
                span = doc.char_span(start_chars[i], end_chars[i], labels[predictions[i].label])
                if span is not None:  # None if another tokenizer left an edge inside a token
                    spans.append(span)
                    confidences.append(predictions[i].confidence)
            attrs = {"scores": np.array(confidences, dtype=np.float32)}
            doc.spans[self.spans_key] = SpanGroup(
                doc, name=self.spans_key, attrs=attrs, spans=spans
            )

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, "CompoundNouns.update")
        references, sentences = self._read_gold(examples)
        if len(references) < len(examples):
            warnings.warn(
                f"Docs without spans[{self.spans_key!r}] count as not annotated, and are skipped. "
                "Give a Doc with no compounds an empty group.",
                stacklevel=1,
            )
        if not sentences.words:
            return losses
        sentences.hide_case(np.random.random(len(sentences.lengths)) < self.caseless_rate)
        tagger.set_dropout(self.model, drop)
        scores, backprop = self.model.begin_update(sentences)
        loss, d_scores = self._loss(references, sentences, scores)
        backprop(d_scores)
        if sgd:
            self.finish_update(sgd)
        losses[self.name] += loss
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        tagger.finish_update(self.model, sgd)

    def get_loss(self, examples: Iterable[Example], scores: Floats2d) -> tuple[float, Floats2d]:
        return self._loss(*self._read_gold(examples), scores)

    def _read_gold(self, examples: Iterable[Example]) -> tuple[list[Doc], Sentences]:
        docs = [eg.reference for eg in examples if self.spans_key in eg.reference.spans]
        return docs, self._reader.read_texts([doc.text for doc in docs])

    def _loss(
        self, references: list[Doc], sentences: Sentences, scores: Floats2d
    ) -> tuple[float, Floats2d]:
        *targets, unlearnable = align_gold(references, sentences, self.spans_key, self.labels)
        if unlearnable:
            warnings.warn(
                "Spans of one word, or across a sentence end, cannot be learnt and are left "
                f"out: {', '.join(map(quote, unlearnable))}",
                stacklevel=1,
            )
        return tagger.loss_and_gradient(self.model, scores, sentences.lengths, *targets)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
        lexicon: str | None = None,
    ) -> None:
        """Start a fresh model. `lexicon` is a built lexicon's path; the default is the released."""
        validate_get_examples(get_examples, "CompoundNouns.initialize")
        self._use_lexicon(Lexicon.from_disk(lexicon) if lexicon else released.lexicon())
        references, sentences = self._read_gold(get_examples())
        found = {span.label_ for doc in references for span in doc.spans[self.spans_key]}
        self.cfg["is_initialized"] = False
        for label in labels or sorted(found):
            self.add_label(label)
        try:
            if not found and (references or not self.labels):
                raise ValueError(f"no Doc has spans under the key {self.spans_key!r}")
            align_gold(references, sentences, self.spans_key, self.labels)
        except ValueError as error:
            source = nlp.config["paths"].get("train") if nlp else None
            raise ValueError(f"{source or 'Training data'}: {error}.") from None
        tagger.set_label_count(self.model, len(self.labels))
        self.model.initialize(X=sentences)
        self.cfg["is_initialized"] = True

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return self.scorer(examples, spans_key=self.spans_key) if self.scorer else {}

    def _use_lexicon(self, lexicon: Lexicon) -> None:
        self._reader = SentenceReader(lexicon)
        self._user_lists = UserLists(*self._entries, lexicon)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        lexicon = self._reader.lexicon.to_bytes()
        return srsly.msgpack_dumps({"pipe": super().to_bytes(exclude=exclude), "lexicon": lexicon})

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "CompoundNouns":
        stored = srsly.msgpack_loads(bytes_data)
        self._use_lexicon(Lexicon.from_bytes(stored["lexicon"]))
        return super().from_bytes(stored["pipe"], exclude=exclude)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        super().to_disk(path, exclude=exclude)
        Path(path, "lexicon").write_bytes(self._reader.lexicon.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "CompoundNouns":
        self._use_lexicon(Lexicon.from_disk(Path(path, "lexicon")))
        return super().from_disk(path, exclude=exclude)


@cache
def _use_one_thread_after_fork() -> None:
    """A forked child hangs in torch's thread pool once its parent has used it."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=partial(torch.set_num_threads, 1))


@Language.factory(
    "compound_nouns",
    assigns=["doc.spans"],
    default_config={
        "model": Config().from_str(DEFAULT_MODEL)["model"],
        "spans_key": SPANS_KEY,
        "threshold": 0.0,
        "always": [],
        "never": [],
        "caseless_rate": 0.25,
        "scorer": {"@scorers": "id_compound_nouns.scorer.v1"},
    },
    default_score_weights={"compounds_f": 1.0, "compounds_p": 0.0, "compounds_r": 0.0},
)
def make_compound_nouns(
    nlp: Language,
    name: str,
    model: Model,
    spans_key: str,
    threshold: float,
    always: list[str],
    never: list[str],
    caseless_rate: float,
    scorer: Callable | None,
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
    )
