"""Time `terms` on text, on a PDF and on a translation memory, each also at ten times the size."""

import gc
import json
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, product
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2 as pdfium
import spacy

from id_compound_nouns.cli.main import main as command
from id_compound_nouns.terms import read_documents
from scripts.build.assets import files_of
from scripts.build.plain_text import read_source
from scripts.common import run, write_json
from scripts.research.timing import in_fresh_process, medians, peak_megabytes

WORDS = 40_000
PAIRS = 2000


def write_inputs(folder: Path) -> Iterator[tuple[str, Path, str]]:
    """Yield each task's name, its file, and its options."""
    lines = list(dict.fromkeys(read_source("tydiqa") + read_source("leipzig")))
    totals = list(accumulate(line.count(" ") + 1 for line in lines))
    pairs = [p for name in ("gnome", "python", "django") for p in read_documents(*files_of(name))]
    for times in (1, 10):
        text = folder / f"text{times}.txt"
        chosen = (line for line, total in zip(lines, totals, strict=True) if total <= times * WORDS)
        text.write_text("\n".join(" ".join(line.split()) for line in chosen), encoding="utf-8")
        yield f"pipe_x{times}", text, "pipe"
        yield f"terms_x{times}", text, "--input-format=lines"

        pdf, law = folder / f"law{times}.pdf", pdfium.PdfDocument.new()
        for _ in range(times):
            law.import_pages(pdfium.PdfDocument(*files_of("law-pdf")))
        law.save(pdf)
        pdf.with_suffix(".txt").write_text("".join(p.text for p in read_documents(pdf)), "utf-8")
        yield f"pdf_x{times}", pdf, ""
        yield f"its_text_x{times}", pdf.with_suffix(".txt"), ""

        memory = folder / f"memory{times}.jsonl"
        records = (
            {"text": p.text, "en": [*(p.translations or {"": ""}).values()][0]} for p in pairs
        )
        memory.write_text("\n".join([*map(json.dumps, records)][:: 10 // times][: times * PAIRS]))
        yield f"pairs_x{times}", memory, "--translation-field=en"
    yield "tico", files_of("tico")[0], ""
    yield "tico_alone", files_of("tico")[0], "--no-equivalents"


def once(pipeline: Path, file: Path, option: str) -> None:
    """Time `nlp.pipe` or the whole command, each with its load. `compare` calls it."""
    spacy.blank("xx")  # spaCy's first pipeline imports every installed plugin
    option, started = option.removeprefix("option:"), time.perf_counter()
    with TemporaryDirectory() as folder:
        if option == "pipe":
            nlp = spacy.load(pipeline)
            gc.freeze()  # as the command does
            for _ in nlp.pipe(file.read_text(encoding="utf-8").splitlines()):
                pass
        elif command(
            ["terms", str(file), "--model", str(pipeline), "-o", f"{folder}/a.csv", *option.split()]
        ):
            raise SystemExit(1)
    words = len(file.read_bytes().split())
    result = {"seconds": time.perf_counter() - started, "peak_megabytes": peak_megabytes()}
    print(json.dumps(result | {"words": words}))


def compare(pipeline: Path, output: Path, repeats: int = 3) -> None:
    """Medians over fresh processes. Needs an idle machine."""
    runs = defaultdict(list)
    with TemporaryDirectory() as folder:
        for _, (name, file, option) in product(range(repeats), list(write_inputs(Path(folder)))):
            runs[name].append(
                in_fresh_process(__spec__.name, "once", pipeline, file, f"option:{option}")
            )
    print(medians(runs))
    write_json(output, medians(runs))


if __name__ == "__main__":
    run(compare, once)
