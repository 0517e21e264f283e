"""Plain text: the file is one document."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from ..options import Options
from ..parts import Part, cut_into_parts
from ..textfile import InputError, name_of, read_pieces

SUFFIXES = (".txt", ".text")


def read(path: Path, options: Options) -> Iterator[Part]:
    pieces = read_pieces(path, options.encoding)
    opening = next(pieces, "")
    if opening.startswith("{\\rtf"):
        raise InputError(f"{name_of(path)}: RTF is not read; save it as .docx")
    yield from cut_into_parts(name_of(path), chain([opening], pieces), line=1)
