"""The rule that derives compound spans from a tree. docs/annotation.md explains it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...words.lexicon import Grade, Lexicon
from ...words.spelling import analyse
from .icon import UNRELATED
from .sentence import Sentence
from .words import Facts, Kind, facts_of

_RELATIONS = {
    "NOUN": {"nmod", "compound", "amod", "flat"},
    "ADJ": {"amod", "compound"},
    "VERB": {"acl", "amod", "compound"},
}
_OF_CAPITALS = {"nmod", "compound", "amod", "flat", "acl"}
_OF_ADVERBS = {"amod", "compound", "advmod", "nummod", "nmod", "fixed"}
_OF_CLAUSES = {UNRELATED, "nsubj", "nsubj:pass", "root", "conj", "parataxis", "appos"}
_VOICED = re.compile(r"me[lmnrwy]|di|ter")
_BORROWED_ENDINGS = ("mal", "ial", "nal", "tik", "sier")
_LONGEST_ENTRY = 6


class Compound(NamedTuple):
    start: int
    end: int
    label: str


def find_compounds(sentence: Sentence, lexicon: Lexicon, wide: bool = False) -> list[Compound]:
    """With `wide`, capitalised common words, letters and codes may be in a compound too."""
    rule = _Rule(sentence, lexicon, wide)
    compounds = []
    start = 0
    while start < len(sentence):
        end = start + 1
        if rule.can_head(start):
            while end < len(sentence) and rule.joins(start, end):
                end += 1
            while end - start > 1 and rule.needs_next(end - 1):
                end -= 1
        if end - start > 1:
            compounds.append(Compound(start, end, rule.label(start)))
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
    def __init__(self, sentence: Sentence, lexicon: Lexicon, wide: bool) -> None:
        self.words = sentence
        self.lexicon = lexicon
        # One more, for the end of the sentence. It is also at index -1, before the start.
        self.facts = [*facts_of(sentence, lexicon, wide), Facts("", False, set(), "", Kind.PLAIN)]
        self.with_dependents = {w.head for w in sentence if w.relation not in ("punct", UNRELATED)}

    def label(self, start: int) -> str:
        pos = self.facts[start + 1].pos
        return f"NOUN_{pos if pos in _RELATIONS else 'NOUN'}"

    def can_head(self, index: int) -> bool:
        facts, grade = self.facts[index], self._grade(index + 1)
        if not self._has_letters(index) or self._is_quantity(index) or self._cites(index):
            return False
        if self._opens_name(index) or facts.lists & {"time_link", "function"}:
            return False
        if facts.kind != Kind.PLAIN and index and self._goes_on_with_name(index):
            return False
        following = self.facts[index + 1].kind
        if (
            facts.kind == Kind.NAME and following != Kind.PLAIN
        ) or facts.kind == following == Kind.CODE:
            return False
        # A set expression is a noun, whatever its first word is: luar negeri, wajib pajak.
        if grade == Grade.SET and facts.pos != "PROPN" and self._is_bound(index + 1):
            return True
        return facts.pos == "NOUN" and ("place" not in facts.lists or grade >= Grade.TERM)

    def joins(self, start: int, index: int) -> bool:
        word, facts, grade = self.words[index], self.facts[index], self._grade(index)
        if (
            self.facts[index - 1].has_clitic
            or not self._has_letters(index)
            or facts.kind == Kind.NAME
            or facts.lists & {"duration", "function"}
            or self._cites(index)
            or self._opens_name(index)
        ):
            return False
        has_dependents = index in self.with_dependents
        if grade == Grade.SET and self._is_bound(index) and facts.pos != "PROPN":
            return not (facts.pos == "VERB" and has_dependents and _VOICED.match(facts.base))
        if word.head not in range(start, index):
            return False
        relation = word.relation.partition(":")[0]
        if facts.kind != Kind.PLAIN:  # the writer's capitals show that it belongs
            return facts.pos in _RELATIONS and relation in _OF_CAPITALS and self._is_in_title(index)
        is_established = grade >= Grade.TERM or self._ends_longer_term(start, index)
        if is_established and facts.pos not in _RELATIONS:  # pihak ketiga, kerja bersama
            return relation in _OF_ADVERBS and not has_dependents
        if relation not in _RELATIONS.get(facts.pos, ()) or (
            facts.pos == "VERB" and has_dependents
        ):
            return False
        if is_established:
            return True
        if word.is_ordinal or facts.lists & {"ordinal", "pointing"}:
            return False
        if self._is_quantity(index) or self._opens_time_phrase(index):
            return False
        return facts.pos == "NOUN" or (not has_dependents and self._classifies(facts, grade))

    def needs_next(self, index: int) -> bool:
        return "needs_next" in self.facts[index].lists and self._grade(index) < Grade.TERM

    def _classifies(self, facts: Facts, grade: int) -> bool:
        """Does an adjective or verb name a kind of its noun? Failing the pair, its form tells."""
        if grade == Grade.NO_COMPOUND:
            return False
        is_graded = grade == Grade.FREE
        if facts.pos == "VERB" and _VOICED.match(facts.base):
            return is_graded and facts.base.startswith("ter")
        if facts.base.startswith("ber") and self.lexicon.knows(facts.base[3:]):
            return is_graded
        if facts.pos == "VERB":
            return is_graded or not facts.base.startswith(("ber", "bekerja"))
        # "termal" and "teritorial" only start like a superlative.
        is_superlative = facts.base.startswith("ter") and not facts.base.endswith(_BORROWED_ENDINGS)
        return "describing" not in facts.lists and (is_graded or not is_superlative)

    def _grade(self, index: int) -> int:
        """Of a word with the one before it. What a dictionary lists is at least a term."""
        pair = self.facts[index - 1].base, self.facts[index].base
        grade = self.lexicon.grade_of(*pair)
        # The dictionaries also list mere glosses, such as rumah besar for "mansion".
        describes = self.facts[index - 1].pos == "NOUN" and "describing" in self.facts[index].lists
        if self.lexicon.has_compound(pair) and not (describes and grade == Grade.NO_COMPOUND):
            return Grade.TERM if Grade.UNGRADED < grade < Grade.TERM else Grade.SET
        return grade

    def _ends_longer_term(self, start: int, index: int) -> bool:
        """As bersama does in perjanjian kerja bersama, and tinggi in pertemuan tingkat tinggi."""
        is_loose = "describing" in self.facts[index].lists and not self.needs_next(index - 1)
        return self._grade(index) == Grade.FRAGMENT and index - start > 1 and not is_loose

    def _is_bound(self, index: int) -> bool:
        """Is a word in one phrase with the one before it, whichever of them is the head?"""
        if index == len(self.words) or self.words[index].relation in _OF_CLAUSES:
            return False
        before, word = self.words[index - 1 : index + 1]
        return word.head == index - 1 or (
            before.head == index and before.relation not in _OF_CLAUSES
        )

    def _has_letters(self, index: int) -> bool:
        """Not a symbol, a small letter, or a number such as 1970-an or ke-2."""
        facts = self.facts[index]
        is_long_enough = len(facts.base) > 1 or facts.kind == Kind.CODE
        return is_long_enough and facts.base.removeprefix("ke-")[:1].isalpha()

    def _goes_on_with_name(self, index: int) -> bool:
        """As Serikat does in Amerika Serikat. One capital before lower-case words is no name."""
        before = self.facts[index - 1]
        opens_with_capital = index == 1 and self.words[0].form[:1].isupper()
        if self.facts[index].kind == Kind.NAME:
            return before.kind == Kind.NAME or (opens_with_capital and before.kind == Kind.PLAIN)
        return before.kind == Kind.NAME or self._opens_name(index - 1)

    def _opens_name(self, index: int) -> bool:
        """As in Laut Merah and Kota Bandung, but not in Jalan Tol."""
        facts, following = self.facts[index], self.facts[index + 1]
        return (
            "name_heads" in facts.lists
            and self.words[index].form[:1].isupper()
            and following.kind in (Kind.CAPITALISED, Kind.NAME)
            and self._grade(index + 1) < Grade.TERM
        )

    def _is_in_title(self, index: int) -> bool:
        """A word before a name may be that name's first, unless it goes with the word before."""
        facts, grade = self.facts[index], self._grade(index)
        if facts.kind == Kind.CODE:
            return self.facts[index + 1].base != "." or index + 2 == len(self.words)  # no initial
        if facts.lists & {"pointing", "quantity"} or self._opens_time_phrase(index):
            return grade >= Grade.TERM
        least = Grade.TERM if self.facts[index - 1].kind == Kind.PLAIN else Grade.FRAGMENT
        return self.facts[index + 1].kind != Kind.NAME or grade >= least

    def _cites(self, index: int) -> bool:
        following = self.facts[index + 1].base
        is_label = following[:1].isdigit() or (len(following) == 1 and following.isalpha())
        return "citation" in self.facts[index].lists and is_label

    def _is_quantity(self, index: int) -> bool:
        lists, is_counted = self.facts[index].lists, self.facts[index - 1].pos in ("NUM", "DET")
        return "quantity" in lists or ("classifier" in lists and is_counted)

    def _opens_time_phrase(self, index: int) -> bool:
        """The word belongs to what follows it, as in "harga | saat ini", "laba | tahun 2008"."""
        lists, following = self.facts[index].lists, self.facts[index + 1]
        if "time_link" in lists:
            return True
        if "time_unit" not in lists or "time_part" in self.facts[index - 1].lists:
            return False
        return (
            following.base in ("ini", "itu", "depan")
            or "pointing" in following.lists
            or following.pos in ("NUM", "PROPN")
        )
