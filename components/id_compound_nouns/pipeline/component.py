"""The `compound_nouns` pipe."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import srsly
import torch
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Config, Model, Optimizer, to_numpy
from thinc.types import Floats2d

from .. import released
from ..models import tagger
from ..words.lexicon import Lexicon
from ..words.sentences import SentenceReader, Sentences
from .compound import Found
from .gold import UNLEARNABLE, align_gold, quote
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
        self._idle_updates = 0
        self._use_lexicon(Lexicon())
        _use_one_thread_after_fork()

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg["labels"])

    @property
    def lexicon(self) -> Lexicon:
        return self._reader.lexicon

    @property
    def label_data(self) -> list[str]:
        return list(self.labels)

    def add_label(self, label: str) -> int:
        if label in self.labels:
            return 0
        if self.cfg.get("is_initialized"):
            tagger.add_label(self.model)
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

    def find_offsets(self, texts: Sequence[str]) -> Iterator[Found]:
        """Yield each text's words, and its spans as (start, end, label, confidence).

        The pipe reads text and not tokens, so this gives what Docs would, without their cost.
        """
        sentences, predictions = self._predict(self._reader.read_texts(texts))
        spans, bounds = self._in_characters(sentences, predictions)
        of_words = pairwise(sentences.text_starts.tolist())
        for words, of_spans in zip(of_words, bounds, strict=True):
            yield Found(sentences.words[slice(*words)], spans[slice(*of_spans)])

    def _in_characters(
        self, sentences: Sentences, predictions: list[Prediction]
    ) -> tuple[list[Any], Iterable[tuple[int, int]]]:
        """Return the spans of a batch by their offsets, and which of them each text has."""
        firsts, stops = np.array([span[:2] for span in predictions], np.int64).reshape(-1, 2).T
        starts, ends = sentences.offsets[firsts, 0], sentences.offsets[stops - 1, 1]
        labels = self.labels
        spans = [
            (start, end, labels[span.label], span.confidence)
            for start, end, span in zip(starts.tolist(), ends.tolist(), predictions, strict=True)
        ]
        return spans, pairwise(firsts.searchsorted(sentences.text_starts).tolist())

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
        found, bounds = self._in_characters(*scores)
        for doc, (first, stop) in zip(docs, bounds, strict=False):
            spans, confidences = [], []
            for start, end, label, confidence in found[first:stop]:
                span = doc.char_span(start, end, label)
                if span is not None:  # None if another tokenizer left an edge inside a token
                    spans.append(span)
                    confidences.append(confidence)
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
        for label in self._labels_in(references):
            self.add_label(label)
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
        self._idle_updates = 0 if sgd.learn_rate else self._idle_updates + 1
        if self._idle_updates == 2:  # a warm-up has one such step
            warnings.warn(
                "The learning rate stays at 0, so nothing is learnt. Call "
                "optimizer.step_schedules() after each update, or pass sgd=thinc.api.Adam(0.001).",
                stacklevel=1,
            )
        tagger.finish_update(self.model, sgd)

    def unlearnable(self, references: Sequence[Doc]) -> list[Span]:
        """Return the spans that training would leave out. Overlapping ones raise an error."""
        sentences = self._reader.read_texts([doc.text for doc in references])
        labels = self._labels_in(references)
        return align_gold(references, sentences, self.spans_key, labels).unlearnable

    def _labels_in(self, references: Iterable[Doc]) -> list[str]:
        return sorted({span.label_ for doc in references for span in doc.spans[self.spans_key]})

    def get_loss(self, examples: Iterable[Example], scores: Floats2d) -> tuple[float, Floats2d]:
        return self._loss(*self._read_gold(examples), scores)

    def _annotated(self, examples: Iterable[Example]) -> list[Doc]:
        return [eg.reference for eg in examples if self.spans_key in eg.reference.spans]

    def _read_gold(self, examples: Iterable[Example]) -> tuple[list[Doc], Sentences]:
        docs = self._annotated(examples)
        return docs, self._reader.read_texts([doc.text for doc in docs])

    def _loss(
        self, references: list[Doc], sentences: Sentences, scores: Floats2d
    ) -> tuple[float, Floats2d]:
        *targets, unlearnable = align_gold(references, sentences, self.spans_key, self.labels)
        if unlearnable:
            warnings.warn(f"{UNLEARNABLE} {', '.join(map(quote, unlearnable))}", stacklevel=1)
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
        # Nothing changes before the data has passed, so that a failure leaves the pipe as it was.
        known_words = Lexicon.from_disk(lexicon) if lexicon else released.lexicon()
        references = self._annotated(get_examples())
        sentences = SentenceReader(known_words).read_texts([doc.text for doc in references])
        found = self._labels_in(references)
        all_labels = list(dict.fromkeys([*self.labels, *(labels or found)]))
        try:
            if not found and (references or not all_labels):
                raise ValueError(f"no Doc has spans under the key {self.spans_key!r}")
            align_gold(references, sentences, self.spans_key, all_labels)
        except ValueError as error:
            source = nlp.config["paths"].get("train") if nlp else None
            raise ValueError(f"{source or 'Training data'}: {error}.") from None
        self._use_lexicon(known_words)
        self.cfg["is_initialized"] = False
        for label in all_labels:
            self.add_label(label)
        tagger.set_label_count(self.model, len(self.labels))
        self.model.initialize(X=sentences)
        self.cfg["is_initialized"] = True

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return self.scorer(examples, spans_key=self.spans_key) if self.scorer else {}

    def _use_lexicon(self, lexicon: Lexicon) -> None:
        self._user_lists = UserLists(*self._entries, lexicon)
        self._reader = SentenceReader(lexicon)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        lexicon = self.lexicon.to_bytes()
        return srsly.msgpack_dumps({"pipe": super().to_bytes(exclude=exclude), "lexicon": lexicon})

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "CompoundNouns":
        stored = srsly.msgpack_loads(bytes_data)
        self._use_lexicon(Lexicon.from_bytes(stored["lexicon"]))
        return super().from_bytes(stored["pipe"], exclude=exclude)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        super().to_disk(path, exclude=exclude)
        Path(path, "lexicon").write_bytes(self.lexicon.to_bytes())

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
