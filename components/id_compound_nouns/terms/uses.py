"""The second pass: all uses of each candidate, also where the tagger missed it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from ..readers.parts import Part
from ..running.workers import map_batches
from ..words.features import FLAGS, SHAPE, Flag, Shape
from ..words.sentences import Ints, Sentences
from .definitions import FOLLOWED_BY, abbreviation_at, definition_at
from .examples import best_examples
from .matching import Matcher, Matches, hash_of
from .tables import Best, Tables


@dataclass
class Uses(Tables):
    """Each table is by the key of a term."""

    sizes: Counter[str] = field(default_factory=Counter)  # but this, which has the "words"
    spellings: Counter[tuple[str, str]] = field(default_factory=Counter)
    documents: Counter[str] = field(default_factory=Counter)
    capitalised: Counter[str] = field(default_factory=Counter)  # as a whole, among small letters
    abbreviations: Counter[tuple[str, str]] = field(default_factory=Counter)
    definitions: Best = field(default_factory=Best)
    examples: Best = field(default_factory=Best)

    def totals(self) -> Counter[str]:
        totals: Counter[str] = Counter()
        for (key, _), count in self.spellings.items():
            totals[key] += count
        return totals


class _Counted(NamedTuple):
    uses: Uses
    in_first: set[str]  # the keys in the batch's first document, if an earlier batch began it
    in_last: set[str]


def count_uses(matcher: Matcher, parts: Iterable[Part], processes: int = 1) -> Uses:
    total = Uses()
    counted: set[str] = set()  # for the document that goes on
    for batch, (uses, in_first, in_last) in map_batches(partial(_count, matcher), parts, processes):
        uses.documents.subtract(counted & in_first)
        is_one_document = batch[0].offset and not any(part.is_last for part in batch[:-1])
        counted = counted | in_last if is_one_document else in_last
        total.merge(uses)
    return total


def _count(matcher: Matcher, batch: list[Part]) -> _Counted:
    read, matches = matcher.read([part.text for part in batch])
    terms, starts, ends, _ = matches
    uses, keys = Uses(), np.array(matcher.keys, dtype=object)
    uses.sizes["words"] = int((read.features[:, SHAPE] != Shape.SYMBOL).sum())
    words, found = read.words, keys[terms].tolist()
    written = (" ".join(words[a:b]) for a, b in zip(starts.tolist(), ends.tolist(), strict=True))
    uses.spellings.update(zip(found, written, strict=True))
    uses.capitalised.update(keys[terms[_are_capitalised(read, starts, ends)]].tolist())

    parts = read.text_starts.searchsorted(starts, "right") - 1
    of_parts = np.cumsum([0, *(part.is_last for part in batch[:-1])])
    documents, in_documents = np.divmod(
        np.unique(of_parts[parts] * len(keys) + terms), max(len(keys), 1)
    )
    uses.documents.update(keys[in_documents].tolist())
    for index, offers in best_examples(batch, read, matches, parts):
        uses.examples.offer(matcher.keys[index], offers)
    _add_definitions(uses, batch, read, matches, parts, found)
    in_first = keys[in_documents[documents == 0]] if batch[0].offset else ()
    in_last = () if batch[-1].is_last else keys[in_documents[documents == of_parts[-1]]]
    return _Counted(uses, set(in_first), set(in_last))


def _are_capitalised(read: Sentences, starts: Ints, ends: Ints) -> np.ndarray:
    """From its first word to its last, and with no capital on the word to either side."""
    has_capital = np.append(read.features[:, SHAPE] > Shape.LOWER, False)
    shows_nothing = has_capital.copy()
    shows_nothing[read.first_words] = False
    is_inner = read.features[ends - 1, FLAGS] & Flag.CAPITALISED != 0
    return has_capital[starts] & is_inner & ~shows_nothing[starts - 1] & ~shows_nothing[ends]


def _add_definitions(
    uses: Uses, batch: list[Part], read: Sentences, matches: Matches, parts: Ints, keys: list[str]
) -> None:
    _, starts, ends, hashes = matches
    triggers = np.array([hash_of([word]) for word in FOLLOWED_BY], dtype=np.uint64)
    chosen = (
        np.flatnonzero(np.isin(hashes.take(ends, mode="clip"), triggers)) if len(ends) else ends
    )
    places = zip(
        read.offsets[starts[chosen], 0].tolist(),
        read.offsets[ends[chosen] - 1, 1].tolist(),
        strict=True,
    )
    for index, part, (start, end) in zip(
        chosen.tolist(), parts[chosen].tolist(), places, strict=True
    ):
        if abbreviation := abbreviation_at(batch[part].text, start, end):
            uses.abbreviations[keys[index], abbreviation] += 1
        if definition := definition_at(batch[part].text, start, end):
            uses.definitions.offer(keys[index], [(definition,)])
