"""Measure our pipelines and the peers alike. Run it on an idle machine."""

import gc
import json
import os
import platform
import time
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from numpy.typing import NDArray

from id_compound_nouns.pipeline.pipe import SCOPES
from id_compound_nouns.pipeline.scorer import char_spans
from scripts.build.assets import files_of
from scripts.common import SPANS_KEY, TEST_SETS, read_docs, read_json, run, write_json
from scripts.research import peers
from scripts.research.timing import in_fresh_process, medians, peak_megabytes

RESAMPLES = 2000


def counts(find: peers.Finder, path: Path) -> NDArray[np.int64]:
    """For each sentence: right spans, and predicted plus gold spans."""
    gold = read_docs(path)
    rows = []
    for doc, spans in zip(gold, find(doc.text for doc in gold), strict=True):
        found, wanted = ({span[:2] for span in s} for s in (spans, char_spans(doc, SPANS_KEY)))
        rows.append((len(found & wanted), len(found) + len(wanted)))
    return np.array(rows)


def resampled_f1(rows: NDArray[np.int64]) -> NDArray[np.float64]:
    """Every system gets the same resamples of sentences, so that differences are paired."""
    chosen = np.random.default_rng(0).integers(len(rows), size=(RESAMPLES, len(rows)))
    right, total = rows[chosen].sum(1).T
    return 2 * right / np.maximum(total, 1)


def interval(samples: NDArray[np.float64]) -> list[float]:
    return np.percentile(samples, [2.5, 97.5]).tolist()


def time_system(kind: str, path: Path, lexicon: Path, news: Path) -> None:
    """Time one system in this process. `compare` calls it."""
    lines = news.read_text(encoding="utf-8").splitlines()
    words = sum(len(line.split()) for line in lines)
    spacy.blank("xx")  # spaCy's first pipeline imports every installed plugin
    started = time.perf_counter()
    find = peers.load(kind, path, lexicon, kind if kind in SCOPES else "common")
    result = {"load_seconds": time.perf_counter() - started}
    for name in ("first_words_per_second", "warm_words_per_second"):
        gc.collect()  # so that no pass pays for the garbage before it
        started = time.perf_counter()
        list(find(lines))
        result[name] = words / (time.perf_counter() - started)
    print(json.dumps(result | {"peak_megabytes": peak_megabytes()}))


def time_limits(pipeline: Path, news: Path) -> None:
    """Time long texts without punctuation, and spaCy's own start. `compare` calls it."""
    nlp = spacy.load(pipeline)
    words = " ".join(filter(str.isalpha, news.read_text(encoding="utf-8").split()))
    text = f"{words} " * (900_000 // len(words) + 1)
    nlp(words)  # both lengths then meet the same, known words
    result = {}
    for size in (90_000, 900_000):
        gc.collect()
        started = time.perf_counter()
        nlp(text[:size])
        result[f"seconds_for_{size}_characters"] = time.perf_counter() - started
    result["peak_megabytes"] = peak_megabytes()
    started = time.perf_counter()
    spacy.blank("id")
    print(json.dumps(result | {"blank_id_seconds": time.perf_counter() - started}))


def accuracy(default: Path, trained: Path, corpus: Path, output: Path) -> None:
    """Span F1 on the test sets, with 95% bootstrap intervals."""
    lexicon = corpus / "lexicon.msgpack"
    results: dict[str, Any] = {}
    default_samples: dict[str, NDArray[np.float64]] = {}
    for name, path in peers.systems(default, trained, lexicon).items():
        find = peers.load(name, path, lexicon)
        for test_set in TEST_SETS:
            rows = counts(find, corpus / "test" / f"{test_set}.spacy")
            samples = resampled_f1(rows)
            lead = default_samples.setdefault(test_set, samples) - samples
            f1 = 2 * rows[:, 0].sum() / rows[:, 1].sum()
            scores = {"f": f1, "interval": interval(samples), "default_lead": interval(lead)}
            results.setdefault(name, {})[test_set] = scores
            print(f"{name} on {test_set}: {100 * f1:.1f}")
    write_json(output, results)


def compare(default: Path, trained: Path, lexicon: Path, output: Path, repeats: int = 5) -> None:
    """Speed, memory and size. Each figure is the median of fresh processes, taken in turn."""
    paths, [news] = peers.systems(default, trained, lexicon), files_of("ntrex")
    paths |= dict.fromkeys([*SCOPES[1:], "offsets"], default)
    runs: dict[str, list[dict[str, float]]] = {name: [] for name in [*paths, "limits"]}
    for repeat in range(repeats):
        print(f"Round {repeat + 1} of {repeats}")
        for name, path in paths.items():
            runs[name].append(
                in_fresh_process(__spec__.name, "time-system", name, path, lexicon, news)
            )
        runs["limits"].append(in_fresh_process(__spec__.name, "time-limits", default, news))
    results = medians(runs)
    for name, path in paths.items():
        files = [file for file in (path, *path.rglob("*")) if file.is_file()]
        results[name]["disk_megabytes"] = sum(file.stat().st_size for file in files) / 1e6
    limits = results.pop("limits")
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    write_json(output, {"machine": machine, "systems": results, "limits": limits})
    print(json.dumps(read_json(output), indent=1))


if __name__ == "__main__":
    run(accuracy, compare, time_system, time_limits)
