"""A JSON array of records or of texts, alone or as the only array in an object."""

from collections.abc import Iterator
from pathlib import Path

from ..options import Options
from ..parts import Part, from_cells
from ..records import parse_json, text_in
from ..textfile import name_of, read_text

SUFFIXES = (".json",)
HAS_FIELDS = True


def read(path: Path, options: Options) -> Iterator[Part]:
    name = name_of(path)
    data = parse_json(read_text(path, options.encoding), name)
    if isinstance(data, dict) and options.field not in data:
        arrays = [value for value in data.values() if isinstance(value, list)]
        data = arrays[0] if len(arrays) == 1 else data
    for number, item in enumerate(data if isinstance(data, list) else [data], 1):
        place = f"{name}, item {number}"
        record = {options.field: item} if isinstance(item, str | None) else item
        yield from from_cells(place, [text_in(record, field, place) for field in options.fields])
