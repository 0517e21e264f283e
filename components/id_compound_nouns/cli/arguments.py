"""The command's arguments."""

import argparse
import codecs
from pathlib import Path

from ..documents.reading import INPUT_FORMATS
from ..documents.textfile import STDIN
from ..exports.tagged import TAGGED_FORMATS
from ..exports.terms import TERM_FORMATS

# For each command: the format that an output's suffix implies, and that of any other output.
_IMPLIED_FORMATS = {
    "tag": ({".jsonl": "jsonl", ".bio": "bio", ".spacy": "docbin", ".html": "html"}, "text"),
    "terms": (
        {".csv": "csv", ".json": "json", ".tbx": "tbx", ".jsonl": "patterns", ".html": "html"},
        "table",
    ),
}


def _positive(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {value!r}")
    return int(value)


def _encoding(value: str) -> str:
    try:
        name = codecs.lookup(value).name
    except LookupError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return "utf-8-sig" if name == "utf-8" else name


def parse(argv: list[str] | None) -> argparse.Namespace:
    shared = argparse.ArgumentParser(add_help=False)
    add = shared.add_argument
    add("--model", default="id_compound_nouns", help="another pipeline's name or folder")
    add("--encoding", type=_encoding, default="utf-8", help="of the input (default: utf-8)")

    reading = argparse.ArgumentParser(add_help=False, parents=[shared])
    add = reading.add_argument
    add("paths", nargs="*", type=Path, default=[STDIN], metavar="PATH",
        help="files and folders (default: standard input, also written -)")  # fmt: skip
    add("-o", "--output", type=Path, help="a file, replaced whole (default: standard output)")
    add("--input-format", choices=INPUT_FORMATS,
        help="lines: each line is a document (default: by suffix, else text)")  # fmt: skip
    add("--field", default="text", help="the JSONL field or CSV column to read (default: text)")
    add("--processes", type=_positive, default=1, metavar="N", help="cores to use (default: 1)")

    parser = argparse.ArgumentParser(
        prog="id-compound-nouns", description="Find compound nouns in Indonesian text."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    tag = commands.add_parser("tag", parents=[reading], help="mark the compounds in documents")
    tag.add_argument(
        "--format", choices=[*TAGGED_FORMATS, "docbin"], help="default: by suffix, else text"
    )

    terms = commands.add_parser("terms", parents=[reading], help="rank a corpus's compounds")
    add = terms.add_argument
    add("--format", choices=list(TERM_FORMATS), help="default: by suffix, else table")
    add("--known", type=Path, metavar="FILE",
        help="terms to leave out: one a line, or a CSV with a term column")  # fmt: skip
    add("--reference", type=Path, action="append", metavar="PATH",
        help="rank by what is typical against this other corpus; repeatable")  # fmt: skip
    add("--min-count", type=_positive, default=1, metavar="N", help="leave out rarer terms")
    add("--top", type=_positive, metavar="N", help="keep only the first N terms")

    convert = commands.add_parser(
        "convert", parents=[shared], help="turn corrected JSONL or BIO into training data"
    )
    add = convert.add_argument
    add("paths", nargs="+", type=Path, metavar="FILE", help="JSONL if named so, otherwise BIO")
    add("-o", "--output", type=Path, required=True, help="the DocBin to write (.spacy)")

    arguments = parser.parse_args(argv)
    if arguments.command in _IMPLIED_FORMATS and not arguments.format:
        by_suffix, otherwise = _IMPLIED_FORMATS[arguments.command]
        suffix = arguments.output.suffix.lower() if arguments.output else ""
        arguments.format = by_suffix.get(suffix, otherwise)
    return arguments
