"""Set our term lists beside those of a stop-word baseline, C-value, gensim's Phrases and YAKE."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, product
from pathlib import Path
from typing import Any

import spacy
from spacy.lang.id.stop_words import STOP_WORDS

from id_compound_nouns import released
from id_compound_nouns.terms import find_terms
from id_compound_nouns.terms.keys import Run, inner_runs, key_of, run_of
from id_compound_nouns.terms.vocabulary import is_content
from id_compound_nouns.words.patterns import find_words
from scripts.build.assets import files_of
from scripts.build.defined_terms import used_terms, without_definitions
from scripts.build.plain_text import read_source
from scripts.common import run, write_json

TOP_OF_LAW, TOP_OF_NEWS = 100, 200
CORPORA = {"news (NERP)": "nerp", "news (NTREX)": "ntrex", "Wikipedia (AM2iCo)": "am2ico"}
Ranking = tuple[str, list[str]]  # settings, and phrases best first


def runs_between_stops(lines: list[str]) -> Counter[Run]:
    """The stops are marks, verbs, function words and those of citations."""
    runs = (
        tuple(words)
        for line in lines
        for kept, words in groupby(find_words(line.lower())[0], is_content)
        if kept
    )
    return Counter(words for words in runs if 1 < len(words) < 9)


def stop_word_rankings(lines: list[str]) -> Iterator[Ranking]:
    runs = runs_between_stops(lines)
    yield "whole runs", [" ".join(words) for words, _ in runs.most_common()]
    for words, count in list(runs.items()):
        runs.update(dict.fromkeys(inner_runs(words), count))
    yield "also inside longer runs", [" ".join(words) for words, _ in runs.most_common()]


def c_value_rankings(lines: list[str]) -> Iterator[Ranking]:
    """Frantzi, Ananiadou and Mima's measure, over the same runs."""
    runs = runs_between_stops(lines)
    totals, hosts = runs.copy(), defaultdict(list)
    for words, count in runs.items():
        for inner in inner_runs(words):
            totals[inner] += count
            hosts[inner].append(words)

    def c_value(words: Run) -> float:
        nested = sum(totals[host] for host in hosts[words]) / max(len(hosts[words]), 1)
        return math.log2(len(words)) * (totals[words] - nested)

    yield "", [" ".join(words) for words in sorted(totals, key=c_value, reverse=True)]


def gensim_rankings(lines: list[str]) -> Iterator[Ranking]:
    from gensim.models.phrases import Phrases

    sentences = [find_words(line.lower())[0] for line in lines]
    for scoring, min_count in product(("default", "npmi"), (2, 3, 5, 10, 20)):
        settings = {"threshold": -1 if scoring == "npmi" else 1e-6, "scoring": scoring}
        model = Phrases(sentences, min_count, delimiter=" ", **settings)
        scores = model.export_phrases()
        ranked = sorted(scores, key=lambda phrase: -scores[phrase])
        phrases = [phrase for phrase in ranked if phrase.replace(" ", "").isalpha()]
        name = f"{scoring}, min_count {min_count}"
        yield name, phrases
        yield f"{name}, stop list", [p for p in phrases if STOP_WORDS.isdisjoint(p.split())]


def yake_rankings(lines: list[str]) -> Iterator[Ranking]:
    from yake import KeywordExtractor

    text = "\n".join(lines)
    # YAKE favours capitals, and so names; in lower case it finds more common nouns.
    for size, (case, recased) in product(
        (2, 3), {"as written": text, "lower": text.lower()}.items()
    ):
        extractor = KeywordExtractor(lan="id", n=size, dedup_lim=1, top=10**6)
        yield f"{size} words, {case}", [phrase for phrase, _ in extractor.extract_keywords(recased)]


PEERS: dict[str, Callable[[list[str]], Iterable[Ranking]]] = {
    "runs between stop words": stop_word_rankings,
    "C-value": c_value_rankings,
    "gensim": gensim_rankings,
    "YAKE": yake_rankings,
}


def distinct_runs(phrases: Iterable[str]) -> list[Run]:
    runs = (run_of(phrase, released.lexicon()) for phrase in phrases)
    return list({key_of(words): words for words in runs if len(words) > 1}.values())


def on_laws(nlp: Any) -> dict[str, Any]:
    """Each peer has the settings that are best on these very laws."""
    found: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for path in files_of("held-out-law"):
        law = without_definitions(path.read_text(encoding="utf-8"))
        gold = set(map(key_of, distinct_runs(used_terms(law))))
        rankings = {name: peer(law.text.splitlines()) for name, peer in PEERS.items()}
        for name, of_system in (
            {"ours": [("", [t.term for t in find_terms(nlp, [law.text])])]} | rankings
        ).items():
            for settings, phrases in of_system:
                keys = list(map(key_of, distinct_runs(phrases)))
                hits = {"top": len(gold & {*keys[:TOP_OF_LAW]}), "listed": len(gold & {*keys})}
                found[name][settings].update(hits, terms=len(gold), length=len(keys), laws=1)
    return {
        name: {"settings": (best := max(tried, key=lambda s: tried[s]["top"])), **tried[best]}
        for name, tried in found.items()
    }


def on_corpus(nlp: Any, lines: list[str]) -> dict[str, int]:
    def listed(phrases: Iterable[str]) -> int:
        return sum(map(released.lexicon().has_compound, distinct_runs(phrases)[:TOP_OF_NEWS]))

    ours = {
        f"--rank {rank}": listed(t.term for t in find_terms(nlp, lines, rank=rank))
        for rank in ("set", "field")
    }
    return ours | {
        name: max(listed(p[:2000]) for _, p in peer(lines)) for name, peer in PEERS.items()
    }


def main(pipeline: Path, output: Path) -> None:
    nlp = spacy.load(pipeline)
    corpora = {name: on_corpus(nlp, read_source(source)) for name, source in CORPORA.items()}
    print(results := {"laws": on_laws(nlp), "corpora": corpora})
    write_json(output, results)


if __name__ == "__main__":
    run(main)
