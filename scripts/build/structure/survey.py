"""Run a pipeline over all the plain text, and count words and runs of words for the tables."""

import pickle
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.util import minibatch
from tqdm import tqdm

from id_compound_nouns.files import replacing
from id_compound_nouns.models.tagger import best_spans, emissions
from id_compound_nouns.pipeline.gold import UPOS
from id_compound_nouns.words.features import FLAGS, SHAPE, Flag, Shape
from id_compound_nouns.words.headwords import headword
from id_compound_nouns.words.sentences import SentenceReader
from scripts.build.plain_text import read_fields
from scripts.common import read_split, run

LONGEST_RUN = 5
Run = tuple[str, ...]


@dataclass
class Survey:
    """Words are headwords. Counts by field are of neighbours, in a span or not."""

    words: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    runs: dict[str, Counter[Run]] = field(default_factory=lambda: defaultdict(Counter))
    spans: Counter[Run] = field(default_factory=Counter)
    pos: Counter[tuple[str, str]] = field(default_factory=Counter)
    with_clitic: Counter[Run] = field(default_factory=Counter)
    capitalised: Counter[Run] = field(default_factory=Counter)


def read_survey(path: Path) -> Survey:
    return Survey(**pickle.loads(path.read_bytes()))


def add(survey: Survey, name: str, pipe: Any, texts: list[str]) -> None:
    read = SentenceReader(pipe.lexicon).read_texts(texts)
    scores = pipe.model.predict(read)
    wide = emissions(pipe.model, scores, "wide")
    heads = {word: headword(word, pipe.lexicon) for word in set(read.words)}
    words = [heads[word] for word in read.words]
    pos = scores[:, wide.shape[1] :][:, : len(UPOS)].argmax(1).tolist()
    survey.words[name].update(words)
    survey.pos.update(zip(words, map(UPOS.__getitem__, pos), strict=True))
    flags, shapes = read.features[:, FLAGS], read.features[:, SHAPE]
    is_word = shapes >= Shape.CASELESS
    links = is_word[:-1] & is_word[1:] & (flags[:-1] & Flag.HAS_CLITIC == 0)
    links[read.lengths.cumsum()[:-1] - 1] = False
    for first in np.flatnonzero(links).tolist():
        survey.runs[name][pair := (words[first], words[first + 1])] += 1
        if flags[first + 1] & Flag.HAS_CLITIC:
            survey.with_clitic[pair] += 1
        if shapes[first + 1] == Shape.TITLE:
            survey.capitalised[pair] += 1
    starts, ends, *_ = best_spans(pipe.model, wide, read.lengths)
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        survey.spans[span := tuple(words[start:end])] += 1
        for size in range(3, min(len(span), LONGEST_RUN) + 1):
            survey.runs[name].update(span[i : i + size] for i in range(len(span) - size + 1))


def main(pipeline: Path, text: Path, treebanks: Path, output: Path) -> None:
    pipe, survey = spacy.load(pipeline).get_pipe("compound_nouns"), Survey()
    fields = read_fields(text)
    fields.setdefault("news", []).extend(doc.text for doc in read_split(treebanks))
    for name, texts in tqdm(fields.items(), unit="field"):
        for batch in minibatch(texts, 3000):
            add(survey, name, pipe, batch)
    with replacing(output) as draft:
        draft.write_bytes(pickle.dumps(vars(survey)))


if __name__ == "__main__":
    run(main)
