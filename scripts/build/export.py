"""Make a trained pipeline ready to ship: half-precision weights, no training vocabulary, and the
settings for training it further."""

import shutil
from pathlib import Path
from typing import Any

from spacy.util import load_config, load_model_from_config

from id_compound_nouns.models.shim import module_of
from id_compound_nouns.training.tuning import training_config
from scripts.common import run

OUR_MODULES = ("hashed_features", "network")


def main(trained: Path, output: Path) -> None:
    config = load_config(trained / "config.cfg").merge(training_config())
    config["paths"] = dict.fromkeys(config["paths"])
    # A fresh vocabulary: the trained one lists every word of the corpus, and loads slowly.
    nlp = load_model_from_config(config, auto_fill=True)
    pipe: Any = nlp.get_pipe("compound_nouns")
    pipe.from_disk(trained / "compound_nouns", exclude=["vocab"])
    for layer in pipe.model.walk():
        if layer.name in OUR_MODULES:
            module_of(layer).half().float()
    shutil.rmtree(output, ignore_errors=True)
    nlp.to_disk(output)


if __name__ == "__main__":
    run(main)
