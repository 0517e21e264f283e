"""Translated texts with their uses of terms, and their words as the aligner sees them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ... import released
from ...readers.parts import Part, batches
from ...readers.textfile import logger
from ..keys import headword
from ..matching import Matcher
from .alignment import LONGEST_SENTENCE, Pair, token
from .phrases import WORD, function_words


class Use(NamedTuple):
    key: str
    start: int  # in aligned words
    end: int
    at: int  # in characters
    to: int


class Unit(NamedTuple):
    source: str
    text: str
    translation: str
    uses: list[Use]


class Memory(NamedTuple):
    units: list[Unit]
    pairs: list[Pair]  # without marks and function words, which would triple the aligner's work
    language: str
    function: set[str]


def is_aligned(word: str, function: set[str]) -> bool:
    return word[0].isalnum() and word not in function


def read_memory(parts: Iterable[Part], matcher: Matcher) -> Memory:
    units, ours = [], []
    languages: Counter[str] = Counter()
    indonesian = set(released.lexicon().lists.get("function", ()))
    for batch in batches(part for part in parts if part.translations):
        read, matches = matcher.read([part.text for part in batch])
        heads = {word: headword(word, matcher.lexicon) or "-" for word in set(read.words)}
        tokens = {word: token(head) for word, head in heads.items() if is_aligned(head, indonesian)}
        kept = [tokens[word] for word in read.words if word in tokens]
        ranks = np.cumsum([0, *(word in tokens for word in read.words)])
        firsts = ranks[read.text_starts]
        owners = read.text_starts.searchsorted(matches.starts, "right") - 1
        edges = (ranks[edge] - firsts[owners] for edge in (matches.starts, matches.ends))
        offsets = read.offsets[matches.starts, 0], read.offsets[matches.ends - 1, 1]
        uses: list[list[Use]] = [[] for _ in batch]
        for owner, term, *use in np.column_stack(
            [owners, matches.terms, *edges, *offsets]
        ).tolist():
            uses[owner].append(Use(matcher.keys[term], *use))
        for index, part in enumerate(batch):
            [(language, translation)] = (part.translations or {}).items()
            languages[language] += 1
            units.append(Unit(part.source, part.text, translation, uses[index]))
            ours.append(kept[firsts[index] : firsts[index + 1]])

    words = Counter(word for unit in units for word in WORD.findall(unit.translation.lower()))
    language = max(languages, key=languages.__getitem__, default="")
    memory = Memory([], [], language, function_words(language, words))
    tokens = {word: token(word) for word in words if is_aligned(word, memory.function)}
    too_long = []
    for unit, side in zip(units, ours, strict=True):
        other = [tokens[word] for word in WORD.findall(unit.translation.lower()) if word in tokens]
        if max(len(side), len(other)) > LONGEST_SENTENCE:
            too_long.append(unit.source)
        elif side and other:
            memory.units.append(unit)
            memory.pairs.append((side, other))
    if too_long:
        logger.warning(f"{too_long[0]}: too long to align, as are {len(too_long) - 1} more units")
    return memory
