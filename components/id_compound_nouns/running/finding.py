"""Any pipeline's compounds as character offsets: in order, apart, each with its own confidence."""

from collections.abc import Iterator, Sequence

from spacy.language import Language
from spacy.util import filter_spans

from .. import released
from ..pipeline.compound import Found
from ..pipeline.pipe import SPANS_KEY, CompoundNouns
from ..words.layout import mend
from ..words.lexicon import Lexicon
from ..words.patterns import find_words


def pipe_of(nlp: Language) -> CompoundNouns | None:
    return next((pipe for _, pipe in nlp.pipeline if isinstance(pipe, CompoundNouns)), None)


def lexicon_of(nlp: Language) -> Lexicon:
    """A pipeline that marks compounds by other means, as by a ruler, has none of its own."""
    pipe = pipe_of(nlp)
    return pipe.lexicon if pipe else released.lexicon()


def spans_key_of(nlp: Language) -> str:
    pipe = pipe_of(nlp)
    return pipe.spans_key if pipe else SPANS_KEY


def check_scope(nlp: Language, scope: str | None) -> None:
    if scope and (pipe := pipe_of(nlp)):
        pipe.check_scope(scope)
    elif scope:
        raise ValueError(f"this pipeline has no scopes, since it has only {nlp.pipe_names}")


def find_in_texts(nlp: Language, texts: Sequence[str], scope: str | None = None) -> Iterator[Found]:
    match nlp.pipeline:
        case [(_, CompoundNouns() as pipe)]:
            return pipe.find_offsets(texts, scope)
    return _from_docs(nlp, texts, scope)


def _from_docs(nlp: Language, texts: Sequence[str], scope: str | None) -> Iterator[Found]:
    pipe, key, lexicon = pipe_of(nlp), spans_key_of(nlp), lexicon_of(nlp)
    after_ours = [component for _, component in nlp.pipeline].index(pipe) + 1 if pipe else 0
    ours = {nlp.pipe_names[after_ours - 1]: {"scope": scope}} if pipe else {}
    docs = list(nlp.pipe(texts, disable=nlp.pipe_names[after_ours:], component_cfg=ours))
    # Scores are kept by position, so a later component that adds a span loses or shifts them.
    confidences = [
        {
            (span.start_char, span.end_char): float(score)
            for span, score in zip(doc.spans[key], doc.spans[key].attrs["scores"], strict=True)
        }
        if pipe
        else {}
        for doc in docs
    ]
    finished = nlp.pipe(docs, disable=nlp.pipe_names[:after_ours])
    for text, doc, scores in zip(texts, finished, confidences, strict=True):
        if key not in doc.spans:
            raise ValueError(f"this pipeline does not mark compounds: it has {nlp.pipe_names}")
        spans = [
            (s.start_char, s.end_char, s.label_, scores.get((s.start_char, s.end_char)))
            for s in filter_spans(doc.spans[key])
        ]
        yield Found(find_words(mend(text, lexicon))[0], spans)
