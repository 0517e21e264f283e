"""Read back a term list that a user has checked, in the report or in a spreadsheet."""

import math
import re
import typing
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..readers.table import Table
from ..readers.term_lists import term_records, term_table
from ..readers.textfile import NOT_TEXT, InputError, name_of
from ..terms.entry import FIELDS, Entry, Example
from .spreadsheets import BETWEEN_ITEMS

_TYPES = typing.get_type_hints(Entry)
_DECISIONS = {
    "": "",
    **dict.fromkeys(("keep", "yes", "ya", "simpan"), "keep"),
    **dict.fromkeys(("drop", "no", "tidak", "buang"), "drop"),
}
_EXAMPLE = re.compile(r"(?s)(.*?)(?: \[([^][]*)\])(?: \| |$)|(.+)")


def read_checked(path: Path, encoding: str) -> list[tuple[Entry, str]]:
    """Return each entry with its decision: "keep", "drop" or none."""
    rows: Iterator[tuple[str, Any]]
    if path.suffix.lower() == ".json":
        records = term_records(path, encoding)
        if not isinstance(records, list):
            raise InputError(f"{name_of(path)}: expected a list of terms, as the report saves it")
        rows = ((f"{name_of(path)}, item {n}", record) for n, record in enumerate(records, 1))
    else:
        rows = _records(term_table(path, encoding))
    return [_checked(place, record) for place, record in rows]


def _records(table: Table) -> Iterator[tuple[str, Any]]:
    for place, cells in table.rows:
        # A spreadsheet shows the apostrophe that kept a cell from being a formula, and saves it.
        cells = [re.sub(r"^'(?=[=+@-])", "", cell.strip()) for cell in cells]
        record = dict(zip(table.headings, cells, strict=False))
        if record.get("term"):  # a cleared row is a deleted one
            yield place, record


def _checked(place: str, record: Any) -> tuple[Entry, str]:
    if (
        not isinstance(record, dict)
        or not isinstance(record.get("term"), str)
        or not record["term"].strip()
    ):
        raise InputError(f"{place}: expected an object with a 'term'")
    decision = _DECISIONS.get(str(record.get("decision") or "").lower())
    if decision is None:
        raise InputError(f"{place}: the decision {record['decision']!r} is not keep or drop")
    values = {}
    for name in FIELDS:
        if record.get(name) not in (None, ""):
            try:
                values[name] = _value(record[name], _TYPES[name])
            except (ValueError, TypeError, OverflowError):
                raise InputError(f"{place}: {record[name]!r:.60} cannot be the {name}") from None
    entry = Entry(**values)
    entry.examples = [
        _located(example, [*entry.variants, entry.term]) for example in entry.examples
    ]
    others = [entry.equivalent, *entry.alternatives]
    entry.translations = [_located(example, others) for example in entry.translations]
    return entry, decision


def _value(value: Any, kind: Any) -> Any:
    if kind is str:
        if not isinstance(value, str) or NOT_TEXT.search(value):
            raise TypeError
        return value
    if kind == list[str]:
        return [
            _value(v, str)
            for v in (value.split(BETWEEN_ITEMS) if isinstance(value, str) else value)
        ]
    if kind == list[Example]:
        if isinstance(value, str):
            return [
                Example(text or rest, source, 0, 0)
                for text, source, rest in _EXAMPLE.findall(value)
            ]
        return [Example(*map(_value, Example(**item), (str, str, int, int))) for item in value]
    if kind is int:  # a spreadsheet may show thousands apart
        return int(re.sub(r"[., ](?=\d{3}\b)|[.,]0{1,2}$", "", str(value)))
    if not math.isfinite(number := float(str(value).replace(",", "."))):
        raise ValueError
    return number


def _located(example: Example, forms: list[str]) -> Example:
    """A spreadsheet has no offsets."""
    if example.end or not any(forms):
        return example
    found = re.search(
        "|".join(map(re.escape, sorted(filter(None, forms), key=len, reverse=True))),
        example.sentence,
        re.IGNORECASE,
    )
    return example._replace(start=found.start(), end=found.end()) if found else example
