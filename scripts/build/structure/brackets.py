"""Brackets to learn from and to score on: model-labelled ones, and the treebanks' heads."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc

from id_compound_nouns.structure.analysis import Analysis
from id_compound_nouns.words.headwords import canonical_form
from id_compound_nouns.words.lexicon import Lexicon
from scripts.common import SPANS_KEY


class Bracketed(NamedTuple):
    form: str  # canonical
    heads: tuple[int, ...]  # of each word but the first
    is_set: bool = False


def read_brackets(path: Path) -> Iterator[Bracketed]:
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        if labelled := re.fullmatch(r"([^ +#]+(?:(\+)[^ +]+ | [^ +]+\+)[^ +]+)( \*)?", line):
            yield Bracketed(
                labelled[1].replace("+", " "), (0, 0 if labelled[2] else 1), bool(labelled[3])
            )
        elif line and not line.startswith("#"):
            raise ValueError(f"{path}:{number}: expected 'a+b c' or 'a b+c'")


def treebank_brackets(docs: Iterable[Doc], lexicon: Lexicon) -> Iterator[Bracketed]:
    """Spans of three words or more in which each word but the first has its head before it."""
    for span in (span for doc in docs for span in doc.spans[SPANS_KEY] if len(span) > 2):
        heads = tuple(token.head.i - span.start for token in span[1:])
        form = canonical_form(span.text, lexicon)
        if len(form.split()) == len(span) and all(0 <= h <= i for i, h in enumerate(heads)):
            yield Bracketed(form, heads)


def heads_in(tree: Analysis, start: int = 0) -> tuple[int, ...]:
    if not tree.parts:
        return ()
    left, right = tree.parts
    return (*heads_in(left, start), start, *heads_in(right, start + len(left.text.split())))
