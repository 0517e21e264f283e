"""Count compounds and words. Counts merge to the same result in any order and grouping.

Everything is counted under a key without case, spaces or hyphens, so that kerja sama,
kerjasama and Kerja-sama meet, in one pass and without knowing the terms beforehand.
"""

import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import NamedTuple

from spacy.language import Language

from ..readers.parts import Part
from ..running.finding import find_in_texts, lexicon_of
from ..running.workers import map_batches
from ..words.headwords import canonical_form, headword
from ..words.layout import mend
from ..words.lexicon import Lexicon
from ..words.patterns import find_words, sentence_around
from ..words.spelling import on_one_line
from .entry import Example

EXAMPLES = 3
_BEST_EXAMPLE_LENGTH = 100
_LONGEST_NESTED = 5  # words


@lru_cache(maxsize=1 << 18)
def word_key(word: str, lexicon: Lexicon) -> str:
    return headword(word, lexicon).replace("-", "")


def term_key(text: str, lexicon: Lexicon) -> str:
    return "".join(word_key(word, lexicon) for word in find_words(canonical_form(text, lexicon))[0])


def inner_runs(length: int) -> list[tuple[int, int]]:
    """The start and end of each shorter run of words that a compound of this length holds."""
    return [
        (first, first + size)
        for size in range(2, min(length - 1, _LONGEST_NESTED) + 1)
        for first in range(length - size + 1)
    ]


class _Reading(NamedTuple):
    key: str
    spelling: str
    start: int
    end: int


@lru_cache(maxsize=1 << 16)
def _readings(text: str, lexicon: Lexicon) -> list[_Reading]:
    """The whole compound, then each shorter run of words inside it."""
    words, edges = find_words(mend(text, lexicon))
    keys = [word_key(word, lexicon) for word in words]
    spellings = [on_one_line(word, lexicon) for word in words]
    return [
        _Reading(
            "".join(keys[first:stop]),
            " ".join(spellings[first:stop]),
            edges[2 * first],
            edges[2 * stop - 1],
        )
        for first, stop in [(0, len(words)), *inner_runs(len(words))]
    ]


@dataclass
class Counts:
    words: Counter[str] = field(default_factory=Counter)  # as written
    spans: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # key, text, label
    spellings: Counter[tuple[str, str]] = field(default_factory=Counter)  # key, text; also nested
    documents: Counter[str] = field(default_factory=Counter)  # by key, of words and terms
    examples: dict[str, list[Example]] = field(default_factory=dict)

    def merge(self, other: "Counts") -> "Counts":
        self.words.update(other.words)
        self.spans.update(other.spans)
        self.spellings.update(other.spellings)
        self.documents.update(other.documents)
        for key, examples in other.examples.items():
            ours = self.examples.get(key)
            self.examples[key] = _best(ours + examples) if ours else examples
        return self

    def split(self, count: int) -> list["Counts"]:
        """Deal the keys out, the same way in every process, so that shares merge on their own."""
        shares = [Counts() for _ in range(count)]
        for name, table in vars(self).items():
            for key, value in table.items():
                getattr(shares[zlib.crc32(repr(key).encode()) % count], name)[key] = value
        return shares


def _best(examples: list[Example]) -> list[Example]:
    """Prefer sentences of a readable length. Order of arrival plays no part."""
    best: dict[str, Example] = {}
    for example in sorted(examples, key=lambda e: (abs(len(e.sentence) - _BEST_EXAMPLE_LENGTH), e)):
        best.setdefault(example.sentence, example)
    return list(best.values())[:EXAMPLES]


def count_corpus(nlp: Language, parts: Iterable[Part], processes: int = 1) -> Counts:
    total = Counts()
    in_document: set[str] = set()
    for batch, counts in map_batches(partial(_count_batch, nlp), parts, processes):
        if batch[0].offset:  # a long document goes on, and counts once for each key
            counts.documents = Counter(counts.documents.keys() - in_document)
            in_document.update(counts.documents)
        elif not batch[0].is_last:
            in_document = set(counts.documents)
        total.merge(counts)
    return total


def _count_batch(nlp: Language, batch: list[Part]) -> Counts:
    counts, lexicon = Counts(), lexicon_of(nlp)
    found = find_in_texts(nlp, [part.text for part in batch])
    for part, (words, spans) in zip(batch, found, strict=True):
        counts.words.update(words)
        keys = {word_key(word, lexicon) for word in words}
        source, line, counted = part.source, part.line, 0
        for start, end, label, _ in spans:
            if line:
                line, counted = line + part.text.count("\n", counted, start), start
                source = f"{part.source}:{line}"
            readings = _readings(part.text[start:end], lexicon)
            counts.spans[readings[0].key, readings[0].spelling, label] += 1
            left, right = sentence_around(part.text, start, end)
            sentence = part.text[left:right].lstrip()
            shift = start - right + len(sentence)
            sentence = sentence.rstrip()
            for key, spelling, first, stop in readings:
                keys.add(key)
                counts.spellings[key, spelling] += 1
                example = Example(sentence, source, shift + first, shift + stop)
                counts.examples.setdefault(key, []).append(example)
        counts.documents.update(keys)
    counts.examples = {k: _best(v) if len(v) > 1 else v for k, v in counts.examples.items()}
    return counts
