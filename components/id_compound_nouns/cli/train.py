"""Fit the pipeline to your own text, from corrected JSONL, BIO or DocBins."""

import warnings
from argparse import ArgumentParser, Namespace
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from ..files import replacing_folder
from ..models.pytorch.tagger import HEADS
from ..pipeline.gold import UNLEARNABLE
from ..training import tuning
from ..training.corrections import read_corrections
from .options import add_model_options, positive
from .streams import load_pipeline, say

_OF_EVERY_PIPELINE = {"config.cfg", "meta.json"}
_OF_SOME = {"tokenizer", "vocab", "README.md"}


def add_options(parser: ArgumentParser) -> None:
    add_model_options(parser)
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="CORRECTIONS", help=".jsonl, .spacy, or else BIO")
    add(
        "-o", "--output", type=Path, required=True, metavar="DIR", help="where to save the pipeline"
    )
    add("--dev", type=Path, action="append", metavar="FILE",
        help="corrections to score on; repeatable (default: hold some out)")  # fmt: skip
    add("--scope", choices=HEADS, help="of the corrections and the new pipeline (default: common)")
    add("--steps", type=positive, metavar="N", help="default: 200, and more for a large set")


def run(arguments: Namespace) -> None:
    nlp = load_pipeline(arguments)
    _check_output(arguments.output, nlp)
    if arguments.scope:
        tuning.set_scope(nlp, arguments.scope)
    training, dev = _read_sentences(nlp, arguments)
    before = tuning.score(nlp, dev)
    steps = arguments.steps or tuning.default_steps(training)
    # Entered first, so that a folder which cannot be written costs no training.
    with replacing_folder(arguments.output) as draft:
        say(f"Training on {len(training)} sentences.")
        if unlearnable := tuning.unlearnable(nlp, training):
            say(f"{UNLEARNABLE} {len(unlearnable)}, such as {unlearnable[0].text!r}")
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", UNLEARNABLE)
            for _ in tqdm(
                tuning.fine_tune(nlp, training, steps), total=steps, unit="step", mininterval=1
            ):
                pass
        after = tuning.score(nlp, dev)
        # What the starting pipeline said of its own scores is no longer true.
        nlp.meta.pop("notes", None)
        nlp.meta["performance"] = {f"compounds_{k}": v for k, v in after.spans.to_dict().items()}
        nlp.to_disk(draft)
    print(f"Span scores on {len(dev)} sentences that it did not train on:")
    print(f"{'':6}  precision  recall     F1  F1 with labels")
    for name, scores in (("before", before), ("after", after)):
        p, r, f = (100 * share for share in scores.spans.to_dict().values())
        print(f"{name:6}  {p:9.1f}  {r:6.1f}  {f:5.1f}  {100 * scores.labelled.fscore:14.1f}")
    say(f"Saved. Use it with --model {arguments.output}, or with spacy.load.")


def _read_sentences(nlp: Language, arguments: Namespace) -> tuple[list[Doc], list[Doc]]:
    key = tuning.trainable_pipe(nlp).spans_key

    def read(paths: list[Path]) -> list[Doc]:
        sentences = tuning.as_sentences(nlp, read_corrections(nlp, paths, arguments.encoding))
        if not any(len(doc.spans[key]) for doc in sentences):
            raise ValueError(f"{', '.join(map(str, paths))}: no span is marked")
        return sentences

    sentences = read(arguments.paths)
    if not arguments.dev:
        return tuning.hold_out(sentences, key)
    dev = read(arguments.dev)
    if shared := len({doc.text for doc in dev} & {doc.text for doc in sentences}):
        say(f"{shared} sentences of --dev are also trained on, so its scores will flatter.")
    return sentences, dev


def _check_output(folder: Path, nlp: Language) -> None:
    if not folder.exists():
        return
    if not folder.is_dir():
        raise ValueError(f"{folder}: --output needs a folder, and this is a file")
    names = {path.name for path in folder.iterdir()}
    if names and not names >= _OF_EVERY_PIPELINE:
        raise ValueError(f"{folder}: this folder is not a pipeline, so it is not replaced")
    if others := sorted(names - _OF_EVERY_PIPELINE - _OF_SOME - set(nlp.component_names)):
        raise ValueError(f"{folder}: replacing this pipeline would lose {others[0]} inside it")
