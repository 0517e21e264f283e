"""How much `id-compound-nouns train` learns from 60 sentences of a law, and how much it forgets.

The corrections stand in for a user's: the pipeline's own spans, with each capitalised term that the
law defines marked in place of what it overlaps.
"""

import json
import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import filter_spans

from id_compound_nouns.cli.main import main as command
from id_compound_nouns.pipeline.scorer import char_spans
from scripts.build.assets import files_of
from scripts.build.defined_terms import uses, without_definitions
from scripts.common import SPANS_KEY, read_docs, run, score, write_json

CORRECTED, SCORED = 60, 300


def corrected_sentences(nlp: Language, path: Path) -> list[Doc]:
    """Return none for a law that does not capitalise its terms."""
    law = without_definitions(path.read_text(encoding="utf-8"))
    lines = [line for line in dict.fromkeys(law.text.splitlines()) if 8 <= line.count(" ") < 60]
    random.Random(0).shuffle(lines)
    docs, changed = list(nlp.pipe(lines[: CORRECTED + SCORED])), 0
    for doc in docs:
        found = (doc.char_span(*use[:2], "NOUN_NOUN") for use in uses(doc.text, law.terms))
        terms = filter_spans(span for span in found if span and span[-1].text[0].isupper())
        taken = {token.i for span in terms for token in span}
        kept = [s for s in doc.spans[SPANS_KEY] if taken.isdisjoint(range(s.start, s.end))]
        doc.spans[SPANS_KEY] = terms + kept
        changed += bool(terms)
    return docs if changed > len(docs) / 5 else []


def main(pipeline: Path, general: Path, output: Path) -> None:
    """GENERAL is a DocBin of other text, on which to measure forgetting."""
    nlp, other = spacy.load(pipeline), read_docs(general)
    results: dict[str, Any] = {"general": score(nlp, other)["spans"]["f"], "laws": []}
    for docs in filter(None, (corrected_sentences(nlp, law) for law in files_of("held-out-law"))):
        with TemporaryDirectory() as folder:
            corrections, trained = Path(folder, "corrections.jsonl"), Path(folder, "trained")
            with corrections.open("w", encoding="utf-8") as file:
                for doc in docs[:CORRECTED]:
                    keys = ("start", "end", "label")
                    spans = [dict(zip(keys, s, strict=True)) for s in char_spans(doc, SPANS_KEY)]
                    print(json.dumps({"text": doc.text, "spans": spans}), file=file)
            started = time.perf_counter()
            if command(["train", str(corrections), "--model", str(pipeline), "-o", str(trained)]):
                raise SystemExit(1)
            seconds, tuned = time.perf_counter() - started, spacy.load(trained)
        results["laws"].append(
            {
                "before": score(nlp, docs[CORRECTED:])["spans"]["f"],
                "after": score(tuned, docs[CORRECTED:])["spans"]["f"],
                "general": score(tuned, other)["spans"]["f"],
                "seconds": seconds,
            }
        )
        print(results["laws"][-1])
    write_json(output, results)


if __name__ == "__main__":
    run(main)
