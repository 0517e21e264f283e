"""Put the treebanks, and any model-labelled text, into one DocBin to train on."""

from pathlib import Path
from random import Random

from scripts.build.variation import with_code, without_fronting_commas
from scripts.common import read_docs, read_split, run, write_docs

# Without copies, the plain text would drown the treebanks, and CSUI, the smallest, most of all.
COPIES = 3
CSUI_WEIGHT = 2
_SHARE_WITH_CODES = 0.1


def main(treebanks: Path, output: Path, labelled: Path | None = None, scores: bool = True) -> None:
    """With --no-scores, the student learns the teacher's labels alone."""
    gold, rng = [], Random(0)
    for path in sorted(treebanks.glob("*.spacy")):
        docs = read_docs(path)
        for _ in range((COPIES if labelled else 1) * (CSUI_WEIGHT if path.stem == "csui" else 1)):
            coded = (with_code(doc, rng) for doc in docs if rng.random() < _SHARE_WITH_CODES)
            gold += [*docs, *filter(None, [*coded, *map(without_fronting_commas, docs)])]
    silver = read_split(labelled) if labelled else []
    silver = [without_fronting_commas(doc) or doc for doc in silver]
    if not scores:
        for doc in silver:
            doc.user_data.clear()
    write_docs(output, gold + silver)
    print(f"{sum(map(len, gold))} treebank tokens, {sum(map(len, silver))} model-labelled ones")


if __name__ == "__main__":
    run(main)
