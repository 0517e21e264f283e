"""Train a peer until its dev score stops rising, with its settings chosen on the dev sets."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from spacy.cli.init_config import init_config
from spacy.cli.train import train
from spacy.tokens import Doc
from thinc.api import NumpyOps, set_current_ops

from id_compound_nouns.pipeline.gold import span_keys
from id_compound_nouns.pipeline.scorer import SpanScores, char_spans
from scripts.common import SPANS_KEY, read_split, run
from scripts.research import peers

PIPELINES = {"spancat": ["spancat"], "ner": ["ner"], "parser": ["morphologizer", "parser"]}
THRESHOLDS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5)
PENALTIES = ({"c1": 0.0, "c2": 0.3}, {"c1": 0.1, "c2": 0.1})


def f1(find: peers.Finder, gold: list[Doc], key: str = SPANS_KEY) -> float:
    scores = SpanScores()
    for doc, spans in zip(gold, find(doc.text for doc in gold), strict=True):
        scores.add(doc.text, spans, char_spans(doc, key))
    return scores.spans.fscore


def train_spacy(name: str, corpus: Path, output: Path, max_steps: int) -> None:
    set_current_ops(NumpyOps(use_blis=False))  # the same sums, often twice as fast
    config = init_config(lang="id", pipeline=PIPELINES[name], optimize="efficiency", silent=True)
    # With our tokenizer no gold span is lost to misalignment, and the peer loads as fast.
    config["nlp"]["tokenizer"] = {"@tokenizers": "id_compound_nouns.Tokenizer.v1"}
    config["paths"].update(train=str(corpus / "train"), dev=str(corpus / "dev"))
    training = config["training"]
    training.update(max_steps=max_steps, eval_frequency=min(400, max_steps), patience=1600)
    if name == "spancat":
        spancat = config["components"]["spancat"]
        spancat["spans_key"] = SPANS_KEY
        spancat["suggester"]["sizes"] = [2, 3, 4]
        training["score_weights"] = dict.fromkeys(training["score_weights"])
        training["score_weights"][f"spans_{SPANS_KEY}_f"] = 1.0
    with TemporaryDirectory() as folder:
        config.to_disk(Path(folder, "config.cfg"))
        train(Path(folder, "config.cfg"), output)


def choose_threshold(pipeline: Path, dev: list[Doc]) -> None:
    nlp = spacy.load(pipeline)
    settings = nlp.get_pipe("spancat").cfg  # type: ignore[attr-defined]

    def f1_at(threshold: float) -> float:
        settings["threshold"] = threshold
        return f1(lambda texts: map(peers.best_without_overlap, nlp.pipe(texts)), dev)

    settings["threshold"] = max(THRESHOLDS, key=f1_at)
    print(f"Threshold: {settings['threshold']}")
    nlp.to_disk(pipeline)


def train_crfsuite(corpus: Path, output: Path, key: str) -> None:
    import pycrfsuite

    trainer = pycrfsuite.Trainer(verbose=False)
    for doc in read_split(corpus / "train"):
        doc.set_ents(list(doc.spans[key]))
        tags = [f"{token.ent_iob_}-{token.ent_type_}".rstrip("-") for token in doc]
        trainer.append(peers.crfsuite_features([token.text for token in doc]), tags)
    dev = read_split(corpus / "dev")
    output.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as folder:
        scores = {}
        for index, penalties in enumerate(PENALTIES):
            path = Path(folder, str(index))
            trainer.set_params({**penalties, "delta": 1e-3})  # L-BFGS stops on a level loss
            trainer.train(str(path))
            scores[path] = f1(peers.load("crfsuite", path, Path()), dev, key)
            print(f"{penalties}: dev F1 {100 * scores[path]:.1f}")
        shutil.copyfile(max(scores, key=scores.__getitem__), output)


def main(name: str, corpus: Path, output: Path, max_steps: int = 20_000) -> None:
    """NAME is spancat, ner, parser or crfsuite. The model is saved as OUTPUT/model-best."""
    if name == "crfsuite":
        for file, key in zip(("model-best", "wide"), span_keys(SPANS_KEY, "common"), strict=True):
            train_crfsuite(corpus, output / file, key)
    else:
        train_spacy(name, corpus, output, max_steps)
    if name == "spancat":
        choose_threshold(output / "model-best", read_split(corpus / "dev"))


if __name__ == "__main__":
    run(main)
