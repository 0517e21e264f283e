"""Put the treebanks and the model-labelled text into one DocBin for the released model."""

from pathlib import Path

from scripts.common import read_docs, read_split, run, write_docs

# Without copies, the plain text would drown the treebanks, and CSUI, the smallest, most of all.
COPIES = 2
CSUI_COPIES = 6


def main(
    treebanks: Path, labelled: Path, output: Path, scores: bool = True, copies: bool = True
) -> None:
    gold = []
    for path in sorted(treebanks.glob("*.spacy")):
        count = CSUI_COPIES if path.stem == "csui" else COPIES
        gold += read_docs(path) * (count if copies else 1)
    silver = read_split(labelled)
    if not scores:
        for doc in silver:
            doc.user_data.clear()
    write_docs(output, gold + silver)
    print(f"{sum(map(len, gold))} treebank tokens, {sum(map(len, silver))} model-labelled ones")


if __name__ == "__main__":
    run(main)
