"""From counted candidates to entries, best first."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from .. import released
from ..structure.analysis import analyse_all
from ..words.lexicon import Lexicon
from ..words.spelling import on_one_line
from .edges import Candidate
from .entry import Entry
from .examples import as_example, on_a_line
from .keys import Run
from .matching import general_hash
from .measures import Evidence, as_rate
from .naming import name_of
from .uses import Uses
from .vocabulary import LINKS


class Described(NamedTuple):
    key: str
    entry: Entry
    evidence: Evidence


def _most_common(counts: dict[str, int]) -> list[str]:
    return sorted(counts, key=lambda item: (-counts[item], item))


def _by_key(table: Counter[tuple[str, str]]) -> dict[str, dict[str, int]]:
    grouped: dict[str, dict[str, int]] = defaultdict(dict)
    for (key, text), count in table.items():
        grouped[key][text] = count
    return grouped


def _general_rates(runs: Iterable[Run]) -> list[float]:
    hashes = np.array(list(map(general_hash, runs)), dtype=np.uint64)
    return list(map(as_rate, released.general_frequencies().look_up(hashes).tolist()))


def _variants(spellings: dict[str, int], lexicon: Lexicon) -> dict[str, int]:
    variants: dict[str, int] = defaultdict(int)
    for spelling, count in spellings.items():
        if not spelling.isprintable() or " - " in spelling:
            spelling = (
                on_a_line(spelling, lexicon) if " " in spelling else on_one_line(spelling, lexicon)
            )
        variants[spelling.replace(" / ", "/")] += count
    return variants


def describe(
    terms: dict[str, Candidate], uses: Uses, words: Counter[str], lexicon: Lexicon
) -> list[Described]:
    spellings, abbreviations = _by_key(uses.spellings), _by_key(uses.abbreviations)
    variants = {key: _variants(spellings[key], lexicon) for key in terms}
    names = {
        key: name_of(variants[key] or {" ".join(t.run): 1}, lexicon) for key, t in terms.items()
    }
    trees = analyse_all(list(names.values()), released.evidence())
    size = uses.sizes["words"]
    in_terms = list({word for term in terms.values() for word in term.run})
    shares = {
        word: min(rate * size / max(words[word], 1), 1)
        for word, rate in zip(in_terms, _general_rates((word,) for word in in_terms), strict=True)
    }
    described = []
    for (key, term), rate in zip(
        terms.items(), _general_rates(t.run for t in terms.values()), strict=True
    ):
        entry = Entry(
            names[key].replace(" / ", "/"),
            next(iter(_most_common(term.labels)), "NOUN_NOUN" if len(term.run) > 1 else "NOUN"),
            term.total,
            uses.documents[key],
            variants=_most_common(variants[key]),
            examples=[as_example(offer, lexicon) for offer in uses.examples.get(key, ())],
            abbreviation=next(iter(_most_common(abbreviations.get(key, {}))), ""),
        )
        if key in uses.definitions:
            [(_, definition)] = uses.definitions[key][0]
            entry.definition = on_a_line(definition, lexicon).strip()
        has_link = not LINKS.isdisjoint(term.run[1:-1])
        if tree := trees.get(names[key]):
            entry.head, entry.fixedness = tree.head, tree.fixedness
            entry.brackets = "" if has_link else str(tree)  # the trees know no function words
        evidence = Evidence(
            term.total,
            term.alone,
            min(term.in_one_host, term.total),
            uses.capitalised[key],
            bool(entry.abbreviation or entry.definition),
            entry.fixedness or 0.0,
            rate * size,
            min(shares[word] for word in term.run),
        )
        described.append(Described(key, entry, evidence))
    return described


def ranked(described: Iterable[Described], measure: Callable[[Described], float]) -> list[Entry]:
    entries = []
    for term in described:
        term.entry.score = round(measure(term), 3)
        entries.append(term.entry)
    return sorted(entries, key=lambda entry: (-entry.score, -entry.count, entry.term))
