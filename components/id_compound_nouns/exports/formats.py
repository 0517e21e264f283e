"""The formats of a term list."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TextIO

from ..terms.entry import Entry, Term
from . import matching, plain, report, spreadsheets, tbx

TERM_FORMATS: dict[str, Callable[[Sequence[Entry], Any], None]] = {
    "table": plain.write_table,
    "csv": partial(spreadsheets.write_csv, delimiter=",", decimal_mark="."),
    "csv-semicolon": partial(spreadsheets.write_csv, delimiter=";", decimal_mark=","),
    "xlsx": spreadsheets.write_xlsx,
    "json": plain.write_json,
    "tbx": tbx.write_tbx,
    "omegat": plain.write_omegat,
    "synonyms": matching.write_synonyms,
    "patterns": matching.write_patterns,
    "html": report.write_report,
}
FORMAT_OF_SUFFIX = {
    ".csv": "csv", ".xlsx": "xlsx", ".json": "json", ".tbx": "tbx", ".jsonl": "patterns",
    ".html": "html", ".tsv": "omegat",
}  # fmt: skip


def write_terms(
    terms: Sequence[Term | Entry], stream: TextIO, format: str = "csv", *, title: str = ""
) -> None:
    """Write to a UTF-8 text file that was opened with newline="". `title` heads the report."""
    if format not in TERM_FORMATS:
        raise ValueError(f"Unknown format {format!r}: use one of {', '.join(TERM_FORMATS)}")
    write = partial(report.write_report, title=title) if format == "html" else TERM_FORMATS[format]
    write([term if isinstance(term, Entry) else Entry(*term) for term in terms], stream)
