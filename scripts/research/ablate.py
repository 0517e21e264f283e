"""Train the default's recipe with one part left out at a time. Only dev sets are scored."""

from pathlib import Path
from typing import Annotated, Any

import spacy
import typer

from scripts.build import mix_corpus
from scripts.build.configs import read_config
from scripts.build.train_resumably import train
from scripts.common import read_docs, run, score, write_json

MODEL = "components.compound_nouns.model"
# Variants with a corpus of their own, and the option of mix_corpus that each turns off.
MIXES = {"no teacher's scores": "scores", "treebanks once": "copies"}


def variants(corpus: Path, work: Path) -> dict[str, dict[str, Any]]:
    return {
        "everything": {},
        "no model-labelled text": {"paths.train": str(corpus / "train")},
        **{name: {"paths.train": str(work / f"no-{part}.spacy")} for name, part in MIXES.items()},
        "no part-of-speech loss": {f"{MODEL}.pos_weight": 0.0},
        "no dictionary features": {f"{MODEL}.embed.dictionaries": False},
        "no sentences read caseless": {"components.compound_nouns.caseless_rate": 0.0},
        "a quarter of the word rows": {f"{MODEL}.embed.word_rows": 7000},
    }


def main(
    config: Path,
    corpus: Path,
    work: Path,
    output: Path,
    steps: int = 500,
    only: Annotated[list[str] | None, typer.Option(help="Train just these variants.")] = None,
) -> None:
    shared = {
        "paths.train": str(corpus / "mixed.spacy"),
        "paths.dev": str(corpus / "dev"),
        "paths.lexicon": str(corpus / "lexicon.msgpack"),
        "training.optimizer.learn_rate.total_steps": steps,
        # The network alone, without what prediction adds to it.
        f"{MODEL}.listed_bonus": 0.0,
        f"{MODEL}.clitic_ends_span": False,
    }
    dev = {path.stem: read_docs(path) for path in sorted((corpus / "dev").glob("*.spacy"))}
    results = {}
    for name, overrides in variants(corpus, work).items():
        if only and name not in only:
            continue
        print(name)
        if name in MIXES:
            mixed = Path(overrides["paths.train"])
            mix_corpus.main(corpus / "train", corpus / "labelled", mixed, **{MIXES[name]: False})
        folder = work / name.replace(" ", "-")
        train(read_config(config, shared | overrides), folder)
        nlp = spacy.load(folder / "model-last")
        results[name] = {key: score(nlp, docs)["spans"] for key, docs in dev.items()}
        results[name]["lower"] = score(nlp, sum(dev.values(), []), str.lower)["spans"]
    write_json(output, {"steps": steps, "variants": results})


if __name__ == "__main__":
    run(main)
