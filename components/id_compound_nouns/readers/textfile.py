"""Open a user's file as text, and say where it is not."""

import io
import logging
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

from w3lib.encoding import read_bom

STDIN = Path("-")
_PIECE_CHARACTERS = 1 << 16
# NUL, and the surrogates that stand for bytes which could not be decoded.
NOT_TEXT = re.compile(r"[\x00\ud800-\udfff]")

logger = logging.getLogger("id_compound_nouns")


class InputError(ValueError):
    """Bad input. The message names the file, the position and the cause."""


def name_of(path: Path) -> str:
    return "<stdin>" if path == STDIN else str(path).encode(errors="replace").decode()


def open_binary(path: Path) -> AbstractContextManager[Any]:
    return nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb")


def read_bytes(path: Path) -> bytes:
    with open_binary(path) as stream:
        return stream.read()


def read_pieces(path: Path, encoding: str, whole_lines: bool = False) -> Iterator[str]:
    """Yield the text with its own line ends, so that offsets are true to the file."""
    with open_binary(path) as stream:
        yield from decode(name_of(path), stream, encoding, whole_lines)


def decode(name: str, stream: Any, encoding: str, whole_lines: bool = False) -> Iterator[str]:
    """A byte-order mark wins over `encoding`."""
    buffered = io.BufferedReader(stream)
    marked, mark = read_bom(buffered.peek(4))
    buffered.read(len(mark or b""))
    encoding = marked or encoding.removesuffix("-sig")
    text = io.TextIOWrapper(buffered, encoding, errors="surrogateescape", newline="")
    line = 1
    try:
        while piece := text.readline() if whole_lines else text.read(_PIECE_CHARACTERS):
            if fault := NOT_TEXT.search(piece):
                line += piece.count("\n", 0, fault.start())
                raise UnicodeError
            yield piece
            line += 1 if whole_lines else piece.count("\n")
    except UnicodeError:
        raise InputError(
            f"{name}:{line}: not {encoding} text. It is binary, or in another encoding: try "
            "--encoding cp1252 or --encoding utf-16"
        ) from None
    finally:
        text.detach().detach()


def read_text(path: Path, encoding: str) -> str:
    return "".join(read_pieces(path, encoding))


def read_lines(path: Path, encoding: str) -> Iterator[tuple[str, str]]:
    """Yield each line, without its end, after its place as FILE:LINE."""
    name = name_of(path)
    for number, line in enumerate(read_pieces(path, encoding, whole_lines=True), 1):
        yield f"{name}:{number}", line.rstrip("\r\n")
