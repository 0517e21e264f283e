"""Score equivalents by glosses that the aligner was not seeded with, beside the best Dice score."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import spacy

from id_compound_nouns.readers.parts import Part, from_cells
from id_compound_nouns.terms import Entry, find_entries, read_documents
from id_compound_nouns.terms.equivalents import add_equivalents
from id_compound_nouns.terms.equivalents.memory import read_memory
from id_compound_nouns.terms.equivalents.phrases import WORD, function_words
from id_compound_nouns.terms.keys import key_of, run_of
from id_compound_nouns.terms.matching import Matcher
from id_compound_nouns.words.lexicon import Lexicon
from scripts.build.assets import files_of
from scripts.build.structure.general import read_glosses
from scripts.common import run, write_json

SMALL = 200  # pairs
BANDS = {"1": 1, "2 to 4": 4, "5 or more": 10**9}


def memories() -> dict[str, list[Part]]:
    def by_id(source: str) -> dict[str, str]:
        lines = (
            line for path in files_of(source) for line in path.read_text("utf-8").splitlines()[1:]
        )
        return {row[0]: row[2] for row in csv.reader(lines, delimiter="\t")}

    english = by_id("sib-english")
    return {
        "ntrex": list(read_documents(*files_of("ntrex"), translation=files_of("ntrex-english")[0])),
        "sib": [
            p for key, text in by_id("sib").items() for p in from_cells(key, [text, english[key]])
        ],
        **{name: list(read_documents(*files_of(name))) for name in ("gnome", "python", "django")},
    }


def folded(phrase: str) -> str:
    """Number, hyphens and case make no other equivalent."""
    words = phrase.lower().replace("-", " ").split()
    return " ".join(w.removesuffix("s").removesuffix("e").replace("y", "i") for w in words)


def glosses(wiktionary: Path, lexicon: Lexicon) -> dict[str, set[str]]:
    [glossary] = files_of("blankon")
    rows = read_documents(glossary, field="Bahasa Indonesia", translation_field="Bahasa Inggris")
    listed = [
        (term, *(row.translations or {}).values()) for row in rows for term in row.text.split(";")
    ]
    found = defaultdict(set)
    for term, gloss in [*read_glosses(wiktionary), *listed]:
        if " " in term.strip():
            found[key_of(run_of(term.strip(), lexicon))].add(folded(gloss))
    return found


def phrases_in(text: str, function: set[str]) -> Iterator[str]:
    words = WORD.findall(text.lower())
    for size in range(1, 5):
        for run_ in zip(*(words[i:] for i in range(size)), strict=False):
            if all(word[0].isalpha() for word in run_) and function.isdisjoint((run_[0], run_[-1])):
                yield " ".join(run_)


def judged(
    nlp: Any, parts: list[Part], gold: dict[str, set[str]]
) -> Iterator[tuple[int, dict[str, str | None]]]:
    """For each term whose gloss its translations have: its uses, and how each method fared."""
    lexicon = nlp.get_pipe("compound_nouns").lexicon
    runs = {
        entry.term: run_of(entry.term, lexicon)
        for entry in find_entries(nlp, parts, equivalents=False)
    }
    runs = {term: run_ for term, run_ in runs.items() if key_of(run_) in gold}
    ours, unseeded = ([Entry(term) for term in runs] for _ in range(2))
    add_equivalents(ours, parts, lexicon)
    add_equivalents(unseeded, parts, lexicon, glosses=np.zeros((0, 2), np.uint32))
    units = read_memory(parts, Matcher(runs.values(), lexicon)).units
    phrases = [set(phrases_in(unit.translation, function_words("en", Counter()))) for unit in units]
    overall = Counter(phrase for of_unit in phrases for phrase in of_unit)
    places = defaultdict(set)
    for index, unit in enumerate(units):
        for use in unit.uses:
            places[use.key].add(index)
    for entry, bare in zip(ours, unseeded, strict=True):
        key = key_of(runs[entry.term])
        beside = Counter(phrase for index in places[key] for phrase in phrases[index])
        if gold[key].isdisjoint(map(folded, beside)):
            continue
        size, uses = len(runs[entry.term]), len(places[key])
        dice = max(
            beside,
            key=lambda p: (beside[p] / (uses + overall[p]), -abs(p.count(" ") + 1 - size), p),
        )
        answers = {"ours": entry.equivalent, "unseeded": bare.equivalent, "Dice": dice}
        yield (
            uses,
            {
                name: a and ("right" if folded(a) in gold[key] else "wrong")
                for name, a in answers.items()
            },
        )


def main(pipeline: Path, wiktionary: Path, output: Path) -> None:
    nlp: Any = spacy.load(pipeline)
    gold = glosses(wiktionary, nlp.get_pipe("compound_nouns").lexicon)
    results: dict[str, Counter[str]] = {name: Counter() for name in (*BANDS, "small")}

    def add(row: str, fared: dict[str, str | None]) -> None:
        results[row].update(["terms", *(f"{name} {how or 'empty'}" for name, how in fared.items())])

    for name, parts in memories().items():
        for uses, fared in judged(nlp, parts, gold):
            add(next(band for band, most in BANDS.items() if uses <= most), fared)
        for start in range(0, len(parts), SMALL) if name in ("ntrex", "sib") else ():
            for _, fared in judged(nlp, parts[start : start + SMALL], gold):
                add("small", fared)
    print(results)
    write_json(output, results)


if __name__ == "__main__":
    run(main)
