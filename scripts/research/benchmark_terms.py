"""Compare our term lists with gensim's Phrases and YAKE, and time `terms` against `nlp.pipe`."""

import gc
import json
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import spacy
from spacy.lang.id.stop_words import STOP_WORDS

from id_compound_nouns import released
from id_compound_nouns.cli.main import main as command
from id_compound_nouns.readers.parts import as_parts
from id_compound_nouns.terms.counting import count_corpus
from id_compound_nouns.terms.measures import Evidence, association, termhood
from id_compound_nouns.terms.ranking import rank
from id_compound_nouns.words.patterns import find_words
from id_compound_nouns.words.spelling import analyse
from scripts.build.assets import files_of
from scripts.build.plain_text import read_source
from scripts.common import run, write_json
from scripts.research.benchmark import in_fresh_process, medians, peak_megabytes

TOP = 200
# The ranking was chosen on the first of these, and on texts that are not among them.
CORPORA = {"news (NERP)": "nerp", "news (NTREX)": "ntrex", "Wikipedia (AM2iCo)": "am2ico"}
MEASURES: dict[str, Callable[[Evidence], float]] = {
    "ours": termhood,
    "count alone": lambda evidence: evidence.alone,
    "count with nested": lambda evidence: evidence.total,
    "association": lambda evidence: association(evidence) * (evidence.total > 2),
}
Ranking = tuple[str, list[str]]  # settings, and phrases best first


def listed_in_top(phrases: Iterable[str]) -> int:
    """Count dictionary entries among the first distinct phrases of two words or more."""
    lexicon = released.lexicon()
    bases = (tuple(analyse(word, lexicon).base for word in phrase.split()) for phrase in phrases)
    top = [words for words in dict.fromkeys(bases) if len(words) > 1][:TOP]
    return sum(map(lexicon.has_compound, top))


def gensim_rankings(lines: list[str]) -> Iterator[Ranking]:
    from gensim.models.phrases import Phrases

    sentences = [find_words(line.lower())[0] for line in lines]
    for scoring, min_count in product(("default", "npmi"), (2, 3, 5, 10, 20)):
        threshold = -1 if scoring == "npmi" else 1e-6
        model = Phrases(sentences, min_count, threshold, scoring=scoring, delimiter=" ")
        scores = model.export_phrases()
        ranked = sorted(scores, key=lambda phrase: -scores[phrase])
        phrases = [phrase for phrase in ranked if phrase.replace(" ", "").isalpha()]
        settings = f"{scoring}, min_count {min_count}"
        yield settings, phrases
        yield f"{settings}, stop list", [p for p in phrases if STOP_WORDS.isdisjoint(p.split())]


def yake_rankings(lines: list[str]) -> Iterator[Ranking]:
    from yake import KeywordExtractor

    text = "\n".join(lines)
    # YAKE favours capitals, and so names; in lower case it finds more common nouns.
    cases = {"as written": text, "lower case": text.lower()}
    for window, case in product((1, 2), cases):
        extractor = KeywordExtractor(lan="id", n=2, window_size=window, dedup_lim=1, top=10**6)
        keywords = extractor.extract_keywords(cases[case])
        yield f"two words, window {window}, {case}", [phrase for phrase, _ in keywords]


def compare(pipeline: Path, output: Path) -> None:
    """Each peer gets the settings that are best on the very corpus that it is scored on."""
    nlp = spacy.load(pipeline)
    results: dict[str, Any] = {}
    for name, source in CORPORA.items():
        lines = read_source(source)
        counts = count_corpus(nlp, as_parts(lines))
        listed = {
            key: listed_in_top(
                term.term for term in rank(counts, released.lexicon(), measure=measure)
            )
            for key, measure in MEASURES.items()
        }
        settings = {}
        for peer, rankings in (("gensim", gensim_rankings), ("YAKE", yake_rankings)):
            listed[peer], settings[peer] = max((listed_in_top(p), s) for s, p in rankings(lines))
        results[name] = {"listed": listed, "settings": settings}
        print(name, results[name])
    write_json(output, results)


def time_once(task: str, pipeline: Path, file: Path) -> None:
    """Time `nlp.pipe` or the whole command, each with its load. `time-terms` calls it."""
    spacy.blank("xx")  # spaCy's first pipeline imports every installed plugin
    started = time.perf_counter()
    if task == "pipe":
        nlp = spacy.load(pipeline)
        gc.freeze()  # as the command does
        for _ in nlp.pipe(file.read_text(encoding="utf-8").splitlines()):
            pass
    else:
        options = ["--model", str(pipeline), "--output", str(file.with_suffix(".csv"))]
        if command(["terms", str(file), "--input-format", "lines", *options]):
            raise SystemExit(1)
    seconds = time.perf_counter() - started
    print(json.dumps({"seconds": seconds, "peak_megabytes": peak_megabytes()}))


def time_terms(pipeline: Path, output: Path, repeats: int = 3) -> None:
    """Medians over fresh processes, on NTREX and on ten copies of it. Needs an idle machine."""
    news = files_of("ntrex")[0].read_text(encoding="utf-8")
    runs: dict[str, list[dict[str, float]]] = {}
    with TemporaryDirectory() as folder:
        for _, copies, task in product(range(repeats), (1, 10), ("pipe", "terms")):
            file = Path(folder, "news.txt")
            file.write_text(news * copies, encoding="utf-8")
            result = in_fresh_process(__spec__.name, "time-once", task, pipeline, file)
            runs.setdefault(f"{task}_x{copies}", []).append(result)
    print(medians(runs))
    write_json(output, medians(runs))


if __name__ == "__main__":
    run(compare, time_once, time_terms)
