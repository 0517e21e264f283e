"""Score a pipeline from raw text, on the dev and test sets and in other letter case."""

from pathlib import Path

import spacy

from scripts.common import read_docs, run, score, write_json

RECASINGS = {"lower": str.lower, "upper": str.upper, "title": str.title}


def main(pipeline: str, corpus: Path, output: Path, recase: str = "pud", gpu_id: int = -1) -> None:
    """PIPELINE is a folder or an installed package. `--recase` names a test set."""
    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    nlp = spacy.load(pipeline)
    results: dict[str, dict] = {"test": {}, "dev": {}, "recased": {}}
    for split in ("test", "dev"):
        for path in sorted((corpus / split).glob("*.spacy")):
            gold = read_docs(path)
            results[split][path.stem] = scores = score(nlp, gold)
            print(f"{split}/{path.stem}: span F1 {100 * scores['spans']['f']:.1f}")
            if (split, path.stem) == ("test", recase):
                for name, function in RECASINGS.items():
                    results["recased"][name] = recased = score(nlp, gold, function)["spans"]
                    print(f"  in {name} case: {100 * recased['f']:.1f}")
    if not results["test"]:
        raise ValueError(f"{corpus / 'test'}: no .spacy files to score")
    write_json(output, results)


if __name__ == "__main__":
    run(main)
