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
from thinc.api import Optimizer, to_numpy
from thinc.types import Floats2d

from .. import released
from ..models import tagger
from ..models.pytorch.tagger import HEADS
from ..words.lexicon import Lexicon
from ..words.sentences import SentenceReader, Sentences
from . import set_scope
from .compound import Found
from .extensions import register_analysis
from .gold import UNLEARNABLE, Lesson, labels_in, lesson_from, quote, span_keys
from .scorer import score_compounds
from .user_lists import UserLists

SPANS_KEY = "compound_noun"
SCOPES = (*HEADS, "set")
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
        threshold: float | None = None,
        always: Sequence[str] = (),
        never: Sequence[str] = (),
        caseless_rate: float = 0.25,
        scorer: Callable[..., dict[str, Any]] | None = score_compounds,
        scope: str = "common",
    ) -> None:
        if not 0 <= (threshold or 0) <= 1:
            raise ValueError(f"`threshold` must be from 0 to 1, not {threshold}.")
        self.vocab = vocab
        self.model = model
        self.name = name
        self.scorer = scorer
        # Settings stay out of `cfg`, which is loaded over what `spacy.load(config=...)` gave.
        self.cfg: dict[str, Any] = {"labels": []}
        self.spans_key = spans_key
        self.check_scope(scope)
        self.scope = scope
        self.threshold = threshold
        self.caseless_rate = caseless_rate
        self._entries = (list(always), list(never))
        self._idle_updates = 0
        self._use_lexicon(Lexicon())
        _use_one_thread_after_fork()
        register_analysis()

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg["labels"])

    @property
    def scopes(self) -> tuple[str, ...]:
        """Those that it was trained for."""
        heads = self.cfg.get("heads", ["common"])
        return (*heads, "set") if "wide" in heads else tuple(heads)

    def check_scope(self, scope: str) -> None:
        if scope not in SCOPES:
            raise ValueError(f"`scope` must be one of {', '.join(SCOPES)}, not {scope!r}.")
        if self.cfg.get("is_initialized") and scope not in self.scopes:
            raise ValueError(
                f"This pipeline lacks the scope {scope!r}: it was trained only for "
                f"{', '.join(self.scopes)}. To get every scope, train from id_compound_nouns 0.3."
            )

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

    def pipe(
        self, stream: Iterable[Doc], *, batch_size: int = 1000, scope: str | None = None
    ) -> Iterator[Doc]:
        for docs in _batches(stream, batch_size):
            try:
                self.set_annotations(docs, self.predict(docs, scope))
                yield from docs
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)

    def predict(
        self, docs: Iterable[Doc], scope: str | None = None
    ) -> tuple[Sentences, list[Prediction]]:
        return self._predict(self._reader.read(list(docs)), scope or self.scope)

    def find_offsets(self, texts: Sequence[str], scope: str | None = None) -> Iterator[Found]:
        """Yield each text's words, and its spans as (start, end, label, confidence).

        The pipe reads text and not tokens, so this gives what Docs would, without their cost.
        """
        sentences, predictions = self._predict(self._reader.read_texts(texts), scope or self.scope)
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

    def _predict(self, sentences: Sentences, scope: str) -> tuple[Sentences, list[Prediction]]:
        if not self.cfg.get("is_initialized"):
            raise KeyError(f"{self.name!r} has no weights: call nlp.initialize(), or source it.")
        self.check_scope(scope)
        if not sentences.words:
            return sentences, []
        head = "wide" if scope == "set" else scope
        scores = tagger.emissions(self.model, self.model.predict(sentences), head)
        spans = tagger.best_spans(self.model, scores, sentences.lengths)
        if scope == "set":
            threshold = set_scope.THRESHOLD if self.threshold is None else self.threshold
            nodes = set_scope.set_expressions(sentences, *spans[:2], threshold, released.evidence())
            predictions = _labelled([node[:3] for node in nodes], scores)
        else:
            predictions = list(map(Prediction, *(column.tolist() for column in spans)))
            if self.threshold:
                predictions = [span for span in predictions if span.confidence >= self.threshold]
        if any(self._entries):
            predictions = self._apply_user_lists(predictions, sentences, scores)
        return sentences, predictions

    def _apply_user_lists(
        self, predictions: list[Prediction], sentences: Sentences, scores: Floats2d
    ) -> list[Prediction]:
        merged = _labelled([(*ends, 1.0) for ends in self._user_lists.required(sentences)], scores)
        taken = np.zeros(len(sentences.words), dtype=bool)
        for span in merged:
            taken[span.start : span.end] = True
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
                span = doc.char_span(start, end, label) or _over_marks(doc, start, end, label)
                if span is not None:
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
        if self.scope not in HEADS:
            raise ValueError("Set expressions are looked up, not learnt: train with another scope.")
        examples = list(examples)
        validate_examples(examples, "CompoundNouns.update")
        references = self._annotated(examples)
        if len(references) < len(examples):
            warnings.warn(
                f"Docs without spans[{self.spans_key!r}] count as not annotated, and are skipped. "
                "Give a Doc with no compounds an empty group.",
                stacklevel=1,
            )
        for label in labels_in(references, self._keys):
            self.add_label(label)
        lesson = self.lesson(references)
        if lesson.unlearnable:
            quoted = ", ".join(dict.fromkeys(map(quote, lesson.unlearnable)))
            warnings.warn(f"{UNLEARNABLE} {quoted}", stacklevel=1)
        if lesson.sentences.words:
            losses[self.name] += self.learn(lesson, drop)
            if sgd:
                self.finish_update(sgd)
        return losses

    def lesson(self, references: Sequence[Doc]) -> Lesson:
        """Read annotated Docs once, for a loop that would not pay for that at each step."""
        return lesson_from(references, self._reader, self._keys, self.labels)

    def learn(self, lesson: Lesson, drop: float) -> float:
        """Add to the gradient, and return the loss. The lesson is changed."""
        lesson.hide_case(np.random.random(len(lesson.sentences.lengths)) < self.caseless_rate)
        tagger.set_dropout(self.model, drop)
        scores, backprop = self.model.begin_update(lesson.sentences)
        loss, d_scores = self._loss(lesson, scores)
        backprop(d_scores)
        return loss

    def finish_update(self, sgd: Optimizer) -> None:
        self._idle_updates = 0 if sgd.learn_rate else self._idle_updates + 1
        if self._idle_updates == 2:  # a warm-up has one such step
            warnings.warn(
                "The learning rate stays at 0, so nothing is learnt. Call "
                "optimizer.step_schedules() after each update, or pass sgd=thinc.api.Adam(0.001).",
                stacklevel=1,
            )
        tagger.finish_update(self.model, sgd)

    def get_loss(self, examples: Iterable[Example], scores: Floats2d) -> tuple[float, Floats2d]:
        return self._loss(self.lesson(self._annotated(examples)), scores)

    @property
    def _keys(self) -> list[str]:
        return span_keys(self.spans_key, self.scope)[: tagger.head_count(self.model)]

    def _annotated(self, examples: Iterable[Example]) -> list[Doc]:
        return [eg.reference for eg in examples if self.spans_key in eg.reference.spans]

    def _loss(self, lesson: Lesson, scores: Floats2d) -> tuple[float, Floats2d]:
        targets = lesson.sentences.lengths, lesson.tags, lesson.pos, lesson.teacher
        return tagger.loss_and_gradient(self.model, scores, *targets)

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
        if self.spans_key not in self._keys:
            raise ValueError(
                f"The scope {self.scope!r} needs the model id_compound_nouns.Tagger.v2."
            )
        found = labels_in(references, self._keys)
        all_labels = list(dict.fromkeys([*self.labels, *(labels or found)]))
        try:
            if not found and (references or not all_labels):
                raise ValueError(f"no Doc has spans under the key {self.spans_key!r}")
            lesson = lesson_from(references, SentenceReader(known_words), self._keys, all_labels)
        except ValueError as error:
            source = nlp.config["paths"].get("train") if nlp else None
            raise ValueError(f"{source or 'Training data'}: {error}.") from None
        self._use_lexicon(known_words)
        self.cfg["is_initialized"] = False
        for label in all_labels:
            self.add_label(label)
        tagger.set_label_count(self.model, len(self.labels))
        self.model.initialize(X=lesson.sentences)
        self.cfg["heads"] = [
            head
            for head, key in zip(HEADS, self._keys, strict=False)
            if key == self.spans_key or any(key in doc.spans for doc in references)
        ]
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
        self.cfg.pop("heads", None)
        super().from_bytes(stored["pipe"], exclude=exclude)
        self.check_scope(self.scope)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        super().to_disk(path, exclude=exclude)
        Path(path, "lexicon").write_bytes(self.lexicon.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "CompoundNouns":
        self._use_lexicon(Lexicon.from_disk(Path(path, "lexicon")))
        self.cfg.pop("heads", None)
        super().from_disk(path, exclude=exclude)
        self.check_scope(self.scope)
        return self


def _labelled(spans: Sequence[tuple[int, int, float]], scores: Floats2d) -> list[Prediction]:
    """Give spans that the network did not choose the label that it finds likeliest."""
    emissions, starts = to_numpy(scores), np.array([span[0] for span in spans], dtype=np.int64)
    labels = (emissions[starts, 1::2] + emissions[starts + 1, 2::2]).argmax(1).tolist()
    return [
        Prediction(start, end, label, confidence)
        for (start, end, confidence), label in zip(spans, labels, strict=True)
    ]


def _batches(docs: Iterable[Doc], size: int) -> Iterator[list[Doc]]:
    batch: list[Doc] = []
    tokens = 0
    for doc in docs:
        batch.append(doc)
        tokens += len(doc)
        if len(batch) >= size or tokens >= _BATCH_TOKENS:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch


def _over_marks(doc: Doc, start: int, end: int, label: str) -> Span | None:
    """Where another tokenizer left an edge inside a token, take in a footnote mark but no word."""
    span = doc.char_span(start, end, label, alignment_mode="expand")
    if span is None:
        return None
    gained = span.text[: start - span.start_char] + span.text[end - span.start_char :]
    return None if any(map(str.isalpha, gained)) else span


@cache
def _use_one_thread_after_fork() -> None:
    """A forked child hangs in torch's thread pool once its parent has used it."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=partial(torch.set_num_threads, 1))
