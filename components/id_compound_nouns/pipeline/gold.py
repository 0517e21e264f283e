"""Turn annotated Docs into lessons for the network: tags and a part of speech for each word."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IDX, POS
from spacy.parts_of_speech import IDS
from spacy.tokens import Doc, Span

from ..models.pytorch.tagger import HEADS, NO_POS, NO_TAG
from ..words.features import SHAPE, Shape
from ..words.sentences import Bools, Ints, SentenceReader, Sentences

# The order is that of the network's outputs.
UPOS = (
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM",
    "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X",
)  # fmt: skip
_POS_INDEX = np.full(max(IDS.values()) + 1, NO_POS)
_POS_INDEX[[int(IDS[name]) for name in UPOS]] = range(len(UPOS))

# In `user_data` of a model-labelled Doc: the teacher's output, with a row for each token.
TEACHER_SCORES = "compound_nouns_teacher_scores"
UNLEARNABLE = "Spans of one word, or across a sentence end, cannot be learnt and are left out:"


def span_keys(spans_key: str, scope: str) -> list[str]:
    """Where a training Doc has the spans of each head. The pipe's own scope has the bare key."""
    own = "common" if scope == "common" else "wide"
    return [spans_key if head == own else f"{spans_key}_{head}" for head in HEADS]


def labels_in(docs: Iterable[Doc], keys: Sequence[str]) -> list[str]:
    return sorted({span.label_ for doc in docs for key in keys for span in doc.spans.get(key, ())})


@dataclass
class Lesson:
    sentences: Sentences
    tags: Ints  # (words, heads); NO_TAG where a Doc has no spans for that head
    pos: Ints
    teacher: NDArray[np.float16]  # (words, outputs); NaN where people annotated
    unlearnable: list[Span]

    def select(self, sentences: Sequence[range]) -> "Lesson":
        """Copy some sentences, each given by the range of its words."""
        words = np.concatenate([np.arange(s.start, s.stop) for s in sentences])
        chosen = self.sentences.select(words, np.array(list(map(len, sentences))))
        return Lesson(chosen, self.tags[words], self.pos[words], self.teacher[words], [])

    def any_in_sentence(self, of_words: Bools) -> Bools:
        read = self.sentences
        return np.logical_or.reduceat(of_words, read.first_words).repeat(read.lengths)

    def forget_titles(self, chosen: Bools) -> None:
        """For words that are about to lose their capitals: a title is then a common compound."""
        (common, wide), shapes = self.tags.T, self.sentences.features[:, SHAPE]
        wide_only = chosen & (common != NO_TAG) & (wide > 0) & (common != wide)
        has_title = self.any_in_sentence(wide_only & (shapes == Shape.TITLE))
        has_code = self.any_in_sentence(wide_only & (shapes > Shape.TITLE))
        common[has_title] = wide[has_title]
        common[has_title & has_code] = NO_TAG  # neither head's spans are right for it
        self.teacher[has_title] = np.nan

    def hide_case(self, sentences: Bools) -> None:
        self.forget_titles(sentences.repeat(self.sentences.lengths))
        self.sentences.hide_case(sentences)


def lesson_from(
    docs: Sequence[Doc], reader: SentenceReader, keys: Sequence[str], labels: Sequence[str]
) -> Lesson:
    """Align by characters. A span that ends inside a written word takes the whole word."""
    sentences = reader.read_texts([doc.text for doc in docs])
    count = len(sentences.words)
    taught = [doc.user_data[TEACHER_SCORES] for doc in docs if TEACHER_SCORES in doc.user_data]
    teacher = np.full((count, taught[0].shape[1] if taught else 1), np.nan, dtype=np.float16)
    tags = np.full((count, len(HEADS)), NO_TAG)
    lesson = Lesson(sentences, tags, np.full(count, NO_POS), teacher, [])
    sentence_of = np.repeat(np.arange(len(sentences.lengths)), sentences.lengths)
    for doc, (first, stop) in zip(docs, pairwise(sentences.text_starts), strict=True):
        if first == stop:
            continue
        offsets = sentences.offsets[first:stop]
        token_starts, token_pos = doc.to_array([IDX, POS]).astype(np.int64).T
        tokens = token_starts.searchsorted(offsets[:, 0], "right") - 1
        lesson.pos[first:stop] = _POS_INDEX[token_pos[tokens]]
        if TEACHER_SCORES in doc.user_data:
            teacher[first:stop] = doc.user_data[TEACHER_SCORES][tokens]
        for head, key in enumerate(keys):
            if key in doc.spans:
                tags[first:stop, head], left_out = _tags(
                    doc.spans[key], offsets, sentence_of[first:stop], labels
                )
                lesson.unlearnable += left_out
    return lesson


def _tags(
    spans: Iterable[Span], offsets: Ints, sentence_of: Ints, labels: Sequence[str]
) -> tuple[Ints, list[Span]]:
    tags, left_out = np.zeros(len(offsets), dtype=np.int64), []
    starts, ends = offsets.T.copy()
    previous, previous_end = None, 0
    for span in sorted(spans, key=lambda span: (span.start, span.end)):
        start, end = ends.searchsorted(span.start_char, "right"), starts.searchsorted(span.end_char)
        if start < previous_end:
            raise ValueError(f"the spans {str(previous)!r} and {quote(span)} overlap")
        if span.label_ not in labels:
            raise ValueError(
                f"the span {quote(span)} has the label {span.label_!r}, and this model "
                f"has {', '.join(labels)}"
            )
        previous, previous_end = span, int(end)
        if end - start < 2 or sentence_of[start] != sentence_of[end - 1]:
            left_out.append(span)
        else:
            tags[start] = 2 * labels.index(span.label_) + 1
            tags[start + 1 : end] = tags[start] + 1
    return tags, left_out


def quote(span: Span) -> str:
    context = span.doc[max(span.start - 5, 0) : span.end + 5]
    return f"{span.text!r} (in {context.text!r})"
