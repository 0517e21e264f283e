"""How many dictionary compounds in the dev text lie inside a span, if the lexicon lacks them?

Each fifth of the compounds is taken out of the features in turn. The weights stay as trained.
"""

import shutil
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from id_compound_nouns.released import lexicon_path
from id_compound_nouns.training.treebank.rule import find_listed
from id_compound_nouns.words.lexicon import Lexicon
from scripts.common import SPANS_KEY, read_split, run, score, write_json

PARTS = 5


def covered(nlp: Language, gold: list[Doc], wanted: Lexicon) -> list[bool]:
    found = []
    for doc, predicted in zip(gold, nlp.pipe(doc.text for doc in gold), strict=True):
        for start, end, _ in find_listed([t.text for t in doc], wanted, [t.pos_ for t in doc]):
            if doc[start + 1].text.islower():  # not a name
                first, last = doc[start].idx, doc[start:end].end_char
                spans = predicted.spans[SPANS_KEY]
                found.append(any(s.start_char <= first and last <= s.end_char for s in spans))
    return found


def main(pipeline: Path, dev: Path, output: Path) -> None:
    gold = read_split(dev)
    whole = Lexicon.from_disk(lexicon_path(pipeline))
    nlp = spacy.load(pipeline)
    listed, unlisted, precisions = [], [], []
    with TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(pipeline, Path(folder, "pipeline")))
        for part in range(PARTS):
            taken_out = {key for key in whole.compound_keys if key % PARTS == part}
            grades = {key: grade for key, grade in whole.grades.items() if key not in taken_out}
            rest = whole.changed(compound_keys=whole.compound_keys - taken_out, grades=grades)
            lexicon_path(copy).write_bytes(rest.to_bytes())
            without = spacy.load(copy)
            wanted = whole.changed(compound_keys=taken_out)
            listed += covered(nlp, gold, wanted)
            unlisted += covered(without, gold, wanted)
            precisions.append(score(without, gold)["spans"]["p"])
    results = {
        "occurrences": len(listed),
        "listed": {"recall": fmean(listed), "dev_precision": score(nlp, gold)["spans"]["p"]},
        "unlisted": {"recall": fmean(unlisted), "dev_precision": fmean(precisions)},
    }
    print(results)
    write_json(output, results)


if __name__ == "__main__":
    run(main)
