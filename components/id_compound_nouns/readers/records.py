"""JSON, and the texts in its records."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

from .textfile import NOT_TEXT, InputError, read_lines

DEEPEST = 200
_BRACKET_OR_STRING = re.compile(r'([][{}])|"(?:[^"\\]++|\\.)*+"?')
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1, "": 0}


def parse_json(text: str, name: str, line: int | None = None) -> Any:
    """`line` is where the text stands, if it is one line of its file."""
    if text.count("[") + text.count("{") > DEEPEST:
        depths = accumulate(map(_STEPS.__getitem__, _BRACKET_OR_STRING.findall(text)))
        if max(depths) > DEEPEST:
            raise InputError(f"{name}:{line or 1}: JSON nested more than {DEEPEST} deep")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        has_more = not line and error.msg == "Extra data"
        raise InputError(
            f"{name}:{line or error.lineno}: broken JSON at column {error.colno}: {error.msg}"
            + "; for a record on each line, use --input-format jsonl" * has_more
        ) from None


def read_jsonl(path: Path, encoding: str) -> Iterator[tuple[str, Any]]:
    """Yield each record after its place."""
    for place, line in read_lines(path, encoding):
        if line.strip():
            name, _, number = place.rpartition(":")
            # Joined files have a byte-order mark on each part.
            yield place, parse_json(line.lstrip("\ufeff"), name, int(number))


def text_in(record: Any, field: str, place: str) -> str:
    """A null is an empty text."""
    if not isinstance(record, dict):
        raise InputError(f"{place}: expected a JSON object")
    if field not in record:
        raise InputError(f"{place}: no field {field!r} among {list(record)}; see --field")
    text = "" if record[field] is None else record[field]
    if not isinstance(text, str):
        raise InputError(f"{place}: the field {field!r} is not a string")
    if NOT_TEXT.search(text):
        raise InputError(f"{place}: the field {field!r} holds NUL or half a surrogate pair")
    return text
