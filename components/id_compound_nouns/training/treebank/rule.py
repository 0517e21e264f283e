"""The rule that derives compound spans from a tree. docs/annotation.md explains it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...words.lexicon import Lexicon
from ...words.spelling import analyse
from .icon import UNRELATED
from .sentence import Sentence

_RELATIONS = {
    "NOUN": {"nmod", "compound", "amod", "flat"},
    "ADJ": {"amod", "compound"},
    "VERB": {"acl", "amod", "compound"},
}
_VOICED_VERB = re.compile(r"me[lmnrwy]|di|ter")
_LONGEST_ENTRY = 6


class Compound(NamedTuple):
    start: int
    end: int
    label: str


def find_compounds(sentence: Sentence, lexicon: Lexicon) -> list[Compound]:
    rule = _Rule(sentence, lexicon)
    compounds = []
    start = 0
    while start < len(sentence):
        end = start + 1
        if rule.can_head(start):
            while end < len(sentence) and rule.joins(start, end):
                end += 1
        if end - start > 1:
            compounds.append(Compound(start, end, f"NOUN_{rule.pos[start + 1]}"))
        start = end
    return compounds


def find_listed(
    forms: Sequence[str], lexicon: Lexicon, pos: Sequence[str] | None = None
) -> Iterator[Compound]:
    """Find the longest dictionary matches; with `pos`, only those that start at a noun."""
    bases = [analyse(form, lexicon).base for form in forms]
    start = 0
    while start < len(bases):
        ends = range(min(start + _LONGEST_ENTRY, len(bases)), start + 1, -1)
        end = next((end for end in ends if lexicon.has_compound(bases[start:end])), None)
        if end is None or (pos is not None and pos[start] != "NOUN"):
            start += 1
            continue
        kind = pos[start + 1] if pos is not None and pos[start + 1] in _RELATIONS else "NOUN"
        yield Compound(start, end, f"NOUN_{kind}")
        start = end


def repair_initial_nouns(sentences: Sequence[Sentence], training: Iterable[Sentence]) -> int:
    """Retag common nouns that a sentence's first capital got tagged as names; count them."""
    nouns = {word.form for sentence in training for word in sentence if word.pos == "NOUN"}
    mistagged = [
        first
        for first, second, *_ in (sentence for sentence in sentences if len(sentence) > 1)
        if first.pos == "PROPN" and first.form.lower() in nouns and second.form.islower()
    ]
    for word in mistagged:
        word.pos = "NOUN"
    return len(mistagged)


class _Rule:
    def __init__(self, sentence: Sentence, lexicon: Lexicon) -> None:
        self.words = sentence
        self.lexicon = lexicon
        self.spellings = [analyse(word.form, lexicon) for word in sentence]
        self.lists = [
            {*lexicon.lists_of(spelling.standard), *lexicon.lists_of(spelling.base)}
            for spelling in self.spellings
        ]
        self.is_abbreviation = [
            word.form.startswith(lexicon.abbreviations.get(spelling.base, " "))
            for word, spelling in zip(sentence, self.spellings, strict=True)
        ]
        self.pos = [
            "NOUN" if is_abbreviation else word.pos
            for word, is_abbreviation in zip(sentence, self.is_abbreviation, strict=True)
        ]
        self.with_dependents = {w.head for w in sentence if w.relation not in ("punct", UNRELATED)}
        self.capitals_mark_names = any(
            word.form[:1].islower() and "title_small" not in lists
            for word, lists in zip(sentence, self.lists, strict=True)
        )

    def can_head(self, index: int) -> bool:
        lists = self.lists[index]
        if self.pos[index] != "NOUN" or not self._has_letters(index) or self._is_quantity(index):
            return False
        if "time_link" in lists or ("place" in lists and not self._is_listed_pair(index + 1)):
            return False
        # One capital before lower-case modifiers is no name, but two in a row are.
        return not (index and self._is_name(index) and self._is_name(index - 1))

    def joins(self, start: int, index: int) -> bool:
        word, pos, lists = self.words[index], self.pos[index], self.lists[index]
        if (
            word.head not in range(start, index)
            or word.relation.partition(":")[0] not in _RELATIONS.get(pos, ())
            or self.spellings[index - 1].clitic
            or not self._has_letters(index)
            or self._is_name(index)
            or word.is_ordinal
            or lists & {"ordinal", "duration"}
            or (pos == "VERB" and index in self.with_dependents)
        ):
            return False
        if self._is_listed_pair(index):
            return True
        if "pointing" in lists or self._is_quantity(index) or self._opens_time_phrase(index):
            return False
        base = self.spellings[index].base
        if pos == "ADJ":
            return not (
                "describing" in lists or self._is_superlative(base) or index in self.with_dependents
            )
        return pos == "NOUN" or not _VOICED_VERB.match(base)

    def _has_letters(self, index: int) -> bool:
        """Not a symbol, nor a number such as 1970-an or ke-2."""
        base = self.spellings[index].base
        return base.removeprefix("ke-")[:1].isalpha()

    def _is_name(self, index: int) -> bool:
        is_capitalised = self.words[index].form[:1].isupper()
        return self.capitals_mark_names and is_capitalised and not self.is_abbreviation[index]

    def _is_quantity(self, index: int) -> bool:
        is_counted = index > 0 and self.pos[index - 1] in ("NUM", "DET")
        return "quantity" in self.lists[index] or ("classifier" in self.lists[index] and is_counted)

    def _is_listed_pair(self, index: int) -> bool:
        pair = self.spellings[index - 1 : index + 1]
        return len(pair) == 2 and self.lexicon.has_compound(spelling.base for spelling in pair)

    def _is_superlative(self, base: str) -> bool:
        # "termal" and "teritorial" only start like one.
        return base.startswith("ter") and not base.endswith(("mal", "ial", "nal", "tik", "sier"))

    def _opens_time_phrase(self, index: int) -> bool:
        """The word belongs to what follows it, as in "harga | saat ini", "laba | tahun 2008"."""
        if "time_link" in self.lists[index]:
            return True
        if "time_unit" not in self.lists[index] or "time_part" in self.lists[index - 1]:
            return False
        return index + 1 < len(self.words) and (
            self.spellings[index + 1].base in ("ini", "itu", "depan")
            or "pointing" in self.lists[index + 1]
            or self.pos[index + 1] in ("NUM", "PROPN")
        )
