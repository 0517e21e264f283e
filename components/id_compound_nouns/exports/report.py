"""The report: one offline page on which to look through a term list and check it."""

import hashlib
import json
import re
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from typing import TextIO

from ..terms.entry import Entry
from .plain import as_json

LABELS = {
    "NOUN_NOUN": "noun + noun",
    "NOUN_VERB": "noun + verb",
    "NOUN_ADJ": "noun + adjective",
    "NOUN": "noun",
}


def page(name: str, /, **values: str) -> str:
    """Fill each {{name}} of a page in one pass, with a value or else the file of that name."""
    folder = files(__package__).joinpath("pages")

    def filling(slot: re.Match[str]) -> str:
        return values[slot[1]] if slot[1] in values else folder.joinpath(slot[1]).read_text("utf-8")

    return re.sub(r"\{\{([\w.]+)\}\}", filling, folder.joinpath(name).read_text("utf-8"))


def write_report(entries: Sequence[Entry], stream: TextIO, title: str = "") -> None:
    # With no "<" in the data, no text can close the script element.
    terms = json.dumps(list(as_json(entries)), ensure_ascii=False).replace("<", "\\u003c")
    # The browser keeps decisions under this name, so that each list has its own.
    name = hashlib.sha256(ascii([title, *(e.term for e in entries)]).encode()).hexdigest()[:16]
    heading = escape(f"Terms of {title}" if title else "Terms")
    stream.write(
        page("report.html", terms=terms, labels=json.dumps(LABELS), title=heading, name=name)
    )
