"""What each command does. Data goes to standard output, all else to standard error."""

import gc
import io
import logging
import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import DocBin
from tqdm import tqdm

from ..documents.corrections import docs_from_bio, docs_from_jsonl
from ..documents.parts import Part
from ..documents.reading import format_of, read_documents
from ..documents.table import read_column
from ..documents.tagging import tag_documents
from ..documents.textfile import InputError, read_lines
from ..exports.tagged import TAGGED_FORMATS, as_doc
from ..exports.terms import write_terms
from ..files import replacing
from ..terms import find_terms
from .arguments import parse


def main(argv: list[str] | None = None) -> int:
    arguments = parse(argv)
    logging.basicConfig(format="%(message)s")
    try:
        _check_output(arguments)
        {"tag": _tag, "terms": _terms, "convert": _convert}[arguments.command](arguments)
    except BrokenPipeError:
        # Python flushes standard output again as it exits, and would complain there.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (OSError, ValueError, ImportError) as error:
        has_file = isinstance(error, OSError) and error.filename
        message = f"{error.filename}: {error.strerror}" if has_file else str(error)  # type: ignore[union-attr]
        print(f"id-compound-nouns: {' '.join(message.splitlines())}", file=sys.stderr)
        return 1
    return 0


def _tag(arguments: Namespace) -> None:
    if arguments.format == "docbin" and not arguments.output and sys.stdout.isatty():
        raise ValueError("a DocBin is binary: name a file with --output")
    parts = _read(arguments, arguments.paths)
    nlp = _load(arguments.model)
    documents = tag_documents(nlp, parts, arguments.processes)
    with _open_output(arguments.output) as stream:
        if arguments.format == "docbin":
            docs = (as_doc(nlp, document) for document in documents)
            stream.buffer.write(DocBin(docs=docs, store_user_data=True).to_bytes())
        else:
            TAGGED_FORMATS[arguments.format](documents, stream)


def _terms(arguments: Namespace) -> None:
    parts = _read(arguments, arguments.paths)
    reference = arguments.reference and _read(arguments, arguments.reference)
    known = _read_known(arguments.known, arguments.encoding) if arguments.known else []
    with _open_output(arguments.output) as stream:
        terms = find_terms(
            _load(arguments.model),
            parts,
            known=known,
            reference=reference,
            min_count=arguments.min_count,
            processes=arguments.processes,
        )
        if arguments.output and arguments.format.startswith("csv"):
            stream.write("\ufeff")  # without this mark, Excel does not read UTF-8
        write_terms(terms[: arguments.top], stream, arguments.format)
    if not terms:
        print("No terms found.", file=sys.stderr)


def _convert(arguments: Namespace) -> None:
    nlp = _load(arguments.model)
    docs = DocBin()
    for path in arguments.paths:
        before = len(docs)
        read = docs_from_jsonl if format_of(path) == "jsonl" else docs_from_bio
        for doc in read(nlp, path, arguments.encoding):
            docs.add(doc)
        if len(docs) == before:
            raise InputError(f"{path}: no accepted text in this file")
    with _open_output(arguments.output) as stream:
        stream.buffer.write(docs.to_bytes())
    print(f"{arguments.output}: {len(docs)} texts", file=sys.stderr)


def _check_output(arguments: Namespace) -> None:
    output = arguments.output
    if output is None or not output.exists():
        return
    if output.is_dir():
        raise ValueError(f"{output}: --output needs a file, and this is a folder")
    options = vars(arguments)
    inputs = [*arguments.paths, *(options.get("reference") or ()), options.get("known")]
    if any(path and path.resolve() == output.resolve() for path in inputs):
        raise ValueError(f"{output}: the output would replace an input")


def _load(model: str) -> Language:
    nlp = spacy.load(model)
    gc.freeze()  # or each collection walks everything that spaCy and torch have imported
    return nlp


def _read(arguments: Namespace, paths: list[Path]) -> Iterator[Part]:
    parts = read_documents(
        *paths,
        input_format=arguments.input_format,
        field=arguments.field,
        encoding=arguments.encoding,
        skip=arguments.output,
    )
    writes_to_terminal = arguments.command == "tag" and not arguments.output and sys.stdout.isatty()
    return _with_progress(parts) if sys.stderr.isatty() and not writes_to_terminal else parts


def _with_progress(parts: Iterable[Part]) -> Iterator[Part]:
    with tqdm(unit=" characters", unit_scale=True, delay=1, leave=False) as progress:
        for part in parts:
            yield part
            progress.update(len(part.text))


def _read_known(path: Path, encoding: str) -> list[str]:
    if format_of(path) == "csv":
        return [cell for _, cell in read_column(path, encoding, "term")]
    return [line.partition("\t")[0] for _, line in read_lines(path, encoding)]


@contextmanager
def _open_output(path: Path | None) -> Iterator[io.TextIOWrapper]:
    if path is None:
        stream: io.TextIOWrapper = sys.stdout  # type: ignore[assignment]
        stream.reconfigure(encoding="utf-8", newline="")
        yield stream
        stream.flush()
    else:
        with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
            yield stream
