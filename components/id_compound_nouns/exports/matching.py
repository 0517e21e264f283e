"""A term list for programs that look for the terms: search engines and spaCy's ruler."""

import json
import re
from collections.abc import Sequence
from typing import Any, TextIO

from ..terms.entry import Entry
from .escaping import one_line


def _spellings(entry: Entry) -> list[str]:
    return list(dict.fromkeys(one_line(form).lower() for form in (entry.term, *entry.variants)))


def write_synonyms(entries: Sequence[Entry], stream: TextIO) -> None:
    """Solr's format: a line of equivalents for each term that has more than one spelling."""
    for spellings in map(_spellings, entries):
        if len(spellings) > 1:
            escaped = (re.sub(r"[\\,=#]", r"\\\g<0>", spelling) for spelling in spellings)
            stream.write(", ".join(escaped) + "\n")


def write_patterns(entries: Sequence[Entry], stream: TextIO) -> None:
    for entry in entries:
        patterns: list[Any] = [
            [{"LOWER": word} for word in spelling.split()]
            for spelling in _spellings(entry)
            if spelling.replace(" ", "").isalpha()
        ]
        # Tokenizers differ on hyphens, so the ruler's own gets to cut these.
        patterns += [f for f in entry.variants or [entry.term] if not f.replace(" ", "").isalpha()]
        for pattern in patterns:
            line = {"label": entry.label or "NOUN_NOUN", "pattern": pattern, "id": entry.term}
            stream.write(json.dumps(line, ensure_ascii=False) + "\n")
