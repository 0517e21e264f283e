"""The record of a glossary entry. CSV, JSON and Spark all follow its fields, in their order."""

from dataclasses import dataclass, fields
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


@dataclass(frozen=True)
class Entry:
    term: str
    label: str
    count: int
    documents: int
    score: float
    variants: list[str]
    examples: list[Example]

    def as_term(self) -> Term:
        return Term(*(getattr(self, name) for name in Term._fields))


FIELDS = tuple(field.name for field in fields(Entry))
