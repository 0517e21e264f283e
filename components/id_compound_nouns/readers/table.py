"""Find a table's header below any titles and notes, and read its columns by name."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from .parts import Part, from_cells
from .textfile import InputError, logger

ROWS_BEFORE_HEADER = 20  # titles, notes, Excel's "sep=;"

Row = tuple[str, list[str]]  # after its place in the file


class Table(NamedTuple):
    headings: list[str]  # as `heading` gives them
    rows: Iterator[Row]

    def columns(self, fields: Sequence[str]) -> Iterator[Row]:
        """Yield these columns of each row that has text in the first."""
        indices = [self.headings.index(heading(field)) for field in fields]
        for place, cells in self.rows:
            chosen = [cells[index] if index < len(cells) else "" for index in indices]
            if chosen[0].strip():
                yield place, chosen


def heading(cell: str) -> str:
    return " ".join(cell.split()).casefold()


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def find_header(rows: Sequence[list[str]], field: str) -> int | None:
    """Return the first row that names the column, and is neither a title nor a row of data."""
    naming = [index for index, cells in enumerate(rows) if heading(field) in map(heading, cells)]
    for index in naming:
        cells, above, below = rows[index], rows[index - 1] if index else [], rows[index + 1 :]
        if _filled(cells) == 1 and cells[0].strip():
            # With one column, a spreadsheet that parts by semicolons leaves commas bare.
            wider = below if len(cells) > 1 else [rows[other] for other in naming if other > index]
            if any(_filled(row) > 1 for row in wider):
                continue
        has_values = any(cell.strip().isdecimal() or cell.count(" ") > 4 for cell in cells)
        if not (1 < _filled(cells) <= _filled(above) and (has_values or _filled(cells) > 2)):
            return index
    return None


def table_in(rows: Iterable[Row], fields: Sequence[str]) -> Table | None:
    """Return None if no header names the first field."""
    rows = iter(rows)
    opening = list(islice(rows, ROWS_BEFORE_HEADER + 2))
    index = find_header([cells for _, cells in opening], fields[0])
    if index is None:
        return None
    place, cells = opening[index]
    check_headings(place, headings := list(map(heading, cells)), fields)
    return Table(headings, chain(opening[index + 1 :], rows))


def check_headings(place: str, headings: list[str], fields: Sequence[str]) -> None:
    for field in fields:
        if headings.count(heading(field)) > 1:
            raise InputError(f"{place}: two columns are named {field!r}")
        if heading(field) not in headings:
            raise InputError(f"{place}: no column {field!r} among {headings}")


def read_sheets(
    name: str, sheets: Iterable[tuple[str, Iterator[Row]]], fields: Sequence[str]
) -> Iterator[Part]:
    """Read each sheet that has the column."""
    lacking, has_column = {}, False
    for title, rows in sheets:
        if first := next(rows, None):
            if table := table_in(chain([first], rows), fields):
                has_column = True
                yield from chain.from_iterable(from_cells(*row) for row in table.columns(fields))
            else:
                lacking[title] = list(filter(None, first[1]))
    if not has_column:
        seen = "; ".join(
            f"sheet {title} opens with {cells!s:.100}" for title, cells in lacking.items()
        )
        raise InputError(f"{name}: no column {fields[0]!r}: {seen or 'it is empty'}; see --field")
    if lacking:
        logger.warning(f"{name}: passing over sheets with no column {fields[0]!r}: {list(lacking)}")
