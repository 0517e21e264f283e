"""Read the plain-text assets as people would have written them."""

import html
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from xml.etree import ElementTree

from assets import verify

# The reviews repeat each other, and would otherwise be a third of the text.
MOST_REVIEWS = 2000
_MARKS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"</?word>", ""),
        (r"\s+", " "),
        (r" ?@([-,.])@ ?", r"\1"),
        (r"\b(\w+) - (?=(?i:\1))", r"\1-"),
        (r" (?:- )?(nya)\b", r"\1"),
        (r'" ([^"]*?) "', r'"\1"'),
        (r" ([.,;:!?)%])", r"\1"),
        (r"\( ", "("),
    ]
]


def undo_tokenisation(line: str) -> str:
    line = html.unescape(line)
    for pattern, replacement in _MARKS:
        line = pattern.sub(replacement, line)
    return line.strip()


def read_plain_text(path: Path) -> list[str]:
    """Return a source's lines. The part of its name before any hyphen tells its format."""
    verify([path])
    source = path.stem.partition("-")[0]
    if source == "tico":
        return list(_indonesian_segments(path))
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    if source == "ntrex":
        return lines
    cells = [line.partition("\t")[0] for line in lines]
    if source in ("nerp", "nergrit"):  # a word a line
        cells = [" ".join(words) for has_words, words in groupby(cells, bool) if has_words]
    elif source == "am2ico":
        cells = cells[1:]
    elif source == "smsa":
        cells = cells[:MOST_REVIEWS]
    return [undo_tokenisation(cell) for cell in cells]


def _indonesian_segments(path: Path) -> Iterator[str]:
    for variant in ElementTree.parse(path).iter("tuv"):
        if variant.get("{http://www.w3.org/XML/1998/namespace}lang") == "id":
            yield "".join(variant.itertext()).strip()
