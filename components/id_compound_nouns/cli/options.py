"""Options that several commands share."""

import codecs
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from ..pipeline.pipe import SCOPES
from ..readers.reading import INPUT_FORMATS
from ..readers.textfile import STDIN


def positive(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise ArgumentTypeError(f"expected a whole number from 1 up, not {value!r}")
    return int(value)


def _encoding(value: str) -> str:
    try:
        name = codecs.lookup(value).name
    except LookupError as error:
        raise ArgumentTypeError(str(error)) from None
    return "utf-8-sig" if name == "utf-8" else name


def add_model_options(
    parser: ArgumentParser, default_scope: str = "the pipeline's, common"
) -> None:
    add = parser.add_argument
    add("--model", default="id_compound_nouns", help="another pipeline's name or folder")
    add("--scope", choices=SCOPES, help=f"which compounds count (default: {default_scope})")
    add("--encoding", type=_encoding, default="utf-8", help="of the input (default: utf-8)")


def add_reading_options(parser: ArgumentParser) -> None:
    add_model_options(parser)
    add = parser.add_argument
    add("paths", nargs="*", type=Path, default=[STDIN], metavar="PATH",
        help="files and folders (default: standard input, also written -)")  # fmt: skip
    add("-o", "--output", type=Path, help="a file, replaced whole (default: standard output)")
    add("--input-format", choices=INPUT_FORMATS,
        help="lines: each line is a document (default: by suffix, else text)")  # fmt: skip
    add("--field", default="text", help="the JSONL field or CSV column to read (default: text)")
    add("--processes", type=positive, default=1, metavar="N", help="cores to use (default: 1)")


def output_format(arguments: Namespace, by_suffix: dict[str, str], otherwise: str) -> str:
    suffix = arguments.output.suffix.lower() if arguments.output else ""
    return arguments.format or by_suffix.get(suffix, otherwise)
