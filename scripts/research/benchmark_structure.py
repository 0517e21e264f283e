"""Score brackets against the treebanks' heads, and count what the scope "set" marks."""

from collections import Counter
from pathlib import Path
from typing import Any

import spacy

from id_compound_nouns import analyse, released
from id_compound_nouns.pipeline.set_scope import THRESHOLD
from scripts.build.structure.brackets import Bracketed, heads_in, treebank_brackets
from scripts.common import SPANS_KEY, read_docs, run, write_json

THRESHOLDS = (0.1, THRESHOLD, 0.5, 0.7, 0.9)


def accuracy(gold: list[Bracketed]) -> dict[str, int]:
    """The baseline gives every span the commonest tree of its length in this very set."""
    shapes = Counter(bracketed.heads for bracketed in gold)
    commonest = {len(heads): count for heads, count in reversed(shapes.most_common())}
    right = sum(heads_in(analyse(form)) == heads for form, heads, _ in gold)
    return {"spans": len(gold), "right": right, "majority": sum(commonest.values())}


def main(pipeline: Path, corpus: Path, output: Path) -> None:
    results: dict[str, Any] = {"brackets": {}, "set": {}}
    for name in ("pud", "csui"):
        gold = list(
            treebank_brackets(read_docs(corpus / "test" / f"{name}.spacy"), released.lexicon())
        )
        results["brackets"][name] = {
            "three": accuracy([b for b in gold if len(b.heads) == 2]),
            "longer": accuracy([b for b in gold if len(b.heads) > 2]),
        }
    texts = [doc.text for doc in read_docs(corpus / "test" / "pud.spacy")]
    for threshold in THRESHOLDS:
        settings = {"scope": "set", "threshold": threshold}
        nlp = spacy.load(pipeline, config={"components": {"compound_nouns": settings}})
        results["set"][threshold] = sum(len(d.spans[SPANS_KEY]) for d in nlp.pipe(texts))
    print(results)
    write_json(output, results)


if __name__ == "__main__":
    run(main)
