"""The paper's protocol: eight models, ten folds over PUD, under two label sets.

Each finished fold is a file in WORK, so a run that is stopped goes on where it was.
"""

import gc
import hashlib
import os
import random
import time
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import torch
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import fix_random_seed, load_config, load_model_from_config, registry
from thinc.api import Config
from tqdm import tqdm

from id_compound_nouns.files import replacing
from id_compound_nouns.training.treebank.rule import find_listed
from id_compound_nouns.words.lexicon import Lexicon
from scripts.build.stamp import stamp
from scripts.common import ROOT, SPANS_KEY, read_docs, read_json, run, score, write_json

CONFIGS = ROOT / "configs" / "paper"
MODELS = {
    "CRF": "crf",
    "Self-Attention+CRF": "attention",
    "Bi-LSTM+CRF": "lstm",
    "3-gram CNN+CRF": "cnn3",
    "TextCNN+CRF": "textcnn",
    "SHOMA": "shoma",
    "TextCNN+Bi-LSTM+CRF": "textcnn_lstm",
    "TextCNN+Self-Attention+CRF": "textcnn_attention",
}
LABEL_SETS = ("rule", "dictionary")
FOLDS = 10
PATIENCE = 5  # epochs, counted once the model finds any span


class Job(NamedTuple):
    corpus: Path
    lexicon: Path
    label_set: str
    model: str
    fold: int
    max_epochs: int


def model_config(model: str) -> Config:
    differences = {"components": {"compound_nouns": load_config(CONFIGS / f"{MODELS[model]}.cfg")}}
    return load_config(CONFIGS / "base.cfg").merge(differences)


@cache
def labelled_docs(corpus: Path, lexicon_path: Path, label_set: str) -> list[Doc]:
    docs = read_docs(corpus)
    if label_set == "dictionary":
        lexicon = Lexicon.from_disk(lexicon_path)
        for doc in docs:
            listed = find_listed([t.text for t in doc], lexicon, [t.pos_ for t in doc])
            doc.spans[SPANS_KEY] = [Span(doc, *compound) for compound in listed]
    random.Random(0).shuffle(docs)
    return docs


def split(docs: list[Doc], fold: int) -> tuple[list[Doc], list[Doc], list[Doc]]:
    """Return the sentences to train on, to stop on, and to test on."""
    others = [doc for index, doc in enumerate(docs) if index % FOLDS != fold]
    training = [doc for index, doc in enumerate(others) if index % FOLDS != fold]
    return training, others[fold::FOLDS], docs[fold::FOLDS]


def fit(nlp: Language, training: list[Doc], stopping: list[Doc], job: Job) -> int:
    """Train, and keep the epoch that is best on the stopping slice. Return its number."""
    settings = registry.resolve(nlp.config.interpolate()["training"])
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in training]
    pipe: Any = nlp.get_pipe("compound_nouns")
    pipe.initialize(lambda: examples, lexicon=str(job.lexicon))
    best_score, best_epoch, best_weights = 0.0, 0, b""
    for epoch in range(1, (job.max_epochs or settings["max_epochs"]) + 1):
        random.shuffle(examples)
        for batch in settings["batcher"](examples):
            pipe.update(batch, drop=settings["dropout"], sgd=settings["optimizer"])
        f1 = score(nlp, stopping)["spans"]["f"]
        if f1 > best_score or best_score == 0:
            best_score, best_epoch, best_weights = f1, epoch, pipe.model.to_bytes()
        elif epoch - best_epoch >= PATIENCE:
            break
    pipe.model.from_bytes(best_weights)
    return best_epoch


def run_fold(job: Job, output: Path) -> None:
    docs = labelled_docs(job.corpus, job.lexicon, job.label_set)
    training, stopping, test = split(docs, job.fold)
    fix_random_seed(job.fold)
    nlp = load_model_from_config(model_config(job.model), auto_fill=True)
    gc.freeze()  # or each collection walks all that torch has imported
    started = time.process_time()
    epoch = fit(nlp, training, stopping, job)
    training_seconds = time.process_time() - started
    scores = score(nlp, test)
    with replacing(output.with_suffix(".weights")) as draft:
        pipe: Any = nlp.get_pipe("compound_nouns")
        draft.write_bytes(pipe.to_bytes(exclude=["vocab"]))
    result = {"fold": job.fold, "spans": scores["spans"], "words": scores["words"]}
    write_json(output, result | {"best_epoch": epoch, "training_seconds": training_seconds})


def time_folds(paths: dict[Job, Path]) -> dict[Job, float]:
    """Words a second from raw text, over all of the corpus, when training no longer disturbs."""
    torch.set_num_threads(1)
    texts = [doc.text for doc in read_docs(next(iter(paths)).corpus)]
    words = sum(len(text.split()) for text in texts)
    pipelines = {m: load_model_from_config(model_config(m), auto_fill=True) for m in MODELS}
    speeds = {}
    for job, path in tqdm(paths.items(), desc="Timing", unit="fold"):
        nlp = pipelines[job.model]
        pipe: Any = nlp.get_pipe("compound_nouns")
        pipe.from_bytes(path.with_suffix(".weights").read_bytes(), exclude=["vocab"])
        list(nlp.pipe(texts))  # so that the timed pass knows every word
        gc.freeze()
        started = time.process_time()
        list(nlp.pipe(texts))
        speeds[job] = words / (time.process_time() - started)
    return speeds


def result_path(work: Path, job: Job) -> Path:
    """Named by everything that the fold reads, so that no stale result is taken up."""
    settings = f"{model_config(job.model).to_str()}{job.max_epochs}{stamp('network')}".encode()
    digest = hashlib.sha256(settings + job.corpus.read_bytes() + job.lexicon.read_bytes())
    return work / f"{job.label_set}-{MODELS[job.model]}-{job.fold}-{digest.hexdigest()[:8]}.json"


def summarise(folds: list[dict[str, Any]]) -> dict[str, Any]:
    """Average as the paper does: without the best and the worst fold, by span F1."""
    kept = sorted(folds, key=lambda fold: fold["spans"]["f"])[1:-1]
    scores = {
        unit: {name: fmean(fold[unit][name] for fold in kept) for name in "prf"}
        for unit in ("spans", "words")
    }
    timing = {k: fmean(f[k] for f in folds) for k in ("training_seconds", "words_per_second")}
    return {**scores, **timing, "folds": folds}


def main(
    corpus: Path, lexicon: Path, work: Path, output: Path, processes: int = 0, max_epochs: int = 0
) -> None:
    jobs = [
        Job(corpus, lexicon, label_set, model, fold, max_epochs)
        for label_set in LABEL_SETS
        for fold in range(FOLDS)
        for model in MODELS
    ]
    paths = {job: result_path(work, job) for job in jobs}
    waiting = [job for job in jobs if not paths[job].exists()]
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"  # one fold a core
    pool = ProcessPoolExecutor(processes or None, mp_context=get_context("spawn"))
    try:
        futures = [pool.submit(run_fold, job, paths[job]) for job in waiting]
        done = len(jobs) - len(waiting)
        for future in tqdm(as_completed(futures), initial=done, total=len(jobs), unit="fold"):
            future.result()
    finally:
        pool.shutdown(cancel_futures=True)

    folds: dict[str, dict[str, list[Any]]] = {labels: {} for labels in LABEL_SETS}
    for job, speed in time_folds(paths).items():
        fold = read_json(paths[job]) | {"words_per_second": speed}
        folds[job.label_set].setdefault(job.model, []).append(fold)
    write_json(output, {k: {m: summarise(f) for m, f in v.items()} for k, v in folds.items()})


if __name__ == "__main__":
    run(main)
