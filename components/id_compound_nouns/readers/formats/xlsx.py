"""A column of an Excel workbook, in each sheet that has it."""

import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..markup import open_archive
from ..options import Options
from ..parts import Part
from ..table import Row, read_sheets
from ..textfile import InputError, name_of

SUFFIXES = (".xlsx", ".xlsm")
HAS_FIELDS = True


def read(path: Path, options: Options) -> Iterator[Part]:
    return read_sheets(name_of(path), sheets(path), options.fields)


def sheets(path: Path) -> Iterator[tuple[str, Iterator[Row]]]:
    from openpyxl import load_workbook

    name = name_of(path)
    with open_archive(path, "XLSX") as archive:
        try:
            with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it drops
                workbook = load_workbook(archive.fp, read_only=True, data_only=True)
        except (SyntaxError, OSError, ValueError, TypeError) as error:
            raise InputError(f"{name}: not a whole XLSX file: {error}") from None
        for sheet in workbook.worksheets:
            yield sheet.title, _rows(f"{name}, sheet {sheet.title}", sheet)


def _rows(name: str, sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state them wrongly
    try:
        for number, values in enumerate(sheet.values, 1):
            if any(value is not None for value in values):
                yield f"{name}, row {number}", ["" if v is None else str(v) for v in values]
    except (SyntaxError, IndexError, ValueError) as error:
        raise InputError(f"{name}: this sheet is damaged: {error}") from None
