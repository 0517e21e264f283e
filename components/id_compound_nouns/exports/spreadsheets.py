"""A term list as CSV and XLSX. Users' text never becomes a formula."""

import csv
from collections.abc import Sequence
from typing import Any, TextIO

from ..readers.own_output import GENERATOR
from ..terms.entry import Entry, Example, fields_of
from .escaping import one_line, spreadsheet_cell

BETWEEN_ITEMS = " | "
_LONGEST_CELL = 32_767  # Excel's limit
_WIDTHS = {
    "term": 34,
    "variants": 30,
    "examples": 60,
    "definition": 50,
    "brackets": 34,
    "equivalent": 30,
}


def _flat(value: Any) -> Any:
    if not isinstance(value, list):
        return "" if value is None else value
    items = (f"{v.sentence} [{v.source}]" if isinstance(v, Example) else v for v in value)
    return BETWEEN_ITEMS.join(items)


def write_csv(entries: Sequence[Entry], stream: TextIO, delimiter: str, decimal_mark: str) -> None:
    def cell(value: Any) -> str:
        is_text = isinstance(value, str)
        return spreadsheet_cell(value) if is_text else str(value).replace(".", decimal_mark)

    writer, names = csv.writer(stream, delimiter=delimiter), fields_of(entries)
    writer.writerow(names)
    writer.writerows([cell(_flat(getattr(entry, name))) for name in names] for entry in entries)


def write_xlsx(entries: Sequence[Entry], stream: Any) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook, names = Workbook(write_only=True), fields_of(entries)
    workbook.properties.creator = GENERATOR
    sheet = workbook.create_sheet("terms")
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(names))}{len(entries) + 1}"
    for number, name in enumerate(names, 1):
        sheet.column_dimensions[get_column_letter(number)].width = _WIDTHS.get(name, len(name) + 8)

    def cell(value: Any) -> Any:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        text = WriteOnlyCell(sheet, one_line(value)[:_LONGEST_CELL])
        text.data_type = "s"  # or "=1+1" is taken for a formula
        return text

    headings = list(map(cell, names))
    for heading in headings:
        heading.font = Font(bold=True)
    sheet.append(headings)
    for entry in entries:
        sheet.append([cell(_flat(getattr(entry, name))) for name in names])
    workbook.save(getattr(stream, "buffer", stream))
