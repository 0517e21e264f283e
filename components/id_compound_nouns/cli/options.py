"""Options that several commands share."""

import codecs
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from ..exports.formats import FORMAT_OF_SUFFIX, TERM_FORMATS
from ..readers.formats import FORMATS
from ..readers.textfile import STDIN, logger


def positive(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise ArgumentTypeError(f"expected a whole number from 1 up, not {value!r}")
    return int(value)


def _encoding(value: str) -> str:
    try:
        return codecs.lookup(value).name
    except LookupError as error:
        raise ArgumentTypeError(str(error)) from None


def add_encoding_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", type=_encoding, default="utf-8",
        help="of files with no byte-order mark (default: utf-8)",
    )  # fmt: skip


def add_model_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--model", default="id_compound_nouns", help="another pipeline's name or folder"
    )
    add_encoding_option(parser)


def add_term_format_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format", choices=list(TERM_FORMATS), help="default: by suffix, else table"
    )


def add_reading_options(parser: ArgumentParser) -> None:
    add_model_options(parser)
    add = parser.add_argument
    add("paths", nargs="*", type=Path, default=[STDIN], metavar="PATH",
        help="files and folders (default: standard input, also written -)")  # fmt: skip
    add("-o", "--output", type=Path, help="a file, replaced whole (default: standard output)")
    add("--input-format", choices=list(FORMATS), metavar="FORMAT",
        help=f"one of {', '.join(FORMATS)} (default: by suffix, else text)")  # fmt: skip
    add("--field", help="the column, or the key of JSON records, to read (default: text)")
    add("--skip-unreadable", action="store_true", help="pass over bad files, and count them")
    add("--processes", type=positive, default=1, metavar="N", help="cores to use (default: 1)")


def output_format(arguments: Namespace, by_suffix: dict[str, str], otherwise: str) -> str:
    suffix = arguments.output.suffix.lower() if arguments.output else ""
    if not arguments.format and suffix not in ("", ".txt", *by_suffix):
        logger.warning(
            f"{arguments.output}: {suffix} implies no format, so it is written as {otherwise!r}. "
            f"Name a --format, or end it in one of {' '.join(by_suffix)}"
        )
    format = arguments.format or by_suffix.get(suffix, otherwise)
    if format in ("docbin", "xlsx") and not arguments.output and sys.stdout.isatty():
        raise ValueError(f"{format} is binary: name a file with --output")
    return format


def term_format(arguments: Namespace) -> str:
    return output_format(arguments, FORMAT_OF_SUFFIX, "table")
