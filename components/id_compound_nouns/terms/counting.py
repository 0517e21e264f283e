"""Count compounds and words. Counts merge to the same result in any order and grouping.

Everything is counted under a key without case, spaces or hyphens, so that kerja sama,
kerjasama and Kerja-sama meet, in one pass and without knowing the terms beforehand.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from spacy.language import Language

from .. import released
from ..documents.parts import Part
from ..documents.tagging import map_batches
from ..pipeline.canonical import canonical_form
from ..pipeline.offsets import find_in_texts
from ..words.patterns import find_words, sentence_around
from ..words.spelling import analyse, on_one_line, with_visible_gaps

EXAMPLES = 3
_BEST_EXAMPLE_LENGTH = 100
_LONGEST_NESTED = 5  # words


class Example(NamedTuple):
    sentence: str
    source: str
    start: int  # of the term in the sentence
    end: int


@lru_cache(maxsize=1 << 18)
def word_key(word: str) -> str:
    return analyse(word, released.lexicon()).base.replace("-", "")


def term_key(text: str) -> str:
    return "".join(map(word_key, find_words(canonical_form(text))[0]))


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
def _readings(text: str) -> list[_Reading]:
    """The whole compound, then each shorter run of words inside it."""
    words, edges = find_words(with_visible_gaps(text, released.lexicon()))
    keys = list(map(word_key, words))
    spellings = [on_one_line(word, released.lexicon()) for word in words]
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


def _best(examples: list[Example]) -> list[Example]:
    """Prefer sentences of a readable length. Order of arrival plays no part."""
    best: dict[str, Example] = {}
    for example in sorted(examples, key=lambda e: (abs(len(e.sentence) - _BEST_EXAMPLE_LENGTH), e)):
        best.setdefault(example.sentence, example)
    return list(best.values())[:EXAMPLES]


def count_corpus(nlp: Language, parts: Iterable[Part], processes: int = 1) -> Counts:
    total = Counts()
    in_document: set[str] = set()
    for batch, counts in map_batches(_count_batch, nlp, parts, processes):
        if batch[0].offset:  # a long document goes on, and counts once for each key
            counts.documents = Counter(counts.documents.keys() - in_document)
            in_document.update(counts.documents)
        elif not batch[0].is_last:
            in_document = set(counts.documents)
        total.merge(counts)
    return total


def _count_batch(nlp: Language, batch: list[Part]) -> Counts:
    counts = Counts()
    found = find_in_texts(nlp, [part.text for part in batch])
    for part, (words, spans) in zip(batch, found, strict=True):
        counts.words.update(words)
        keys = set(map(word_key, words))
        source, line, counted = part.source, part.line, 0
        for start, end, label, _ in spans:
            if line:
                line, counted = line + part.text.count("\n", counted, start), start
                source = f"{part.source}:{line}"
            readings = _readings(part.text[start:end])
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
