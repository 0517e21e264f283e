"""Vary training text in the ways that users' text differs from the treebanks'."""

from random import Random

import numpy as np
from spacy.tokens import Doc, Span

from id_compound_nouns.models.pytorch.tagger import NO_TAG
from id_compound_nouns.pipeline.gold import TEACHER_SCORES, Lesson, span_keys
from id_compound_nouns.words.features import SHAPE, Shape
from scripts.common import SPANS_KEY

_LOWERED, _CAPITALISED = 0.15, 0.08  # shares of sentences
_FRONTING = {"ADP", "SCONJ"}
_CODE_SHAPES = ("A", "A", "AA", "AAA", "AAA", "AAAA", "A9", "A99", "AA9", "AAA9", "A9A9", "AAAA-99")
_CODE_CHARACTERS = {"A": "ABCDEFGHKMNPRSTUVX", "9": "123456789"}


def vary_capitals(lesson: Lesson) -> None:
    """Some write menteri keuangan among names, and laws write Rumah Sakit among common words."""
    lengths, shapes = lesson.sentences.lengths, lesson.sentences.features[:, SHAPE]
    common, wide = lesson.tags.T
    draws = np.random.random(len(lengths)).repeat(lengths)
    lowered = draws < _LOWERED
    lesson.forget_titles(lowered)
    is_title = (wide > 0) & (shapes == Shape.TITLE)
    is_title[lesson.sentences.first_words] = False  # a sentence keeps its first capital
    shapes[lowered & is_title] = Shape.LOWER
    raised = (draws > 1 - _CAPITALISED) & (wide > 0) & (shapes == Shape.LOWER)
    shapes[raised] = Shape.TITLE
    changed = lesson.any_in_sentence(raised)
    common[changed] = 0
    common[changed & lesson.any_in_sentence((wide > 0) & (shapes > Shape.TITLE))] = NO_TAG
    lesson.teacher[changed] = np.nan


def without_fronting_commas(doc: Doc) -> Doc | None:
    """Drop the comma of "Di rumah sakit, dokter ...", as writers do. None if there is none."""
    commas, is_fronted, is_first = set(), False, True
    for token in doc[:-1]:
        if is_first:
            is_fronted = token.pos_ in _FRONTING
        elif is_fronted and token.text == ",":
            if token.nbor().pos_ == "NOUN" and token.nbor(-1).pos_ in ("NOUN", "ADJ", "VERB"):
                commas.add(token.i)
            is_fronted = False
        is_first = token.is_space
    if not commas:
        return None
    kept = [token for token in doc if token.i not in commas]
    index = {token.i: new for new, token in enumerate(kept)}
    spaces = [bool(token.whitespace_) or token.i + 1 in commas for token in kept]
    varied = Doc(doc.vocab, [t.text for t in kept], spaces, pos=[t.pos_ for t in kept])
    for key, spans in doc.spans.items():
        varied.spans[key] = [
            Span(varied, index[span.start], index[span.end - 1] + 1, span.label_)
            for span in spans
            if span.start in index and span.end - 1 in index
        ]
    if TEACHER_SCORES in doc.user_data:
        varied.user_data[TEACHER_SCORES] = doc.user_data[TEACHER_SCORES][list(index)]
    return varied


def with_code(doc: Doc, rng: Random) -> Doc | None:
    """End one span in a made-up letter, acronym or code, of which the treebanks have few."""
    common, wide = span_keys(SPANS_KEY, "common")
    spans = [s for s in doc.spans[wide] if s[-1].pos_ == "NOUN" and s[-1].is_lower]
    if not spans:
        return None
    last = rng.choice(spans).end - 1
    shape = rng.choice(_CODE_SHAPES)
    code = "".join(rng.choice(_CODE_CHARACTERS.get(kind, kind)) for kind in shape)
    words = [code if token.i == last else token.text for token in doc]
    pos = ["PROPN" if token.i == last else token.pos_ for token in doc]
    varied = Doc(doc.vocab, words, [bool(token.whitespace_) for token in doc], pos=pos)
    varied.spans[wide] = [Span(varied, s.start, s.end, s.label_) for s in doc.spans[wide]]
    cut = (
        (s.start, last if last in range(s.start, s.end) else s.end, s.label_)
        for s in doc.spans[common]
    )
    varied.spans[common] = [Span(varied, *span) for span in cut if span[1] - span[0] > 1]
    return varied
