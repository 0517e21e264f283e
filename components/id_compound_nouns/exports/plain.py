"""A term list for a terminal, for programs, and for OmegaT."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, TextIO

from ..terms.entry import Entry, Example, fields_of
from .escaping import one_line


def write_table(entries: Sequence[Entry], stream: TextIO) -> None:
    width = min(max((len(entry.term) for entry in entries), default=4), 40)
    last = "  equivalent" * ("equivalent" in fields_of(entries))
    stream.write(f"{'term':{width}}  {'label':9}  count  documents     score{last}\n")
    for entry in entries:
        row = (
            f"{one_line(entry.term):{width}}  {one_line(entry.label):9}  {entry.count:5}  "
            f"{entry.documents:9}  {entry.score:8.3f}  {one_line(entry.equivalent)}"
        )
        stream.write(row.rstrip() + "\n")


def as_json(entries: Sequence[Entry]) -> Iterator[dict[str, Any]]:
    def plain(value: Any) -> Any:
        if isinstance(value, list):
            return [item._asdict() if isinstance(item, Example) else item for item in value]
        return value

    names = fields_of(entries)
    return ({name: plain(getattr(entry, name)) for name in names} for entry in entries)


def write_json(entries: Sequence[Entry], stream: TextIO) -> None:
    rows = ",\n".join(json.dumps(row, ensure_ascii=False) for row in as_json(entries))
    stream.write(f"[\n{rows}\n]\n")


def write_omegat(entries: Sequence[Entry], stream: TextIO) -> None:
    """Source, target and comment, parted by tabs. OmegaT skips a line that opens with #."""
    for entry in entries:
        others = f"Also: {', '.join(entry.alternatives)}" if entry.alternatives else ""
        comment = ". ".join(filter(None, (entry.abbreviation, entry.definition, others)))
        cells = map(one_line, (entry.term.lstrip("#"), entry.equivalent, comment))
        stream.write("\t".join(cells) + "\n")
