"""Train a spaCy peer from spaCy's own efficiency config, until its dev score stops rising."""

from pathlib import Path
from tempfile import TemporaryDirectory

from common import SPANS_KEY, run
from spacy.cli.init_config import init_config
from spacy.cli.train import train

import id_compound_nouns.words.tokenizer  # noqa: F401

PIPELINES = {"spancat": ["spancat"], "ner": ["ner"], "parser": ["morphologizer", "parser"]}


def main(name: str, corpus: Path, output: Path, max_steps: int = 20_000) -> None:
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


if __name__ == "__main__":
    run(main)
