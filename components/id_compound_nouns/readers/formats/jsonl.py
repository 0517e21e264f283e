"""A JSON record on each line."""

from collections.abc import Iterator
from pathlib import Path

from ..options import Options
from ..parts import Part, from_cells
from ..records import read_jsonl, text_in

SUFFIXES = (".jsonl", ".ndjson")
HAS_FIELDS = True


def read(path: Path, options: Options) -> Iterator[Part]:
    for place, record in read_jsonl(path, options.encoding):
        yield from from_cells(place, [text_in(record, field, place) for field in options.fields])
