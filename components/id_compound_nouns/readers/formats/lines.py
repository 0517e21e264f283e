"""Each line is a document."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from ..options import Options
from ..parts import Part, cut_into_parts, from_cells
from ..textfile import InputError, name_of, read_lines

SUFFIXES = ()


def read(path: Path, options: Options) -> Iterator[Part]:
    for place, line in read_lines(path, options.encoding):
        if line.strip():
            yield from cut_into_parts(place, [line])


def read_aligned(path: Path, translation: Path, options: Options) -> Iterator[Part]:
    """Both files are read at once, so that a line too many is found before any work is done."""
    ours, theirs = (list(read_lines(file, options.encoding)) for file in (path, translation))
    for lines in zip_longest(ours, theirs):
        if None in lines and (extra := lines[0] or lines[1])[1].strip():
            raise InputError(
                f"{extra[0]}: this line has no partner: {name_of(path)} has {len(ours)} lines, "
                f"and {name_of(translation)} has {len(theirs)}"
            )
    return (
        part
        for (place, line), (_, other) in zip(ours, theirs, strict=False)
        if line.strip()
        for part in from_cells(place, [line, other])
    )
