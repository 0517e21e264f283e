"""Build general.npz: the general frequencies of words and runs, and glosses of single words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from id_compound_nouns.files import replacing
from id_compound_nouns.terms.equivalents.alignment import token
from id_compound_nouns.terms.matching import general_hash
from id_compound_nouns.terms.measures import as_level
from id_compound_nouns.words.hashed import HashedTable
from scripts.build.assets import verify
from scripts.build.structure.survey import Run, Survey, read_survey
from scripts.common import run

# A field's own terms must not pass for general language, but its formulas should.
WEIGHTS = {"wikipedia": 4.0, "news": 4.0, "law": 1.0, "speeches": 1.0, "reviews": 0.5}
_OTHER_WEIGHT = 0.25


def general_rates(survey: Survey, weights: dict[str, float]) -> HashedTable:
    in_spans = {span[i : i + 2] for span in survey.spans for i in range(len(span) - 1)}
    shares = {name: weights.get(name, _OTHER_WEIGHT) for name in survey.words}
    rates: dict[int, float] = defaultdict(float)
    counts: Counter[int] = Counter()
    for name, words in survey.words.items():
        size = sum(count for word, count in words.items() if word[:1].isalnum())
        runs: dict[Run, int] = {(word,): count for word, count in words.items()}
        runs |= {r: n for r, n in survey.runs[name].items() if len(r) > 2 or r in in_spans}
        for words_of_run, count in runs.items():
            key = general_hash(words_of_run)
            rates[key] += shares[name] / sum(shares.values()) * count / size
            counts[key] += count
    keys = [key for key in rates if counts[key] > 1]
    return HashedTable.build(keys, np.array([as_level(rates[key]) for key in keys], np.uint8), 0)


def read_glosses(path: Path) -> Iterator[tuple[str, str]]:
    """Yield each headword of the Wiktionary file with each of its short English glosses."""
    verify([path])
    for line in path.read_text(encoding="utf-8-sig").splitlines():
        headword = re.split(r"[|\t]", line)[0]
        for sense in re.findall(r"<li>(.*?)</li>", line):
            for gloss in re.split(r"[,;:.]", re.sub(r"\([^()]*\)|<[^<>]*>", "", sense)):
                gloss = re.sub(r"^(?:to|an?|the) ", "", " ".join(gloss.lower().split()))
                if re.fullmatch(r"[a-z-]+(?: [a-z-]+){0,3}", gloss):
                    yield headword, gloss


def main(survey: Path, wiktionary: Path, output: Path) -> None:
    # Compounds are left out, so that their glosses can score the equivalents.
    single = {pair for pair in read_glosses(wiktionary) if " " not in "".join(pair)}
    glosses = np.unique(
        np.array([[int(token(w)) for w in pair] for pair in single], np.uint32).reshape(-1, 2),
        axis=0,
    )
    rates = general_rates(read_survey(survey), WEIGHTS)
    with replacing(output) as draft, draft.open("wb") as file:
        np.savez(file, glosses=glosses, **rates.as_arrays("rates"))
    print(f"{output}: {len(rates.keys)} frequencies, {len(glosses)} glosses")


if __name__ == "__main__":
    run(main)
