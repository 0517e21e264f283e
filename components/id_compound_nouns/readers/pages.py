"""From the lines of printed pages to prose: no running heads, and paragraphs found again."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise, takewhile
from typing import NamedTuple

from ..words.patterns import BREAK, sentence_around
from .parts import Part

_MOST_RUNNING_LINES = 4  # at each edge
_MARGIN = 0.25  # of the page's height
_NEARBY_LINES = 5
_NARROWEST_COLUMN = 8  # in the size of its letters
_LONGEST_SENTENCE = 1500
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:hal\w*\W*|page )?(?:\d+|[ivx]+)(?: ?(?:dari|of|/) ?\d+)?\W*")
_CATCHWORD = re.compile(r"/?\s*((?:\S+ ){0,5}?\S+?)-? ?(?:…|\. ?\. ?\.)[ .…]*")
_LABEL = re.compile(r"(?:[^a-z].*|www\..*|\S+\.\S+)(?<![a-z][.,;])|[ivx]+")
_NO_LETTERS = re.compile(r"[\W\d]+")


class Line(NamedTuple):
    text: str
    left: float
    right: float
    depth: float  # of its baseline, from the top of the page
    size: float


class Page(NamedTuple):
    lines: list[Line]
    height: float


def without_furniture(pages: Sequence[Page]) -> list[list[Line]]:
    """Take out running heads and feet, page numbers and catchwords."""
    edges = [_edges(page) for page in pages]
    bodies = []
    for number, page in enumerate(pages):
        nearby = [*edges[max(number - 2, 0) : number], *edges[number + 1 : number + 3]]
        openings = [line.text for near in pages[number : number + 2] for line in near.lines]
        furniture = {line for line in page.lines if _is_catchword(line.text, openings)}
        for side, edge in enumerate(edges[number]):
            others = [line for both in nearby for line in both[side]]
            furniture |= _running_lines(
                [line for line in edge if line not in furniture], others, page
            )
        bodies.append([line for line in page.lines if line not in furniture])
    return bodies


def _edges(page: Page) -> tuple[list[Line], list[Line]]:
    """The outermost lines at the top and at the bottom, each from the outside in."""
    ordered = sorted(page.lines, key=lambda line: line.depth)
    count = _MOST_RUNNING_LINES + 1  # and a catchword
    return (
        [line for line in ordered[:count] if line.depth < _MARGIN * page.height],
        [line for line in ordered[::-1][:count] if line.depth > (1 - _MARGIN) * page.height],
    )


def _running_lines(edge: list[Line], others: list[Line], page: Page) -> set[Line]:
    def recurs(line: Line) -> bool:
        return bool(_PAGE_NUMBER.fullmatch(line.text)) or any(_repeats(line, o) for o in others)

    if not (run := list(takewhile(recurs, edge))):
        return set()
    # Prose repeats itself too. So a line must also look like a label, or stand apart from the rest.
    widest = max(line.right - line.left for line in page.lines)
    labels = takewhile(
        lambda line: line.right - line.left < 0.6 * widest and _LABEL.fullmatch(line.text), run
    )
    kept = list(labels)
    for count in range(len(run), len(kept), -1):
        last, outer = run[count - 1], set(run[:count])
        gaps = [abs(line.depth - last.depth) for line in page.lines if line not in outer]
        if gaps and min(gaps) > max(1.3 * _usual_step(page.lines), 1.7 * last.size):
            return outer
    return set(kept)


def _usual_step(lines: list[Line]) -> float:
    steps = [b.depth - a.depth for a, b in pairwise(lines) if b.depth - a.depth > a.size / 2]
    return sorted(steps)[len(steps) // 3] if len(steps) > 2 else 0


def _repeats(line: Line, other: Line) -> bool:
    if abs(line.depth - other.depth) > 2 * line.size:
        return False
    ours, theirs = (_NO_LETTERS.sub("", text) for text in (line.text, other.text))
    # OCR reads a letterhead a little differently on each page.
    return ours == theirs or (
        ours.isupper() and len(ours) < 40 and SequenceMatcher(None, ours, theirs).ratio() > 0.75
    )


def _is_catchword(text: str, openings: list[str]) -> bool:
    """A law's page ends in the next one's first words, and dots."""
    if not text.endswith((".", "…")) or not (words := _CATCHWORD.fullmatch(text)):
        return False
    return any(line != text and line.lower().startswith(words[1].lower()) for line in openings)


def _joints(lines: list[Line]) -> Iterator[str]:
    """For each line but the last: what comes after it, a space or the end of a paragraph."""
    usual_step = _usual_step(lines) or float("inf")
    for index, (line, following) in enumerate(pairwise(lines)):
        nearby = lines[max(index - _NEARBY_LINES, 0) : index + _NEARBY_LINES + 1]
        is_resized = abs(following.size - line.size) > 0.12 * line.size
        is_spaced = following.depth - line.depth > 1.4 * usual_step
        if line.text.endswith(("-", "\xad")) and line.text[-2:-1].isalpha():
            yield "\n"  # whether the hyphen stays is for the lexicon to say
        elif (
            BREAK in line.text + following.text
            or _had_room(line, following, nearby)
            or ((is_resized or is_spaced) and not following.text[0].islower())
        ):  # a row of a table
            yield "\n\n"
        else:
            yield " "


def _had_room(line: Line, following: Line, nearby: list[Line]) -> bool:
    """Would the next word have fitted? Then the line was ended on purpose."""
    goes_on = following.text[0].islower()
    column = [
        other.right
        for other in nearby
        if (abs(other.left - line.left) < 4 * line.size)
        or (not goes_on and other.left < line.right and other.right > line.left)
    ]
    margin = sorted(column or [line.right])[-2 if len(column) > 3 else -1]
    letter = (following.right - following.left) / len(following.text)
    if margin - line.right > letter * (1.3 * len(following.text.split()[0]) + 4):
        return True
    # Among short lines alone, as in a list, nothing shows where the margin is.
    is_wrapped = sum(abs(right - margin) < 4 * line.size for right in column) > 2
    return line.right - line.left < _NARROWEST_COLUMN * line.size or not (
        is_wrapped or goes_on or line.right - line.left > 2.5 * _NARROWEST_COLUMN * line.size
    )


def parts_of(name: str, bodies: Sequence[list[Line]]) -> Iterator[Part]:
    """Yield a part for each page, and one for each sentence that goes over a page break."""
    joints = _joints([line for body in bodies for line in body])
    texts = ("".join(line.text + next(joints, "") for line in body) for body in bodies)
    stretches: list[tuple[str, str]] = []
    begun, begun_on = "", 0
    for number, text in enumerate(texts, 1):
        if begun and text:
            cut = sentence_around(text, 0, 0, _LONGEST_SENTENCE)[1]
            stretches.append((f"pages {begun_on}-{number}", begun + text[:cut]))
            begun, text = "", text[cut:]
        if text:
            end = len(text)
            cut = sentence_around(text, end, end, _LONGEST_SENTENCE)[0]
            if not text[cut:].strip() or not any(bodies[number : number + 3]):
                cut = end
            stretches.append((f"page {number}", text[:cut]))
            begun, begun_on = text[cut:], number
    stretches = [(place, text) for place, text in stretches if text.strip()]
    offset = 0
    for count, (place, text) in enumerate(stretches, 1):
        yield Part(f"{name}, {place}", text, offset, count == len(stretches))
        offset += len(text)
