"""Rank the terms of a corpus."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..pipeline.pipe import SCOPES
from ..readers.term_lists import read_terms
from ..terms import find_entries
from ..terms.measures import RANKINGS
from .options import add_reading_options, add_term_format_option, positive, term_format
from .streams import check_output, load_pipeline, open_output, read_input, say, write_entries


def add_options(parser: ArgumentParser) -> None:
    add_reading_options(parser)
    add_term_format_option(parser)
    add = parser.add_argument_group("which terms").add_argument
    add("--rank", choices=list(RANKINGS), default="field",
        help="field: typical of these documents (default); set: set expressions")  # fmt: skip
    add("--reference", type=Path, action="append", metavar="PATH",
        help="rank against this corpus, not general text; repeatable")  # fmt: skip
    add("--known", type=Path, action="append", default=[], metavar="FILE",
        help="a list or glossary of terms to leave out; repeatable")  # fmt: skip
    add("--include", type=Path, action="append", default=[], metavar="FILE",
        help="a list or glossary of terms to add; repeatable")  # fmt: skip
    add("--single-words", action="store_true", help="also list terms of one word")
    add("--scope", choices=SCOPES, help="the spans to start from (default: wide)")
    add("--min-count", type=positive, default=1, metavar="N", help="leave out rarer terms")
    add("--top", type=positive, metavar="N", help="keep only the first N terms")
    add = parser.add_argument_group(
        "equivalents, which TMX, XLIFF and PO give unasked"
    ).add_argument
    add("--translation", type=Path, metavar="FILE", help="the input's translation, line by line")
    add("--translation-field", metavar="NAME", help="the column or key that has the translation")
    add(
        "--language",
        metavar="CODE",
        help="of the equivalents, if there are several or none is named",
    )
    add("--no-equivalents", action="store_true", help="list the Indonesian terms alone")


def run(arguments: Namespace) -> None:
    folders = [*arguments.paths, *(arguments.reference or ())]
    check_output(
        arguments.output, [*folders, *arguments.known, *arguments.include, arguments.translation]
    )
    format = term_format(arguments)
    parts = read_input(
        arguments, arguments.paths,
        translation=arguments.translation, translation_field=arguments.translation_field,
    )  # fmt: skip
    reference = arguments.reference and read_input(arguments, arguments.reference)
    known, include = (
        _read_lists(paths, arguments.encoding) for paths in (arguments.known, arguments.include)
    )
    with open_output(arguments.output, folders) as stream:
        entries = find_entries(
            load_pipeline(arguments),
            parts,
            known=known,
            reference=reference,
            min_count=arguments.min_count,
            processes=arguments.processes,
            scope=arguments.scope,
            rank=arguments.rank,
            single_words=arguments.single_words,
            include=include,
            equivalents=not arguments.no_equivalents,
            language=arguments.language,
            progress=sys.stderr.isatty(),
        )
        title = ", ".join(path.resolve().name for path in arguments.paths if path.name != "-")
        write_entries(arguments, entries[: arguments.top], stream, format, title)
    if not entries:
        say("No terms found.")


def _read_lists(paths: list[Path], encoding: str) -> list[str]:
    lists = {path: read_terms(path, encoding) for path in paths}
    for path in (path for path, terms in lists.items() if not terms):
        say(f"{path}: no terms in this file")
    return [term for terms in lists.values() for term in terms]
