"""Train the default's recipe at full length with one part changed at a time. Only dev is scored."""

from pathlib import Path
from typing import Annotated, Any

import spacy
import typer

from id_compound_nouns.pipeline.gold import span_keys
from scripts.build import mix_corpus
from scripts.build.configs import read_config
from scripts.build.train_resumably import train
from scripts.common import SPANS_KEY, read_docs, run, score, write_json

MODEL = "components.compound_nouns.model"
# Every part that is in doubt. The release has what is left once those that earn nothing are out.
EVERYTHING = {
    "scores": True,
    f"{MODEL}.pos_weight": 1.0,
    f"{MODEL}.embed.word_rows": 28000,
    f"{MODEL}.embed.width": 64,
    f"{MODEL}.filters": 48,
    f"{MODEL}.attention_width": 16,
    f"{MODEL}.hidden_width": 64,
    "training.optimizer.use_averages": False,
}
VARIANTS: dict[str, dict[str, Any]] = {
    "everything": {},
    "no teacher's scores": {"scores": False},
    "half as wide again": {
        f"{MODEL}.embed.width": 96,
        f"{MODEL}.filters": 64,
        f"{MODEL}.attention_width": 32,
        f"{MODEL}.hidden_width": 96,
    },
    "a quarter of the word rows": {f"{MODEL}.embed.word_rows": 7000},
    "no part-of-speech loss": {f"{MODEL}.pos_weight": 0.0},
    "with weight averaging": {"training.optimizer.use_averages": True},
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


def main(
    config: Path,
    corpus: Path,
    work: Path,
    output: Path,
    only: Annotated[list[str] | None, typer.Option(help="Train just these variants.")] = None,
) -> None:
    """A second process with --only shares the work."""
    results = {}
    for name, changes in VARIANTS.items():
        if only and name not in only:
            continue
        print(name)
        settings, folder = EVERYTHING | changes, work / name.replace(" ", "-")
        has_scores = bool(settings.pop("scores"))
        mix_corpus.main(corpus / "train", folder / "mixed.spacy", corpus / "labelled", has_scores)
        paths = {
            "train": folder / "mixed.spacy",
            "dev": corpus / "dev",
            "lexicon": corpus / "lexicon.msgpack",
        }
        train(
            read_config(config, settings | {f"paths.{k}": str(v) for k, v in paths.items()}), folder
        )
        results[name] = dev_scores(folder / "model-last", corpus / "dev")
        print(results[name])
    write_json(output, results)


if __name__ == "__main__":
    run(main)
