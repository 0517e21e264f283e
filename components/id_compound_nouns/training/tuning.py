"""Go on from a trained pipeline with a user's corrections, without forgetting what it knew."""

import random
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from itertools import islice, pairwise

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import fix_random_seed, registry
from thinc.api import Config

from ..models.pytorch.tagger import HEADS
from ..pipeline.gold import labels_in, lesson_from, span_keys
from ..pipeline.pipe import CompoundNouns
from ..pipeline.scorer import SpanScores, char_spans
from ..running.finding import pipe_of
from ..words.sentences import SentenceReader

# With fewer sentences that have a span, none could be spared to score on.
FEWEST_SENTENCES = 5
_HELD_OUT_SHARE = 0.15
_MOST_HELD_OUT = 500
# Sentences in each step.
_CORRECTED = 12
_REHEARSED = 36


def training_config() -> Config:
    return Config().from_str(_packaged("tuning.cfg"), interpolate=False)


def _packaged(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def trainable_pipe(nlp: Language) -> CompoundNouns:
    if pipe := pipe_of(nlp):
        return pipe
    raise ValueError(f"this pipeline has no compound_nouns to train: it has {nlp.pipe_names}")


def as_sentences(nlp: Language, docs: Iterable[Doc]) -> list[Doc]:
    """Cut Docs into their distinct sentences, since a corrected record may be a whole law."""
    pipe = trainable_pipe(nlp)
    reader = SentenceReader(pipe.lexicon)
    sentences = {}
    for doc in docs:
        text, spans = doc.text, char_spans(doc, pipe.spans_key)
        read = reader.read_texts([text])
        starts = read.offsets[read.first_words, 0].tolist()[1:]
        cuts = [cut for cut in starts if not any(start < cut < end for start, end, _ in spans)]
        for first, last in pairwise([0, *cuts, len(text)]):
            sentence = nlp.tokenizer(text[first:last].rstrip())
            sentence.spans[pipe.spans_key] = [
                span
                for start, end, label in spans
                if first <= start < last
                and (
                    span := sentence.char_span(
                        start - first, end - first, label, alignment_mode="expand"
                    )
                )
            ]
            sentences[sentence.text] = sentence
    return list(sentences.values())


def hold_out(sentences: Sequence[Doc], spans_key: str) -> tuple[list[Doc], list[Doc]]:
    """Return sentences to train on and to score on. Both get their share of those with spans."""
    shuffled = random.Random(0).sample(sentences, len(sentences))
    marked = [doc for doc in shuffled if len(doc.spans[spans_key])]
    if len(marked) < FEWEST_SENTENCES:
        raise ValueError(
            f"too few to hold any out: {len(marked)} different sentences have spans. Correct at "
            f"least {FEWEST_SENTENCES}, or name other sentences to score on with --dev"
        )
    share = min(_HELD_OUT_SHARE, _MOST_HELD_OUT / len(sentences))
    training, held_out = [], []
    for group in (marked, [doc for doc in shuffled if not len(doc.spans[spans_key])]):
        count = round(share * len(group))
        held_out += group[:count]
        training += group[count:]
    return training, held_out


def score(nlp: Language, sentences: Sequence[Doc]) -> SpanScores:
    pipe, scores = trainable_pipe(nlp), SpanScores()
    texts = [doc.text for doc in sentences]
    for text, doc, found in zip(texts, sentences, pipe.find_offsets(texts), strict=True):
        scores.add(text, [span[:3] for span in found.spans], char_spans(doc, pipe.spans_key))
    return scores


def set_scope(nlp: Language, scope: str) -> None:
    """The corrections are of this scope, and the saved pipeline has it as its default."""
    pipe = trainable_pipe(nlp)
    pipe.scope = nlp.get_pipe_config(pipe.name)["scope"] = scope


def unlearnable(nlp: Language, sentences: Sequence[Doc]) -> list[Span]:
    pipe = trainable_pipe(nlp)
    keys = [pipe.spans_key]
    reader = SentenceReader(pipe.lexicon)
    return lesson_from(sentences, reader, keys, labels_in(sentences, keys)).unlearnable


def default_steps(sentences: Sequence[Doc]) -> int:
    """Enough for a few dozen sentences, and ten passes over more."""
    return max(200, 10 * len(sentences) // _CORRECTED)


def fine_tune(nlp: Language, sentences: Sequence[Doc], steps: int) -> Iterator[float]:
    """Train in place, and yield each step's loss.

    Each step also holds general text as the pipeline marked it before, so that it learns the
    user's terms and not that every run of capitals is one.
    """
    fix_random_seed(0)
    pipe = trainable_pipe(nlp)
    general = _as_marked(nlp, _packaged("rehearsal.txt").splitlines())
    for label in labels_in(sentences, [pipe.spans_key]):
        pipe.add_label(label)
    settings = training_config()["training"]
    settings["optimizer"]["learn_rate"]["total_steps"] = steps
    optimizer = registry.resolve({"optimizer": settings["optimizer"]})["optimizer"]
    corrected, rehearsed = _endless(sentences), _endless(general)
    for _ in range(steps):
        batch = [*islice(corrected, _CORRECTED), *islice(rehearsed, _REHEARSED)]
        yield pipe.update(batch, drop=settings["dropout"], sgd=optimizer)[pipe.name]
        optimizer.step_schedules()


def _as_marked(nlp: Language, texts: Sequence[str]) -> list[Doc]:
    """Mark texts in each scope that the network has a head for."""
    pipe, docs = trainable_pipe(nlp), list(map(nlp.tokenizer, texts))
    for head, key in zip(HEADS, span_keys(pipe.spans_key, pipe.scope), strict=True):
        if head in pipe.scopes:
            for doc, found in zip(docs, pipe.find_offsets(texts, head), strict=True):
                spans = (doc.char_span(*span[:3], alignment_mode="expand") for span in found.spans)
                doc.spans[key] = [span for span in spans if span]
    return docs


def _endless(docs: Sequence[Doc]) -> Iterator[Example]:
    examples = [Example(doc, doc) for doc in docs]  # the pipe reads only the reference
    while True:
        yield from random.sample(examples, len(examples))
