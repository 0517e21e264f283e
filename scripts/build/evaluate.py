"""Score a pipeline from raw text in both scopes: on dev, on test, and in other letter case."""

from pathlib import Path
from typing import Any

import spacy

from id_compound_nouns.pipeline.gold import span_keys
from scripts.common import SPANS_KEY, read_docs, run, score, write_json

RECASINGS = {"lower": str.lower, "upper": str.upper, "title": str.title}


def main(pipeline: str, corpus: Path, output: Path, recase: str = "pud", gpu_id: int = -1) -> None:
    """PIPELINE is a folder or an installed package. `--recase` names a test set."""
    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    nlp: Any = spacy.load(pipeline)
    results: dict[str, Any] = {}
    for scope, key in zip(("common", "wide"), span_keys(SPANS_KEY, "common"), strict=True):
        nlp.get_pipe("compound_nouns").scope = scope
        of_scope = results.setdefault(scope, {"test": {}, "dev": {}, "recased": {}})
        for path in (
            path for split in ("test", "dev") for path in sorted(corpus.glob(f"{split}/*.spacy"))
        ):
            gold, split = read_docs(path), path.parent.name
            of_scope[split][path.stem] = scores = score(nlp, gold, gold_key=key)
            print(f"{scope}, {split}/{path.stem}: span F1 {100 * scores['spans']['f']:.1f}")
            for name, function in (
                RECASINGS.items() if (split, path.stem) == ("test", recase) else ()
            ):
                of_scope["recased"][name] = recased = score(nlp, gold, function, key)["spans"]
                print(f"  in {name} case: {100 * recased['f']:.1f}")
    if not results["common"]["test"]:
        raise ValueError(f"{corpus / 'test'}: no .spacy files to score")
    write_json(output, results["common"] | {"wide": results["wide"]})


if __name__ == "__main__":
    run(main)
