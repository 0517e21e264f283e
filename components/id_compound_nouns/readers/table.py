"""Read one column of a table, as spreadsheets save them."""

import csv
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from .textfile import InputError, name_of, read_pieces

_DELIMITERS = ",;\t|"
_LINES_BEFORE_HEADER = 20  # titles, notes, Excel's "sep=;"
_NO_DELIMITER = "\x1f"


def read_column(path: Path, encoding: str, field: str) -> Iterator[tuple[str, str]]:
    """Yield each cell that has text, after the place of its row as FILE:LINE."""
    csv.field_size_limit(2**31 - 1)
    name = name_of(path)
    lines = read_pieces(path, encoding, whole_lines=True)
    opening = list(islice(lines, _LINES_BEFORE_HEADER + 1))
    header_line, delimiter, header = _find_header(name, opening, field)
    column = header.index(_column_name(field))
    body = chain(opening[header_line:], lines)
    rows = csv.reader(body, delimiter=delimiter, strict=True, skipinitialspace=True)
    place = f"{name}:{header_line + 1}"
    try:
        for row in rows:
            if any(cell.strip() for cell in row[len(header) :]):
                raise InputError(
                    f"{place}: {len(row)} cells under {len(header)} headings; "
                    f"put quotes around text that holds {delimiter!r}"
                )
            if column >= len(row) and any(cell.strip() for cell in row):
                raise InputError(f"{place}: the row ends before the column {field!r}")
            if column < len(row) and row[column].strip():
                yield place, row[column]
            place = f"{name}:{header_line + rows.line_num + 1}"
    except csv.Error as error:
        raise InputError(f"{place}: broken quotes in this row: {error}") from None


def _column_name(cell: str) -> str:
    return cell.strip().casefold()


def _find_header(name: str, lines: list[str], field: str) -> tuple[int, str, list[str]]:
    """The header is the first line, and the delimiter the one, that gives the chosen column."""
    for number, line in enumerate(lines, 1):
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            header = [_column_name(cell) for cell in cells]
            if header.count(_column_name(field)) > 1:
                raise InputError(f"{name}:{number}: two columns are named {field!r}")
            if _column_name(field) in header:
                # With one column, a spreadsheet that parts by semicolons leaves commas bare.
                return number, delimiter if len(header) > 1 else _NO_DELIMITER, header
    first_line = lines[0].strip()[:100] if lines else ""
    raise InputError(f"{name}:1: no column {field!r} in the header {first_line!r}; see --field")
