"""Turn corrected JSONL or BIO into a DocBin for `spacy train`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from spacy.tokens import DocBin

from ..training.corrections import read_corrections
from .options import add_model_options
from .streams import check_output, load_pipeline, open_output, say


def add_options(parser: ArgumentParser) -> None:
    add_model_options(parser)
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="FILE", help="JSONL if named so, otherwise BIO")
    add("-o", "--output", type=Path, required=True, help="the DocBin to write (.spacy)")


def run(arguments: Namespace) -> None:
    check_output(arguments.output, arguments.paths)
    nlp = load_pipeline(arguments)
    docs = DocBin(docs=read_corrections(nlp, arguments.paths, arguments.encoding))
    with open_output(arguments.output) as stream:
        stream.buffer.write(docs.to_bytes())
    say(f"{arguments.output}: {len(docs)} texts")
