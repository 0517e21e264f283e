"""A column of a table, as spreadsheets and scripts save them."""

import csv
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, tee
from pathlib import Path

from ..options import Options
from ..parts import Part, from_cells
from ..table import ROWS_BEFORE_HEADER, Row, Table, check_headings, find_header, heading
from ..textfile import InputError, name_of, read_pieces

SUFFIXES = (".csv", ".tsv")
HAS_FIELDS = True
DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"


def read(path: Path, options: Options) -> Iterator[Part]:
    for place, cells in read_table(path, options.encoding, options.fields).columns(options.fields):
        yield from from_cells(place, cells)


def read_table(path: Path, encoding: str, fields: Sequence[str]) -> Table:
    """The header is the first row, and the delimiter the one, that gives the first field."""
    csv.field_size_limit(2**31 - 1)
    name = name_of(path)
    lines = read_pieces(path, encoding, whole_lines=True)
    opening = list(islice(lines, 2 * ROWS_BEFORE_HEADER))
    found = []
    for delimiter in DELIMITERS:
        reader = csv.reader(opening, delimiter=delimiter, skipinitialspace=True)
        rows = [(reader.line_num, cells) for cells in islice(reader, ROWS_BEFORE_HEADER + 2)]
        if (index := find_header([cells for _, cells in rows], fields[0])) is not None:
            found.append((delimiter, *rows[index]))
    if not found:
        first_line = opening[0].strip()[:100] if opening else ""
        raise InputError(
            f"{name}:1: no column {fields[0]!r} in the header {first_line!r}; see --field"
        )
    # A line that one delimiter finds to be a title, the others find to be a lone heading.
    delimiter, header_line, cells = min(found, key=lambda header: (len(header[2]) == 1, header[1]))
    check_headings(f"{name}:{header_line}", headings := list(map(heading, cells)), fields)
    if len(cells) == 1:
        delimiter = "\t" if path.suffix.lower() == ".tsv" else _NO_DELIMITER
    body = chain(opening[header_line:], lines)
    return Table(headings, _rows(name, body, header_line + 1, delimiter, headings, fields[0]))


def _rows(
    name: str, lines: Iterator[str], number: int, delimiter: str, headings: list[str], field: str
) -> Iterator[Row]:
    column = headings.index(heading(field))
    rows = _tabbed(lines, len(headings)) if delimiter == "\t" else _quoted(lines, delimiter)
    try:
        for cells, line_count in rows:
            if any(cell.strip() for cell in cells[len(headings) :]):
                raise InputError(
                    f"{name}:{number}: {len(cells)} cells under {len(headings)} headings; "
                    f"put quotes around text that holds {delimiter!r}"
                )
            if column >= len(cells) and any(cell.strip() for cell in cells):
                raise InputError(f"{name}:{number}: the row ends before the column {field!r}")
            yield f"{name}:{number}", cells
            number += line_count
    except csv.Error as error:
        raise InputError(f"{name}:{number}: broken quotes in this row: {error}") from None


def _quoted(lines: Iterator[str], delimiter: str) -> Iterator[tuple[list[str], int]]:
    """Yield each row, and the number of lines that it took."""
    rows, done = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True), 0
    for cells in rows:
        yield cells, rows.line_num - done
        done = rows.line_num


def _tabbed(lines: Iterator[str], width: int) -> Iterator[tuple[list[str], int]]:
    """Spreadsheets quote cells and scripts do not, so a quote that marks off no cell is text."""
    while (line := next(lines, None)) is not None:
        cells, line_count = line.rstrip("\r\n").split("\t"), 1
        if '"' in line:
            lines, ahead = tee(lines)
            with suppress(csv.Error):
                quoted, count = next(_quoted(chain([line], islice(ahead, 1000)), "\t"))
                took_other_rows = count > 1 and any("\t" in cell for cell in quoted)
                if len(cells) < width or not took_other_rows:
                    cells, line_count = quoted, count
            del ahead
            list(islice(lines, line_count - 1))
        yield cells, line_count
