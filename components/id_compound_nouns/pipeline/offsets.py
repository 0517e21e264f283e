"""A pipeline's results as words and character offsets, for callers that keep no Doc."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from spacy.language import Language

from .. import released
from ..words.patterns import find_words
from ..words.spelling import with_visible_gaps
from .component import SPANS_KEY, CompoundNouns

TextSpan = tuple[int, int, str, float | None]  # start, end, label, confidence
Found = tuple[list[str], list[TextSpan]]  # a text's words, and its compounds


def find_in_texts(nlp: Language, texts: Sequence[str]) -> Iterator[Found]:
    match nlp.pipeline:
        case [(_, CompoundNouns() as pipe)]:
            return _from_pipe(pipe, texts)
    return _from_docs(nlp, texts)


def _from_pipe(pipe: CompoundNouns, texts: Sequence[str]) -> Iterator[Found]:
    """The pipe reads the text itself, so with no other component, Docs would only take time."""
    sentences, predictions = pipe._predict_texts(texts)
    edges = np.array([span[:2] for span in predictions], dtype=np.int64).reshape(-1, 2)
    starts, ends = sentences.offsets[edges[:, 0], 0], sentences.offsets[edges[:, 1] - 1, 1]
    labels = pipe.labels
    spans: list[TextSpan] = [
        (start, end, labels[span.label], span.confidence)
        for start, end, span in zip(starts.tolist(), ends.tolist(), predictions, strict=True)
    ]
    word_bounds = pairwise(sentences.text_starts.tolist())
    span_bounds = pairwise(edges[:, 0].searchsorted(sentences.text_starts).tolist())
    for of_words, of_spans in zip(word_bounds, span_bounds, strict=True):
        yield sentences.words[slice(*of_words)], spans[slice(*of_spans)]


def _from_docs(nlp: Language, texts: Sequence[str]) -> Iterator[Found]:
    keys = [pipe.spans_key for _, pipe in nlp.pipeline if isinstance(pipe, CompoundNouns)]
    key = keys[0] if keys else SPANS_KEY
    for text, doc in zip(texts, nlp.pipe(texts), strict=True):
        if key not in doc.spans:
            raise ValueError(f"this pipeline does not mark compounds: it has {nlp.pipe_names}")
        group = doc.spans[key]
        # A later component may have added spans, which have no score.
        scores = iter(map(float, group.attrs.get("scores", ())))
        spans = [(s.start_char, s.end_char, s.label_, next(scores, None)) for s in group]
        yield find_words(with_visible_gaps(text, released.lexicon()))[0], spans
