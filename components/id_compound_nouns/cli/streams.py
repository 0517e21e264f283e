"""The commands' pipeline, input and output. Data goes to standard output, all else to error."""

import gc
import io
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

import spacy
from spacy.language import Language

from ..exports import write_terms
from ..exports.escaping import without_controls
from ..files import replacing
from ..readers.own_output import is_own_output, record_as_own
from ..readers.parts import Part
from ..readers.reading import read_documents, would_read
from ..running.finding import check_scope
from ..terms import Entry


def say(message: str) -> None:
    print(without_controls(message), file=sys.stderr)


def load_pipeline(arguments: Namespace) -> Language:
    nlp = spacy.load(arguments.model)
    check_scope(nlp, vars(arguments).get("scope"))
    gc.freeze()  # or each collection walks everything that spaCy and torch have imported
    return nlp


def read_input(arguments: Namespace, paths: list[Path], **options: Any) -> Iterator[Part]:
    return read_documents(
        *paths,
        input_format=arguments.input_format,
        field=arguments.field,
        encoding=arguments.encoding,
        skip=arguments.output,
        skip_unreadable=arguments.skip_unreadable,
        **options,
    )


def write_entries(
    arguments: Namespace, entries: list[Entry], stream: TextIO, format: str, title: str
) -> None:
    if arguments.output and format.startswith("csv"):
        stream.write("\ufeff")  # without this mark, Excel does not read UTF-8
    write_terms(entries, stream, format, title=title)


def check_output(output: Path | None, inputs: Iterable[Path | None]) -> None:
    if output is None or not output.exists():
        return
    if output.is_dir():
        raise ValueError(f"{output}: --output needs a file, and this is a folder")
    paths = [path for path in inputs if path and path.exists()]
    if any(map(output.samefile, paths)) or (_is_among(output, paths) and not is_own_output(output)):
        raise ValueError(f"{output}: the output would replace an input")


def _is_among(file: Path, folders: Iterable[Path]) -> bool:
    places = (file.resolve(), file.parent.resolve() / file.name)  # it may be a link
    return any(would_read(folder.resolve(), place) for folder in folders for place in places)


@contextmanager
def open_output(path: Path | None, inputs: Iterable[Path] = ()) -> Iterator[io.TextIOWrapper]:
    if path is None:
        stream: io.TextIOWrapper = sys.stdout  # type: ignore[assignment]
        stream.reconfigure(encoding="utf-8", newline="")
        yield stream
        stream.flush()
    else:
        with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
            yield stream
        if _is_among(path, inputs):
            record_as_own(path)
