"""The record of a glossary entry. CSV, XLSX, JSON and Spark all follow its fields, in order."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import NamedTuple


class Example(NamedTuple):
    sentence: str
    source: str
    start: int  # of the term in the sentence
    end: int


class Term(NamedTuple):
    """The first fields of an `Entry`. Programs unpack this tuple, so it never grows."""

    term: str
    label: str
    count: int  # type: ignore[assignment]
    documents: int
    score: float
    variants: list[str]
    examples: list[Example]


@dataclass
class Entry:
    term: str
    label: str = ""
    count: int = 0
    documents: int = 0
    score: float = 0.0
    variants: list[str] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    abbreviation: str = ""
    definition: str = ""
    brackets: str = ""
    head: str = ""
    fixedness: float | None = None
    # Only a list that was made from translated text has these.
    equivalent: str = ""
    equivalent_confidence: float | None = None
    alternatives: list[str] = field(default_factory=list)
    equivalent_language: str = ""
    translations: list[Example] = field(default_factory=list)  # of the examples, one for each

    def as_term(self) -> Term:
        return Term(*(getattr(self, name) for name in Term._fields))


FIELDS = tuple(field.name for field in fields(Entry))
MONOLINGUAL_FIELDS = FIELDS[: FIELDS.index("equivalent")]


def fields_of(entries: Sequence[Entry]) -> tuple[str, ...]:
    is_bilingual = any(entry.equivalent or entry.equivalent_language for entry in entries)
    return FIELDS if is_bilingual else MONOLINGUAL_FIELDS
