"""Turn a checked term list into any format."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..exports.checked import read_checked
from .options import add_encoding_option, add_term_format_option, term_format
from .streams import check_output, open_output, say, write_entries


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("checked", type=Path, metavar="CHECKED",
        help="what the report saved (.json), or a CSV, XLSX or ODS that you edited")  # fmt: skip
    add("-o", "--output", type=Path, help="a file, replaced whole (default: standard output)")
    add_term_format_option(parser)
    add(
        "--kept-only",
        action="store_true",
        help="also leave out the terms that you did not decide on",
    )
    add("--language", metavar="CODE", help="of the equivalents, if the file names none")
    add_encoding_option(parser)


def run(arguments: Namespace) -> None:
    check_output(arguments.output, [arguments.checked])
    format = term_format(arguments)
    checked = read_checked(arguments.checked, arguments.encoding)
    left_out = ("drop", "") if arguments.kept_only else ("drop",)
    entries = [entry for entry, decision in checked if decision not in left_out]
    for entry in entries if arguments.language else ():
        entry.equivalent_language = arguments.language
    with open_output(arguments.output) as stream:
        write_entries(arguments, entries, stream, format, arguments.checked.stem)
    decisions = [decision for _, decision in checked]
    undecided = decisions.count("") if any(decisions) and not arguments.kept_only else 0
    say(
        f"Exported {len(entries)} of {len(checked)} terms."
        + f" {undecided} of them are undecided: --kept-only leaves those out." * bool(undecided)
    )
