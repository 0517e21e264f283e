"""Convert treebanks to DocBins of compound spans: OUTPUT/{train,dev,test}/NAME.spacy."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
from spacy.tokens import Doc
from spacy.vocab import Vocab

from id_compound_nouns.training.treebank.docs import to_doc
from id_compound_nouns.training.treebank.icon import read_icon
from id_compound_nouns.training.treebank.rule import repair_initial_nouns
from id_compound_nouns.training.treebank.sentence import Sentence, text_of
from id_compound_nouns.training.treebank.ud import read_conllu
from id_compound_nouns.words.lexicon import Lexicon
from scripts.build.assets import verify
from scripts.build.overlap import HeldOut
from scripts.common import SPANS_KEY, run, write_docs, write_json

Treebanks = Annotated[
    list[str] | None,
    typer.Option(metavar="[NAME=]FILE", help="CoNLL-U, or ICON's trees if *.trees. Repeatable."),
]


def read_treebank(path: Path) -> list[Sentence]:
    sentences = list(read_icon(path) if path.suffix == ".trees" else read_conllu(path))
    if not sentences:
        raise ValueError(f"{path}: no sentences in this file")
    return sentences


def count(docs: list[Doc]) -> dict[str, int]:
    spans = [span for doc in docs for span in doc.spans[SPANS_KEY]]
    lengths = Counter(f"{len(span)} words" if len(span) < 5 else "5+ words" for span in spans)
    labels = Counter(span.label_ for span in spans)
    totals = {"sentences": len(docs), "words": sum(map(len, docs)), "spans": len(spans)}
    return totals | dict(sorted(lengths.items())) | dict(sorted(labels.items()))


def main(
    output: Path,
    lexicon: Annotated[Path, typer.Option(help="Made by build_lexicon.py.")],
    train: Treebanks = None,
    dev: Treebanks = None,
    test: Treebanks = None,
    counts: Annotated[Path | None, typer.Option(help="Also save the counts as JSON.")] = None,
) -> None:
    splits = {"train": train or [], "dev": dev or [], "test": test or []}
    known_words = Lexicon.from_disk(lexicon)
    # Everything is read before anything is written, so a bad file leaves earlier outputs whole.
    treebanks: dict[str, list[Sentence]] = {}
    for split, sources in splits.items():
        for source in sources:
            given_name, _, file = source.rpartition("=")
            path = Path(file)
            verify([path])
            name = f"{split}/{given_name or path.stem}"
            if name in treebanks:
                raise ValueError(f"{path}: another file is also written as {name}; rename one")
            treebanks[name] = read_treebank(path)
    if not treebanks:
        raise ValueError("no treebank given; use --train, --dev or --test")

    training = [name for name in treebanks if name.startswith("train/")]
    held_out = HeldOut(text_of(s) for n in treebanks if n not in training for s in treebanks[n])
    all_training = [sentence for name in training for sentence in treebanks[name]]
    report = {}
    for name, sentences in treebanks.items():
        changes = {}
        if name in training:
            kept = [sentence for sentence in sentences if not held_out.repeats(text_of(sentence))]
            changes["repeats dropped"] = len(sentences) - len(kept)
            changes["first words repaired"] = repair_initial_nouns(kept, all_training)
            sentences = kept
        vocab = Vocab()
        docs = [to_doc(sentence, vocab, known_words, SPANS_KEY) for sentence in sentences]
        write_docs(output / f"{name}.spacy", docs)
        report[name] = count(docs) | changes
        print(f"{name}: " + ", ".join(f"{key} {value}" for key, value in report[name].items()))
    if counts:
        write_json(counts, report)


if __name__ == "__main__":
    run(main)
