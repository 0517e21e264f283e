"""Run a pipeline over batches of documents, in this process or in several."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any, NamedTuple, TypeVar

from spacy.language import Language

from ..pipeline.canonical import canonical_form
from ..pipeline.offsets import TextSpan, find_in_texts
from .parts import Part, batches

Result = TypeVar("Result")
_worker_pipeline: Language


class Mark(NamedTuple):
    start: int  # in characters of the document
    end: int
    text: str
    label: str
    canonical: str
    confidence: float | None


class Tagged(NamedTuple):
    source: str
    text: str
    marks: list[Mark]


def map_batches(
    work: Callable[[Language, list[Part]], Result],
    nlp: Language,
    parts: Iterable[Part],
    processes: int,
) -> Iterator[tuple[list[Part], Result]]:
    """Yield each batch with its result, in order. Workers send results back, not whole Docs."""
    if processes == 1:
        yield from ((batch, work(nlp, batch)) for batch in batches(parts))
        return
    running: deque[tuple[list[Part], Future[Result]]] = deque()
    with ProcessPoolExecutor(processes, initializer=_start_worker, initargs=(nlp,)) as pool:
        for batch in batches(parts):
            running.append((batch, pool.submit(_in_worker, work, batch)))
            if len(running) > 2 * processes:
                done, future = running.popleft()
                yield done, future.result()
        yield from ((done, future.result()) for done, future in running)


def _start_worker(nlp: Language) -> None:
    global _worker_pipeline
    _worker_pipeline = nlp
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle


def _in_worker(work: Callable[[Language, list[Part]], Any], batch: list[Part]) -> Any:
    return work(_worker_pipeline, batch)


def tag_documents(nlp: Language, parts: Iterable[Part], processes: int = 1) -> Iterator[Tagged]:
    """Yield whole documents, with the parts of a long one joined again."""
    texts: list[str] = []
    marks: list[Mark] = []
    for batch, batch_marks in map_batches(_mark_batch, nlp, parts, processes):
        for part, part_marks in zip(batch, batch_marks, strict=True):
            texts.append(part.text)
            marks += part_marks
            if part.is_last:
                yield Tagged(part.source, "".join(texts), marks)
                texts, marks = [], []


def _mark_batch(nlp: Language, batch: list[Part]) -> list[list[Mark]]:
    found = find_in_texts(nlp, [part.text for part in batch])
    return [list(_marks(part, spans)) for part, (_, spans) in zip(batch, found, strict=True)]


def _marks(part: Part, spans: list[TextSpan]) -> Iterator[Mark]:
    for start, end, label, score in spans:
        text = part.text[start:end]
        confidence = None if score is None else round(score, 4)
        start, end = part.offset + start, part.offset + end
        yield Mark(start, end, text, label, canonical_form(text), confidence)
