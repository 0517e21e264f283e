"""The commands' pipeline, input and output. Data goes to standard output, all else to error."""

import gc
import io
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import spacy
from spacy.language import Language
from tqdm import tqdm

from ..files import replacing
from ..readers.parts import Part
from ..readers.reading import read_documents
from ..running.finding import check_scope


def say(message: str) -> None:
    print(message, file=sys.stderr)


def load_pipeline(arguments: Namespace) -> Language:
    nlp = spacy.load(arguments.model)
    check_scope(nlp, arguments.scope)
    gc.freeze()  # or each collection walks everything that spaCy and torch have imported
    return nlp


def read_input(arguments: Namespace, paths: list[Path], progress: bool = True) -> Iterator[Part]:
    parts = read_documents(
        *paths,
        input_format=arguments.input_format,
        field=arguments.field,
        encoding=arguments.encoding,
        skip=arguments.output,
    )
    return _with_progress(parts) if progress and sys.stderr.isatty() else parts


def _with_progress(parts: Iterable[Part]) -> Iterator[Part]:
    with tqdm(unit=" characters", unit_scale=True, delay=1, leave=False) as progress:
        for part in parts:
            yield part
            progress.update(len(part.text))


def check_output(output: Path | None, inputs: Iterable[Path | None]) -> None:
    if output is None or not output.exists():
        return
    if output.is_dir():
        raise ValueError(f"{output}: --output needs a file, and this is a folder")
    if any(path and path.resolve() == output.resolve() for path in inputs):
        raise ValueError(f"{output}: the output would replace an input")


@contextmanager
def open_output(path: Path | None) -> Iterator[io.TextIOWrapper]:
    if path is None:
        stream: io.TextIOWrapper = sys.stdout  # type: ignore[assignment]
        stream.reconfigure(encoding="utf-8", newline="")
        yield stream
        stream.flush()
    else:
        with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
            yield stream
