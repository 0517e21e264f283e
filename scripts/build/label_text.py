"""Have the transformer label a balanced part of the plain text, in both scopes.

The result is model-labelled, and never committed. Finished shards are kept if the run stops.
"""

import hashlib
import random
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab
from thinc.api import to_numpy
from tqdm import tqdm

from id_compound_nouns.models.pytorch.tagger import HEADS
from id_compound_nouns.models.tagger import best_spans, emissions
from id_compound_nouns.pipeline.gold import TEACHER_SCORES, UPOS, span_keys
from id_compound_nouns.words.features import SHAPE, Shape
from id_compound_nouns.words.lexicon import Lexicon
from id_compound_nouns.words.sentences import SentenceReader, Sentences
from scripts.build.assets import files_of
from scripts.build.defined_terms import without_definitions
from scripts.build.plain_text import read_fields
from scripts.build.precision import Precision, set_precision
from scripts.build.stamp import stamp
from scripts.common import SPANS_KEY, run, write_docs

# So that law and reviews, which repeat themselves, do not drown the rest.
MOST_WORDS = {"wikipedia": 550_000, "law": 260_000, "news": 220_000, "tweets": 40_000}
MOST_WORDS_OF_OTHERS = 110_000
SHARD_SENTENCES = 1000
DOC_SENTENCES = 25  # reading a DocBin costs most per Doc
_TERM_BONUS = 6


def balanced(fields: dict[str, list[str]]) -> list[str]:
    chosen = []
    for field, sentences in fields.items():
        shuffled = random.Random(0).sample(sentences, len(sentences))
        totals = accumulate(sentence.count(" ") + 1 for sentence in shuffled)
        most = MOST_WORDS.get(field, MOST_WORDS_OF_OTHERS)
        chosen += shuffled[: sum(total <= most for total in totals)]
    return random.Random(0).sample(chosen, len(chosen))


def defined_terms(lexicon: Lexicon) -> set[tuple[str, ...]]:
    """Those of the training laws that the rule could mark: no function word, and no name."""
    laws = (without_definitions(path.read_text(encoding="utf-8")) for path in files_of("law"))
    return {
        words
        for words in (tuple(term.split()) for law in laws for term in law.terms)
        if all(lexicon.is_common(w) and "function" not in lexicon.lists_of(w) for w in words)
    }


def favour_terms(model: Any, scores: Any, read: Sentences, terms: set[tuple[str, ...]]) -> None:
    """A law's authors know better than the teacher which words make one term."""
    words = [word.lower() for word in read.words]
    common, wide = (emissions(model, scores, head) for head in HEADS)
    goes_on, in_common = np.zeros((2, len(words)), dtype=bool)
    for size in range(2, 7):
        for start in range(len(words) - size + 1):
            if tuple(words[start : start + size]) in terms:
                inner = slice(start + 1, start + size)
                goes_on[inner] = True
                in_common[inner] |= (read.features[inner, SHAPE] <= Shape.LOWER).all()
    wide[goes_on, 2::2] += _TERM_BONUS
    common[in_common, 2::2] += _TERM_BONUS


def label(pipe: Any, texts: list[str], terms: set[tuple[str, ...]]) -> list[Doc]:
    read = SentenceReader(pipe.lexicon).read_texts(texts)
    scores = to_numpy(pipe.model.predict(read))
    favour_terms(pipe.model, scores, read, terms)
    of_heads = [emissions(pipe.model, scores, head) for head in HEADS]
    found = [best_spans(pipe.model, of_head, read.lengths) for of_head in of_heads]
    pos = [UPOS[index] for index in scores[:, of_heads[0].shape[1] :][:, : len(UPOS)].argmax(1)]
    spaces = [*(read.offsets[1:, 0] > read.offsets[:-1, 1]).tolist(), False]
    vocab = Vocab()
    sentences, rows = [], []
    for first, stop in pairwise(read.text_starts.tolist()):
        words = [*read.words[first:stop], "\n\n"]
        doc = Doc(vocab, words, [*spaces[first:stop], False], pos=[*pos[first:stop], "SPACE"])
        for key, (starts, ends, labels, _) in zip(
            span_keys(SPANS_KEY, "common"), found, strict=True
        ):
            doc.spans[key] = [
                Span(doc, starts[i] - first, ends[i] - first, pipe.labels[labels[i]])
                for i in range(*starts.searchsorted([first, stop]))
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
    sentences = balanced(read_fields(texts))
    print(f"Labelling {len(sentences)} sentences, {sum(len(s.split()) for s in sentences)} words.")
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
    pipe: Any = nlp.get_pipe("compound_nouns")
    terms = defined_terms(pipe.lexicon)
    for path in tqdm(sorted(shards, reverse=reverse), unit="shard"):
        if not path.exists():
            write_docs(path, label(pipe, sentences[shards[path] :][:SHARD_SENTENCES], terms))


if __name__ == "__main__":
    run(main)
