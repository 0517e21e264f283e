"""A column of an OpenDocument spreadsheet, in each sheet that has it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..markup import attribute, open_archive, prose_of, xml_part
from ..options import Options
from ..parts import Part
from ..table import Row, read_sheets
from ..textfile import InputError, name_of
from .odt import role_of

SUFFIXES = (".ods",)
HAS_FIELDS = True
_MOST_ROWS, _MOST_COLUMNS = 2**20, 2**14  # of a sheet, in LibreOffice


def read(path: Path, options: Options) -> Iterator[Part]:
    return read_sheets(name_of(path), sheets(path), options.fields)


def sheets(path: Path) -> Iterator[tuple[str, Iterator[Row]]]:
    with open_archive(path, "ODS") as archive:
        root = xml_part(name_of(path), archive, "content.xml")
    for sheet in root.iterfind("{*}body/{*}spreadsheet/{*}table"):
        title = attribute(sheet, "name")
        yield title, _rows(f"{name_of(path)}, sheet {title}", sheet)


def _repeats(element: Any, what: str) -> int:
    count = attribute(element, f"number-{what}-repeated")
    return int(count) if count.isdecimal() else 1


def _rows(name: str, sheet: Any) -> Iterator[Row]:
    first = 1
    for row in sheet.iter("{*}table-row"):
        cells: list[str] = []
        column, stop = 0, first + _repeats(row, "rows")
        for cell in row:
            count = _repeats(cell, "columns")
            # Each line of a cell is a paragraph.
            if text := "\n".join(prose_of(line, role_of) for line in cell.iterfind("{*}p")):
                if column + count > _MOST_COLUMNS or stop > _MOST_ROWS + 1:
                    raise InputError(f"{name}, row {first}: more rows or columns than a sheet has")
                cells += [""] * (column - len(cells)) + [text] * count
            column += count
        if cells:
            yield from ((f"{name}, row {number}", cells) for number in range(first, stop))
        first = stop
