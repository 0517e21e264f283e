"""Mark the compounds in documents."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator

from ..exports.tagged import TAGGED_FORMATS
from ..pipeline.pipe import SCOPES
from ..readers.parts import Part
from ..running.tagging import tag_parts
from ..running.workers import character_bar
from .options import add_reading_options, output_format
from .streams import check_output, load_pipeline, open_output, read_input

_BY_SUFFIX = {".jsonl": "jsonl", ".bio": "bio", ".spacy": "docbin", ".html": "html"}


def add_options(parser: ArgumentParser) -> None:
    add_reading_options(parser)
    parser.add_argument(
        "--scope", choices=SCOPES,
        help="common (the default); wide: with capitals and codes; set: set expressions alone",
    )  # fmt: skip
    parser.add_argument(
        "--format", choices=list(TAGGED_FORMATS), help="default: by suffix, else text"
    )


def run(arguments: Namespace) -> None:
    check_output(arguments.output, arguments.paths)
    format = output_format(arguments, _BY_SUFFIX, "text")
    parts = read_input(arguments, arguments.paths)
    if sys.stderr.isatty() and (arguments.output or not sys.stdout.isatty()):
        parts = _with_progress(parts)
    nlp = load_pipeline(arguments)
    with open_output(arguments.output, arguments.paths) as stream:
        tagged = tag_parts(nlp, parts, arguments.processes, arguments.scope)
        TAGGED_FORMATS[format](nlp, tagged, stream)


def _with_progress(parts: Iterable[Part]) -> Iterator[Part]:
    with character_bar("Tagging") as bar:
        for part in parts:
            yield part
            bar.update(len(part.text))
