"""Turn annotated Docs into a tag and a part of speech for each written word."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IDX, POS
from spacy.parts_of_speech import IDS
from spacy.tokens import Doc, Span

from ..models.pytorch.tagger import NO_POS
from ..words.sentences import Ints, Sentences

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


class Gold(NamedTuple):
    tags: Ints
    pos: Ints
    teacher: NDArray[np.float32]  # (words, tags + POS_COUNT); NaN where people annotated
    unlearnable: list[Span]  # of one word, or across a sentence end


def align_gold(
    references: Sequence[Doc], sentences: Sentences, spans_key: str, labels: Sequence[str]
) -> Gold:
    """Align by characters. A span that ends inside a written word takes the whole word."""
    word_count = len(sentences.words)
    teacher = np.full((word_count, 2 * len(labels) + 1 + len(UPOS)), np.nan, dtype=np.float32)
    gold = Gold(np.zeros(word_count, dtype=np.int64), np.full(word_count, NO_POS), teacher, [])
    sentence_of = np.repeat(np.arange(len(sentences.lengths)), sentences.lengths)
    for doc, (first, stop) in zip(references, pairwise(sentences.text_starts), strict=True):
        if first == stop:
            continue
        starts, ends = sentences.offsets[first:stop].T
        token_starts, token_pos = doc.to_array([IDX, POS]).astype(np.int64).T
        tokens = token_starts.searchsorted(starts, "right") - 1
        if TEACHER_SCORES in doc.user_data:
            teacher[first:stop] = doc.user_data[TEACHER_SCORES][tokens]
        else:
            gold.pos[first:stop] = _POS_INDEX[token_pos[tokens]]
        previous, previous_end = None, first
        for span in sorted(doc.spans[spans_key], key=lambda span: (span.start, span.end)):
            start = first + ends.searchsorted(span.start_char, "right")
            end = first + starts.searchsorted(span.end_char)
            if start < previous_end:
                raise ValueError(f"the spans {str(previous)!r} and {quote(span)} overlap")
            if span.label_ not in labels:
                raise ValueError(
                    f"the span {quote(span)} has the label {span.label_!r}, and this model "
                    f"has {', '.join(labels)}"
                )
            previous, previous_end = span, end
            if end - start < 2 or sentence_of[start] != sentence_of[end - 1]:
                gold.unlearnable.append(span)
            else:
                gold.tags[start] = 2 * labels.index(span.label_) + 1
                gold.tags[start + 1 : end] = gold.tags[start] + 1
    return gold


def quote(span: Span) -> str:
    context = span.doc[max(span.start - 5, 0) : span.end + 5]
    return f"{span.text!r} (in {context.text!r})"
