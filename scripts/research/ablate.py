"""Train the default's recipe at full length with parts left out. Only dev is scored."""

from pathlib import Path
from typing import Any

import spacy

from id_compound_nouns.pipeline.gold import span_keys
from scripts.build import mix_corpus
from scripts.build.configs import read_config
from scripts.build.train_resumably import train
from scripts.common import SPANS_KEY, read_docs, run, score, write_json

MODEL = "components.compound_nouns.model"
VARIANTS: dict[str, dict[str, Any]] = {
    "no teacher's scores or part-of-speech loss, a quarter of the word rows": {
        "scores": False,
        f"{MODEL}.pos_weight": 0.0,
        f"{MODEL}.embed.word_rows": 7000,
    },
}


def dev_scores(pipeline: Path, dev: Path) -> dict[str, dict[str, float]]:
    results = {}
    for scope, key in zip(("common", "wide"), span_keys(SPANS_KEY, "common"), strict=True):
        nlp = spacy.load(pipeline, config={"components.compound_nouns.scope": scope})
        results[scope] = {
            path.stem: score(nlp, read_docs(path), gold_key=key)["spans"]["f"]
            for path in sorted(dev.glob("*.spacy"))
        }
    return results


def train_variant(config: Path, corpus: Path, folder: Path, changes: dict[str, Any]) -> None:
    paths = {
        "train": corpus / "mixed.spacy",
        "dev": corpus / "dev",
        "lexicon": corpus / "lexicon.msgpack",
    }
    settings = dict(changes)
    if not settings.pop("scores", True):
        paths["train"] = folder / "mixed.spacy"
        mix_corpus.main(corpus / "train", paths["train"], corpus / "labelled", scores=False)
    train(read_config(config, settings | {f"paths.{k}": str(v) for k, v in paths.items()}), folder)


def main(config: Path, corpus: Path, release: Path, work: Path, output: Path) -> None:
    """RELEASE is where `train-release` trained."""
    pipelines = {
        "as released": release / "model-last",
        "no weight averaging": release / "model-unaveraged",
    }
    for name, changes in VARIANTS.items():
        print(name)
        train_variant(config, corpus, folder := work / name.replace(" ", "-"), changes)
        pipelines[name] = folder / "model-last"
    print(results := {name: dev_scores(path, corpus / "dev") for name, path in pipelines.items()})
    write_json(output, results)


if __name__ == "__main__":
    run(main)
