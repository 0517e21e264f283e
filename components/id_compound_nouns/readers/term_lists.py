"""Read a list of terms: one that this program wrote, in any format, or a user's own glossary."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from .formats import ods, xlsx
from .formats.csv import read_table
from .markup import xml_elements
from .records import parse_json, read_jsonl
from .table import Table, table_in
from .textfile import InputError, name_of, open_binary, read_text

_SHEETS = {".xlsx": xlsx.sheets, ".ods": ods.sheets}
_TABLES = (".csv", ".tsv", *_SHEETS)
_IN_REPORT = re.compile(r'(?s)<script id="terms" type="application/json">(.*?)</script>')
# Between the columns of a line, between synonyms, and between a glossary's alternatives.
_SEPARATOR = re.compile(r"\t|(?<!\\)[,;|]|(?<=\S) {2,}(?=[A-Z_]{4,} )")


def term_table(path: Path, encoding: str) -> Table:
    """Return the table that has a column "term"."""
    if sheets := _SHEETS.get(path.suffix.lower()):
        for _, rows in sheets(path):
            if table := table_in(rows, ["term"]):
                return table
        raise InputError(f"{name_of(path)}: no sheet has a column 'term'")
    return read_table(path, encoding, ["term"])


def term_records(path: Path, encoding: str) -> Any:
    """Return what a JSON file or a report has: a list of entries, or an object with one."""
    text = read_text(path, encoding)
    in_report = _IN_REPORT.search(text) if text.startswith("<") else None
    data = parse_json(in_report[1] if in_report else text, name_of(path))
    return data.get("terms", data) if isinstance(data, dict) else data


def read_terms(path: Path, encoding: str) -> list[str]:
    """Of a glossary with no column "term", every cell is taken: the others will match nothing."""
    suffix = path.suffix.lower()
    if suffix == ".tbx":
        with open_binary(path) as stream:
            return [
                "".join(term.itertext()) for term in xml_elements(name_of(path), stream, "term")
            ]
    if suffix in (".json", ".html"):
        return list(_texts(term_records(path, encoding)))
    if suffix == ".jsonl":
        return list(_texts([record for _, record in read_jsonl(path, encoding)]))
    cells = None
    if suffix in _TABLES:
        with suppress(InputError):
            cells = [cell for _, [cell] in term_table(path, encoding).columns(["term"])]
    if cells is None and suffix in _SHEETS:
        cells = [cell for _, rows in _SHEETS[suffix](path) for _, row in rows for cell in row]
    if cells is None:
        cells = read_text(path, encoding).splitlines()
    terms = (term.strip(" \"'") for cell in cells for term in _SEPARATOR.split(cell))
    return [term for term in terms if any(map(str.isalpha, term))]


def _texts(data: Any) -> Iterator[str]:
    match data:
        case {"term": _, "decision": ""}:  # not yet looked at, in the report
            pass
        case str(term) | {"term": str(term)} | {"pattern": _, "id": str(term)}:
            yield term
        case dict():
            yield from _texts([*data, *data.values()])
        case list():
            for item in data:
                yield from _texts(item)
