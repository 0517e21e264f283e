"""From counts to terms, best first."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from ..words.headwords import canonical_form
from ..words.lexicon import Lexicon
from ..words.spelling import on_one_line
from .counting import Counts, inner_runs, term_key, word_key
from .entry import Entry
from .measures import Evidence, keyness, termhood


class _Totals:
    def __init__(self, counts: Counts, lexicon: Lexicon) -> None:
        self.words: Counter[str] = Counter()
        self.spellings: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
        for (key, spelling), count in counts.spellings.items():
            self.spellings[key][spelling] = count
        for word, count in counts.words.items():
            if any(map(str.isalnum, word)):
                key = word_key(word, lexicon)
                self.words[key] += count
                if key in self.spellings:
                    self.spellings[key][on_one_line(word, lexicon)] += count
        self.size = self.words.total()

    def count(self, key: str) -> int:
        return sum(self.spellings[key].values()) if key in self.spellings else self.words[key]


def _most_common(counts: dict[str, int]) -> list[str]:
    return sorted(counts, key=lambda item: (-counts[item], item))


def _name(canonical_counts: dict[str, int]) -> str:
    """The most open spelling names a term: pemain sepak bola, not pemain sepakbola."""
    return max(_most_common(canonical_counts), key=lambda form: form.count(" "))


def _inner_keys(word_keys: list[str]) -> set[str]:
    return {"".join(word_keys[first:stop]) for first, stop in inner_runs(len(word_keys))}


def rank(
    counts: Counts,
    lexicon: Lexicon,
    *,
    known: Iterable[str] = (),
    reference: Counts | None = None,
    min_count: int = 1,
    measure: Callable[[Evidence], float] = termhood,
) -> list[Entry]:
    totals = _Totals(counts, lexicon)
    other = None if reference is None else _Totals(reference, lexicon)
    if other is not None and not other.size:
        raise ValueError("the reference corpus has no words")
    known_keys = {term_key(term, lexicon) for term in known}
    # Only what stood alone at least once is a term; a mere fragment is counted but not listed.
    forms: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    labels: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for (key, spelling, label), count in counts.spans.items():
        forms[key][canonical_form(spelling, lexicon)] += count
        labels[key][label] += count

    names = {key: _name(canonical_counts) for key, canonical_counts in forms.items()}
    words = {key: [word_key(word, lexicon) for word in name.split()] for key, name in names.items()}
    compounds_with = Counter(word for keys in words.values() for word in set(keys))
    hosts = Counter(inner for keys in words.values() for inner in _inner_keys(keys))

    terms = []
    for key, name in names.items():
        total = totals.count(key)
        if key in known_keys or total < min_count:
            continue
        if other is None:
            evidence = Evidence(
                total=total,
                alone=sum(forms[key].values()),
                joined=totals.words[key],
                hosts=hosts[key],
                word_counts=[totals.words[word] for word in words[key]],
                word_compounds=[compounds_with[word] for word in words[key]],
                word_lengths=list(map(len, words[key])),
            )
            score = measure(evidence)
        else:
            score = keyness(total, totals.size, other.count(key), other.size)
        label, variants = _most_common(labels[key])[0], _most_common(totals.spellings[key])
        documents, examples = counts.documents[key], counts.examples[key]
        terms.append(Entry(name, label, total, documents, round(score, 3), variants, examples))
    return sorted(terms, key=lambda term: (-term.score, -term.count, term.term))
