"""Rank the terms of a corpus."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..exports.terms import TERM_FORMATS, write_terms
from ..readers.reading import format_of
from ..readers.table import read_column
from ..readers.textfile import read_lines
from ..terms import find_terms
from .options import add_reading_options, output_format, positive
from .streams import check_output, load_pipeline, open_output, read_input, say

_BY_SUFFIX = {".csv": "csv", ".json": "json", ".tbx": "tbx", ".jsonl": "patterns", ".html": "html"}


def add_options(parser: ArgumentParser) -> None:
    add_reading_options(parser)
    add = parser.add_argument
    add("--format", choices=list(TERM_FORMATS), help="default: by suffix, else table")
    add("--known", type=Path, metavar="FILE",
        help="terms to leave out: one a line, or a CSV with a term column")  # fmt: skip
    add("--reference", type=Path, action="append", metavar="PATH",
        help="rank by what is typical against this other corpus; repeatable")  # fmt: skip
    add("--min-count", type=positive, default=1, metavar="N", help="leave out rarer terms")
    add("--top", type=positive, metavar="N", help="keep only the first N terms")


def run(arguments: Namespace) -> None:
    check_output(
        arguments.output, [*arguments.paths, *(arguments.reference or ()), arguments.known]
    )
    format = output_format(arguments, _BY_SUFFIX, "table")
    parts = read_input(arguments, arguments.paths)
    reference = arguments.reference and read_input(arguments, arguments.reference)
    known = _read_known(arguments.known, arguments.encoding) if arguments.known else []
    with open_output(arguments.output) as stream:
        terms = find_terms(
            load_pipeline(arguments),
            parts,
            known=known,
            reference=reference,
            min_count=arguments.min_count,
            processes=arguments.processes,
        )
        if arguments.output and format.startswith("csv"):
            stream.write("\ufeff")  # without this mark, Excel does not read UTF-8
        write_terms(terms[: arguments.top], stream, format)
    if not terms:
        say("No terms found.")


def _read_known(path: Path, encoding: str) -> list[str]:
    if format_of(path) == "csv":
        return [cell for _, cell in read_column(path, encoding, "term")]
    return [line.partition("\t")[0] for _, line in read_lines(path, encoding)]
