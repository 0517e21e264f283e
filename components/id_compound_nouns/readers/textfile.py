"""Open a user's file as text, and say where it is not."""

import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

STDIN = Path("-")
_PIECE_CHARACTERS = 1 << 16
# NUL, and the surrogates that stand for bytes which could not be decoded.
_NOT_TEXT = re.compile(r"[\x00\ud800-\udfff]")


class InputError(ValueError):
    """Bad input. The message names the file, the position and the cause."""


def name_of(path: Path) -> str:
    return "<stdin>" if path == STDIN else str(path).encode(errors="replace").decode()


def read_pieces(path: Path, encoding: str, whole_lines: bool = False) -> Iterator[str]:
    """Yield the text with its own line ends, so that offsets are true to the file."""
    line = 1
    with nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as stream:
        text = io.TextIOWrapper(stream, encoding, errors="surrogateescape", newline="")
        try:
            while piece := text.readline() if whole_lines else text.read(_PIECE_CHARACTERS):
                if fault := _NOT_TEXT.search(piece):
                    line += piece.count("\n", 0, fault.start())
                    raise UnicodeError
                yield piece
                line += 1 if whole_lines else piece.count("\n")
        except UnicodeError:
            raise InputError(
                f"{name_of(path)}:{line}: not {encoding.removesuffix('-sig')} text. It is binary, "
                "or in another encoding: try --encoding cp1252 or --encoding utf-16"
            ) from None
        finally:
            text.detach()


def read_lines(path: Path, encoding: str) -> Iterator[tuple[str, str]]:
    """Yield each line, without its end, after its place as FILE:LINE."""
    name = name_of(path)
    for number, line in enumerate(read_pieces(path, encoding, whole_lines=True), 1):
        yield f"{name}:{number}", line.rstrip("\r\n")


def read_jsonl(path: Path, encoding: str, field: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each record after its place. A null in `field` becomes an empty text."""
    for place, line in read_lines(path, encoding):
        if not line.strip():
            continue
        try:
            record = json.loads(line.lstrip("\ufeff"))  # joined files have a mark on each part
        except json.JSONDecodeError as error:
            raise InputError(f"{place}: broken JSON at column {error.colno}: {error.msg}") from None
        if not isinstance(record, dict):
            raise InputError(f"{place}: expected a JSON object on each line")
        if field not in record:
            raise InputError(f"{place}: no field {field!r} among {list(record)}; see --field")
        if record[field] is None:
            record[field] = ""
        if not isinstance(record[field], str):
            raise InputError(f"{place}: the field {field!r} is not a string")
        if _NOT_TEXT.search(record[field]):
            raise InputError(f"{place}: the field {field!r} holds NUL or half a surrogate pair")
        yield place, record
