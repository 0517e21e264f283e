"""Markdown. What is no prose is blanked out, so that offsets stay true to the file."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyromark

from ...words.patterns import BREAK, JOINER
from ..markup import GAP
from ..options import Options
from ..parts import Part, cut_into_parts
from ..textfile import name_of, read_text

SUFFIXES = (".md", ".markdown")
_EXTENSIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_HEADING_ATTRIBUTES
    | pyromark.Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
    | pyromark.Options.ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
)
_INLINE = {"Emphasis", "Strong", "Strikethrough", "Link"}
_WITHOUT_PROSE = {"CodeBlock", "MetadataBlock", "Image"}
# Code in HTML, and the shortcodes of site generators.
_CODE = re.compile(
    r"(?is)<(script|style|pre|code|kbd)\b.{0,20000}?</\1>|\{\{.{0,300}?\}\}|\{%.{0,300}?%\}"
)
_TAG = re.compile(r"(?s)<!--.*?(?:-->|$)|</?([a-zA-Z]\w*)[^<>]*>|&#?\w+;")
_INLINE_TAGS = {"a", "b", "em", "i", "mark", "span", "strong", "u"}
_SET_INSIDE_A_WORD = re.compile(r"(?<=[^\W_])\0+(?=[^\W_])")


def read(path: Path, options: Options) -> Iterator[Part]:
    text = read_text(path, options.encoding)
    line = 1
    for _, prose, offset, is_last, _ in cut_into_parts(
        "", [_prose(re.sub(r"\r(?!\n)", "\n", text).replace("\xa0", " "))]
    ):
        part = Part(name_of(path), prose, offset, is_last, line)
        part.original = text[offset : offset + len(prose)]
        line += part.original.count("\n")
        yield part


def _prose(text: str) -> str:
    kept = ["\0"] * len(text)
    block_edges = []
    hidden = 0  # how many elements that hold no prose are open
    for kind, value, start, end in _events(text):
        if kind in ("Start", "End"):
            tag = next(iter(value)) if isinstance(value, dict) else value
            hidden += (tag in _WITHOUT_PROSE) * (1 if kind == "Start" else -1)
            if tag not in _INLINE:
                block_edges += [start - 1, end - 1, end]
            if tag == "HtmlBlock":
                kept[start:end] = _TAG.sub(_blank_tag, text[start:end])
        elif kind == "Text" and not hidden:
            kept[start:end] = (
                text[start:end] if len(value) == end - start else value[:1].ljust(end - start, "\0")
            )
        elif kind == "InlineHtml":
            kept[start:end] = _TAG.sub(_blank_tag, text[start:end])
        elif kind in ("SoftBreak", "HardBreak"):
            # A line break is a space, but after a hyphen it may part a word.
            kept[end - 1] = "\n" if kind == "HardBreak" or text[start - 1] in "-\xad" else " "
        elif kind == "Code":
            kept[start] = GAP
    for code in _CODE.finditer(text):
        if "`" not in text[code.start() - 1 : code.start()]:
            kept[slice(*code.span())] = GAP.ljust(len(code[0]))
    for edge in block_edges:
        if 0 <= edge < len(kept) and kept[edge] in "\0\n":
            kept[edge] = BREAK
    joined = _SET_INSIDE_A_WORD.sub(lambda marks: JOINER * len(marks[0]), "".join(kept))
    return joined.replace("\0", " ")


def _events(text: str) -> Iterator[tuple[str, Any, int, int]]:
    """The parser counts bytes, and we characters."""
    data = np.frombuffer(text.encode() + b" ", dtype=np.uint8)
    characters = (data & 0xC0 != 0x80).cumsum() - 1
    for event, place in pyromark.events_with_range(text, options=_EXTENSIONS):
        [(kind, value)] = event.items() if isinstance(event, dict) else [(event, None)]
        yield kind, value, characters.item(place["start"]), characters.item(place["end"])


def _blank_tag(tag: re.Match[str]) -> str:
    is_inline = tag[1] is None or tag[1].lower() in _INLINE_TAGS
    return (" " if is_inline else BREAK).ljust(len(tag[0]))
