"""Choose a term's example sentences, and make them fit to be read."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np

from .. import released
from ..readers.parts import Part
from ..words.layout import mend
from ..words.lexicon import Lexicon
from ..words.patterns import INVISIBLE, LINE_BREAK_HYPHEN
from ..words.sentences import Ints, Sentences
from ..words.spelling import on_one_line
from .entry import Example
from .matching import Matches
from .tables import KEPT

_BEST_LENGTH = 100
_REACH = 200  # characters to each side of the term
_NEW_LINE = re.compile(r"""\n(?=\s*["“(]?[A-Z])""")
_PARTED_WORD = re.compile(rf"\b\w++(?:(?:{LINE_BREAK_HYPHEN}|-?[{INVISIBLE}]+)\w+)+")
_UNSEEN = re.compile(f"[{INVISIBLE}]")


def best_examples(
    batch: list[Part], read: Sentences, matches: Matches, parts: Ints
) -> Iterator[tuple[int, list[tuple[Any, ...]]]]:
    """Yield each term with its best few sentences. Order of arrival plays no part."""
    terms, starts, ends, hashes = matches
    if not len(terms):
        return
    stops = read.lengths.cumsum()
    firsts, sentences = stops - read.lengths, stops.searchsorted(starts, "right")
    left, right = read.offsets[firsts, 0][sentences], read.offsets[stops - 1, 1][sentences]
    start, end = read.offsets[starts, 0], read.offsets[ends - 1, 1]
    # One number for how readable a sentence's length is, and for which sentence it is.
    contents = (np.add.reduceat(hashes, firsts) >> np.uint64(24)).astype(np.int64)
    merits = np.abs(right - left - _BEST_LENGTH).clip(max=9999) << 40 | contents[sentences]
    ranks = {source: rank for rank, source in enumerate(sorted({part.source for part in batch}))}
    order = np.lexsort((starts, np.array([ranks[p.source] for p in batch])[parts], merits, terms))
    order = order[
        (np.diff(terms[order], prepend=-1) != 0) | (np.diff(merits[order], prepend=-1) != 0)
    ]
    order = order[np.arange(len(order)) - terms[order].searchsorted(terms[order]) < KEPT]

    newlines: dict[int, Ints] = {}
    columns = (column[order].tolist() for column in (terms, merits, parts, left, right, start, end))
    for term, rows in groupby(zip(*columns, strict=True), lambda row: row[0]):
        offers = []
        for _, merit, index, first, last, at, to in rows:
            part, line = batch[index], 0
            if part.line:
                if index not in newlines:
                    newlines[index] = np.array([m.start() for m in re.finditer("\n", part.written)])
                line = part.line + int(newlines[index].searchsorted(at))
            first, last = max(first, at - 3 * _REACH), min(last, to + 3 * _REACH)
            around = part.text[first:at], part.text[at:to], part.text[to:last]
            offers.append((merit, part.source, line, part.offset + at, *around))
        yield term, offers


def as_example(offer: tuple[Any, ...], lexicon: Lexicon) -> Example:
    _, source, line, _, before, term, after = offer
    return example(before, term, after, f"{source}:{line}" if line else source, lexicon)


def example(before: str, term: str, after: str, source: str, lexicon: Lexicon) -> Example:
    whole = before + term + after
    if "\n" in whole:
        breaks = [m.end() for m in _NEW_LINE.finditer(whole) if _follows_heading(whole, m.start())]
        after = whole[
            len(before + term) : min([at for at in breaks if at > len(before + term)], default=None)
        ]
        before = before[max([at for at in breaks if at <= len(before)], default=0) :]
    if not whole.isprintable() or "  " in whole:
        before, term, after = (on_a_line(text, lexicon) for text in (before, term, after))
    if len(before) > _REACH:
        before = "… " + before[-_REACH:].partition(" ")[2]
    if len(after) > _REACH:
        after = after[:_REACH].rpartition(" ")[0] + " …"
    before = before.lstrip()
    return Example(before + term + after.rstrip(), source, len(before), len(before + term))


def on_a_line(text: str, lexicon: Lexicon) -> str:
    text = _PARTED_WORD.sub(lambda word: on_one_line(word[0], lexicon), mend(text, lexicon))
    return re.sub(r"\s+", " ", _UNSEEN.sub("", text))


def _follows_heading(text: str, newline: int) -> bool:
    """A line with no stop, before one with a capital, is a heading unless it was wrapped."""
    line, following = text[:newline].rpartition("\n")[2], text[newline + 1 :].partition("\n")[0]
    words = line.split()
    if not words or words[-1][-1] in ",-" or "function" in released.lexicon().lists_of(words[-1]):
        return False
    is_title = sum(word[0].isupper() for word in words) > 0.7 * len(words)
    return is_title or not (55 <= len(line) <= 100 and len(following) <= len(line) + 15)
