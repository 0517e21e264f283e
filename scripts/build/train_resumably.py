"""`spacy train` for long runs: started again, it goes on from its last checkpoint.

The learning rate falls to zero, so the last step's weights are kept, as OUTPUT/model-last.
With `use_averages` that has their running average, and OUTPUT/model-unaveraged has them.
Adam's moments are not in a checkpoint: a resumed run is close to an unbroken one, not equal.
"""

import gc
import hashlib
import random
import shutil
from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from pathlib import Path
from typing import Annotated, Any

import spacy
import typer
from spacy.cli._util import parse_config_overrides
from spacy.language import Language
from spacy.training.corpus import walk_corpus
from spacy.training.initialize import init_nlp
from spacy.training.loop import create_evaluation_callback
from spacy.util import registry, resolve_dot_names
from thinc.api import Config, Model, set_gpu_allocator, xp2torch
from tqdm import tqdm

from id_compound_nouns.pipeline.gold import Lesson
from scripts.build import variation
from scripts.build.configs import read_config
from scripts.build.precision import Precision, set_precision
from scripts.build.stamp import stamp
from scripts.common import read_docs, read_json, run, write_json

LABELS = ["NOUN_ADJ", "NOUN_NOUN", "NOUN_VERB"]
CHECKPOINTS_PER_EVALUATION = 5


def fingerprint(config: Config, precision: Precision) -> str:
    digest = hashlib.sha256(f"{config.to_str()}{precision}{stamp('network')}".encode())
    for script in (__file__, variation.__file__):
        digest.update(Path(script).read_bytes())
    paths = config["paths"]
    for path in sorted(walk_corpus(paths["train"], ".spacy")):
        digest.update(path.read_bytes())
    if paths["lexicon"]:
        digest.update(Path(paths["lexicon"]).read_bytes())
    return digest.hexdigest()[:12]


def save(nlp: Language, folder: Path) -> None:
    draft = folder.with_name("draft")
    nlp.to_disk(draft)
    shutil.rmtree(folder, ignore_errors=True)
    draft.rename(folder)


def batches_of(corpus: Lesson, batcher: Callable[..., Any]) -> Iterator[list[range]]:
    """Sentences as ranges of words, without end. Reading Docs at each step would cost far more."""
    sentences = [
        range(*ends) for ends in pairwise([0, *corpus.sentences.lengths.cumsum().tolist()])
    ]
    while True:
        random.shuffle(sentences)
        batches = list(batcher(sentences))
        random.shuffle(batches)
        yield from batches


def use_averages(model: Model, optimizer: Any) -> None:
    """Thinc keeps averages of torch weights too, but never puts them in place."""
    for shim in (shim for layer in model.walk() for shim in layer.shims):
        for name, weights in shim._model.named_parameters():
            average = optimizer.averages[shim.id, f"{name}{tuple(weights.shape)}"]
            weights.data = xp2torch(average).reshape(weights.shape)


def train(config: Config, output: Path, precision: Precision = Precision.float32) -> None:
    run_id = fingerprint(config, precision)
    record = output / "run.json"
    if record.exists() and read_json(record)["id"] == run_id and (output / "model-last").exists():
        print(f"{output}: already trained with this config, data and code")
        return
    # With streaming, spaCy initializes from the first examples, and does not read them all thrice.
    labels = {"components": {"compound_nouns": {"labels": LABELS}}}
    nlp = init_nlp(config.merge({"training": {"max_epochs": -1}, "initialize": labels}))
    nlp.config.update(training=config["training"], initialize=config["initialize"])
    config = nlp.config.interpolate()
    settings = registry.resolve(config["training"])
    optimizer, last_step = settings["optimizer"], settings["max_steps"]
    [dev] = resolve_dot_names(config, [settings["dev_corpus"]])
    evaluate = create_evaluation_callback(nlp, dev, settings["score_weights"])
    pipe: Any = nlp.get_pipe("compound_nouns")
    files = walk_corpus(config["paths"]["train"], ".spacy")
    corpus = pipe.lesson([doc for path in files for doc in read_docs(path)])
    gc.collect()
    gc.freeze()

    output.mkdir(parents=True, exist_ok=True)
    done = max((int(p.suffix[1:]) for p in output.glob(f"checkpoint-{run_id}.*")), default=0)
    if done:
        print(f"Going on from step {done}")
        nlp.from_disk(output / f"checkpoint-{run_id}.{done}")
    set_precision(nlp, precision)
    for _ in range(done):
        optimizer.step_schedules()
    batches = islice(batches_of(corpus, settings["batcher"]), done, last_step)
    progress = tqdm(batches, initial=done, total=last_step, unit="step", mininterval=10)
    for step, batch in enumerate(progress, done + 1):
        lesson = corpus.select(batch)
        variation.vary_capitals(lesson)
        pipe.learn(lesson, settings["dropout"])
        pipe.finish_update(optimizer)
        optimizer.step_schedules()
        if step % max(settings["eval_frequency"] // CHECKPOINTS_PER_EVALUATION, 1) == 0:
            earlier = list(output.glob("checkpoint-*"))
            save(nlp, output / f"checkpoint-{run_id}.{step}")
            for folder in earlier:
                if folder.name != f"checkpoint-{run_id}.{step}":
                    shutil.rmtree(folder)
        if step % settings["eval_frequency"] == 0 and step < last_step:
            progress.write(f"Step {step}: dev F1 {100 * evaluate()[0]:.1f}")

    if optimizer.averages:
        save(nlp, output / "model-unaveraged")
        use_averages(pipe.model, optimizer)
    score, _ = evaluate()
    print(f"Step {last_step}: dev F1 {100 * score:.1f}")
    save(nlp, output / "model-last")
    write_json(record, {"id": run_id, "dev_f": score})
    for folder in output.glob("checkpoint-*"):
        shutil.rmtree(folder)


def main(
    config: Path,
    output: Path,
    overrides: Annotated[list[str] | None, typer.Argument(help="As section.key=value.")] = None,
    gpu_id: int = -1,
    precision: Precision = Precision.float32,
) -> None:
    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
        set_gpu_allocator("pytorch")
    values = parse_config_overrides([f"--{override}" for override in overrides or []])
    train(read_config(config, values), output, precision)


if __name__ == "__main__":
    run(main)
