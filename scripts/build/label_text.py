"""Have the transformer label plain text with spans, parts of speech and its own scores.

The result is model-labelled, and never committed. Finished shards are kept if the run stops.
"""

import hashlib
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab
from thinc.api import to_numpy
from tqdm import tqdm

from id_compound_nouns.models.tagger import best_spans
from id_compound_nouns.pipeline.gold import TEACHER_SCORES, UPOS
from id_compound_nouns.released import lexicon_path
from id_compound_nouns.words.lexicon import Lexicon
from id_compound_nouns.words.sentences import SentenceReader
from scripts.build.plain_text import read_fields
from scripts.build.precision import Precision, set_precision
from scripts.build.stamp import stamp
from scripts.common import SPANS_KEY, run, write_docs

SHARD_SENTENCES = 1000
# Reading a DocBin costs most per Doc, so sentences of like length share one.
DOC_SENTENCES = 5


def label(pipe: Any, reader: SentenceReader, texts: list[str]) -> list[Doc]:
    read = reader.read_texts(sorted(texts, key=len))
    predicted = pipe.model.predict(read)
    spans = best_spans(pipe.model, predicted, read.lengths)
    scores = to_numpy(predicted)
    pos = [UPOS[index] for index in scores[:, -len(UPOS) :].argmax(1)]
    spaces = [*(read.offsets[1:, 0] > read.offsets[:-1, 1]).tolist(), False]
    vocab = Vocab()
    sentences, rows = [], []
    for first, stop in pairwise(read.text_starts.tolist()):
        words = [*read.words[first:stop], "\n\n"]
        doc = Doc(vocab, words, [*spaces[first:stop], False], pos=[*pos[first:stop], "SPACE"])
        doc.spans[SPANS_KEY] = [
            Span(doc, spans.starts[i] - first, spans.ends[i] - first, pipe.labels[spans.labels[i]])
            for i in range(*spans.starts.searchsorted([first, stop]))
        ]
        sentences.append(doc)
        rows.append(np.pad(scores[first:stop], ((0, 1), (0, 0))).astype(np.float16))
    docs = []
    for start in range(0, len(sentences), DOC_SENTENCES):
        group = slice(start, start + DOC_SENTENCES)
        docs.append(Doc.from_docs(sentences[group], ensure_whitespace=False))
        docs[-1].user_data[TEACHER_SCORES] = np.concatenate(rows[group])
    return docs


def main(
    teacher: Path,
    texts: Path,
    output: Path,
    gpu_id: int = -1,
    precision: Precision = Precision.float32,
    reverse: bool = False,
) -> None:
    """A second process with --reverse shares the work, from the other end."""
    reader = SentenceReader(Lexicon.from_disk(lexicon_path(teacher)))
    sentences = [text for field in read_fields(texts).values() for text in field]
    with (teacher / "compound_nouns" / "model").open("rb") as weights:
        digest = hashlib.file_digest(weights, "sha256")
    digest.update(f"{sentences}{precision}{stamp('network')}".encode())
    digest.update(Path(__file__).read_bytes())
    shards = {
        output / f"{digest.hexdigest()[:8]}-{start:06}.spacy": start
        for start in range(0, len(sentences), SHARD_SENTENCES)
    }
    for stale in set(output.glob("????????-??????.spacy")) - shards.keys():
        stale.unlink()
    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    nlp = spacy.load(teacher)
    set_precision(nlp, precision)
    pipe = nlp.get_pipe("compound_nouns")
    for path in tqdm(sorted(shards, reverse=reverse), unit="shard"):
        if not path.exists():
            shard = sentences[shards[path] : shards[path] + SHARD_SENTENCES]
            write_docs(path, label(pipe, reader, shard))


if __name__ == "__main__":
    run(main)
