"""Mark the compounds in documents."""

import sys
from argparse import ArgumentParser, Namespace

from ..exports.tagged import TAGGED_FORMATS
from ..running.tagging import tag_documents
from .options import add_reading_options, output_format
from .streams import check_output, load_pipeline, open_output, read_input

_BY_SUFFIX = {".jsonl": "jsonl", ".bio": "bio", ".spacy": "docbin", ".html": "html"}


def add_options(parser: ArgumentParser) -> None:
    add_reading_options(parser)
    parser.add_argument(
        "--format", choices=list(TAGGED_FORMATS), help="default: by suffix, else text"
    )


def run(arguments: Namespace) -> None:
    check_output(arguments.output, arguments.paths)
    format = output_format(arguments, _BY_SUFFIX, "text")
    to_terminal = not arguments.output and sys.stdout.isatty()
    if format == "docbin" and to_terminal:
        raise ValueError("a DocBin is binary: name a file with --output")
    parts = read_input(arguments, arguments.paths, progress=not to_terminal)
    nlp = load_pipeline(arguments)
    with open_output(arguments.output) as stream:
        TAGGED_FORMATS[format](
            nlp, tag_documents(nlp, parts, arguments.processes, arguments.scope), stream
        )
