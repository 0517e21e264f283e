"""From counts to terms, best first. No dictionary, and no confidence of the model, is used."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from statistics import geometric_mean
from typing import NamedTuple

from ..pipeline.canonical import canonical_form
from .counting import Counts, Example, term_key, word_key


class Term(NamedTuple):
    term: str
    label: str
    count: int  # type: ignore[assignment]
    documents: int
    score: float
    variants: list[str]
    examples: list[Example]


class Evidence(NamedTuple):
    """What a corpus says of one term."""

    total: int  # alone, nested or written as one word
    alone: int
    joined: int  # written as one word
    word_counts: list[int]


def termhood(evidence: Evidence) -> float:
    """Frequency, weighted by how tightly the words keep to each other, and by shortness."""
    # The 0.2 keeps terms that were seen once in the order of their association.
    frequency = math.log(evidence.total + 0.2)
    return frequency * association(evidence) ** 0.25 / 2 ** (len(evidence.word_counts) - 2)


def association(evidence: Evidence) -> float:
    """The term's count over the geometric mean of its words' counts: 1 if they never part."""
    counts = (max(count + evidence.joined, evidence.total) for count in evidence.word_counts)
    return evidence.total / geometric_mean(counts)


def keyness(count: int, words: int, other_count: int, other_words: int) -> float:
    """Log-likelihood (G²), negative for a term that is more typical of the other corpus."""
    rate = (count + other_count) / (words + other_words)
    sides = ((count, words), (other_count, other_words))
    g2 = 2 * sum(seen * math.log(seen / (size * rate)) for seen, size in sides if seen)
    return g2 if count * other_words >= other_count * words else -g2


class _Totals:
    def __init__(self, counts: Counts) -> None:
        self.words: Counter[str] = Counter()
        self.spellings: dict[str, dict[str, int]] = defaultdict(dict)
        for (key, spelling), count in counts.spellings.items():
            self.spellings[key][spelling] = count
        for word, count in counts.words.items():
            if any(map(str.isalnum, word)):
                key = word_key(word)
                self.words[key] += count
                if key in self.spellings:
                    self.spellings[key][word] = count
        self.size = self.words.total()

    def count(self, key: str) -> int:
        return sum(self.spellings[key].values()) if key in self.spellings else self.words[key]


def _most_common(counts: dict[str, int]) -> list[str]:
    return sorted(counts, key=lambda item: (-counts[item], item))


def rank(
    counts: Counts,
    *,
    known: Iterable[str] = (),
    reference: Counts | None = None,
    min_count: int = 1,
    measure: Callable[[Evidence], float] = termhood,
) -> list[Term]:
    totals = _Totals(counts)
    other = None if reference is None else _Totals(reference)
    if other is not None and not other.size:
        raise ValueError("the reference corpus has no words")
    known_keys = set(map(term_key, known))
    # Only what stood alone at least once is a term; a mere fragment is counted but not listed.
    forms: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    labels: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for (key, spelling, label), count in counts.spans.items():
        if key not in known_keys and totals.count(key) >= min_count:
            forms[key][canonical_form(spelling)] += count
            labels[key][label] += count

    terms = []
    for key, canonical_counts in forms.items():
        # The most open spelling names the term: pemain sepak bola, not pemain sepakbola.
        name = max(_most_common(canonical_counts), key=lambda form: form.count(" "))
        total = totals.count(key)
        if other is None:
            word_counts = [totals.words[word_key(word)] for word in name.split()]
            alone = sum(canonical_counts.values())
            score = measure(Evidence(total, alone, totals.words[key], word_counts))
        else:
            score = keyness(total, totals.size, other.count(key), other.size)
        label, variants = _most_common(labels[key])[0], _most_common(totals.spellings[key])
        documents, examples = counts.documents[key], counts.examples[key]
        terms.append(Term(name, label, total, documents, round(score, 3), variants, examples))
    return sorted(terms, key=lambda term: (-term.score, -term.count, term.term))
