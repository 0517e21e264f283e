"""Read Docs as sentences of written words, and map results back to tokens.

Words come from the text, not from the tokens, so the tokenizer does not change what is read.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import ORTH, SENT_START, SPACY
from spacy.tokens import Doc

from .features import COLUMNS, FLAGS, FRONTED, GRADES, PAIRS, SHAPE, WORD, FeatureCache, Flag, Shape
from .layout import mend
from .lexicon import Grade, Lexicon
from .patterns import BLOCK_BREAK, find_words

# Attention is quadratic, so a longer sentence is read in windows of at most this many words.
WINDOW = 128
_OPENING_WORDS = 9
_OF_TOKENS = [ORTH, SPACY, SENT_START]

Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]


@dataclass
class Sentences:
    """The words of a batch of texts, one after the other."""

    words: list[str]
    offsets: Ints  # (words, 2): start and end, in characters of the word's own text
    features: NDArray[np.uint64]  # (words, COLUMNS)
    lengths: Ints  # (sentences,): none is 0 or above WINDOW
    text_starts: Ints  # (texts + 1,): index of each text's first word
    lexicon: Lexicon

    @property
    def first_words(self) -> Ints:
        """The index of each sentence's first word."""
        return self.lengths.cumsum() - self.lengths

    def select(self, words: Ints, lengths: Ints) -> "Sentences":
        """Copy these words, which make sentences of these lengths, as one text."""
        written, starts = [self.words[index] for index in words.tolist()], np.array([0, len(words)])
        return Sentences(
            written, self.offsets[words], self.features[words], lengths, starts, self.lexicon
        )

    def hide_case(self, chosen: Bools) -> None:
        """Make the chosen sentences read the same in lower, upper and title case."""
        shapes = self.features[:, SHAPE]
        shapes[np.repeat(chosen, self.lengths) & (shapes > Shape.CASELESS)] = Shape.CASELESS


class SentenceReader:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._rows = FeatureCache(lexicon)

    def read(self, docs: Sequence[Doc]) -> Sentences:
        """Read Docs, keeping the sentence boundaries that they already have."""
        return self.read_texts(*_texts_and_starts(docs))

    def read_texts(
        self, texts: Sequence[str], preset_starts: Sequence[list[int]] | None = None
    ) -> Sentences:
        words: list[str] = []
        edges: list[int] = []
        block_starts = []
        text_starts = [0]
        for index, text in enumerate(texts):
            text = mend(text, self.lexicon)
            cuts = [] if text.isprintable() else [m.end() for m in BLOCK_BREAK.finditer(text)]
            if preset_starts and preset_starts[index]:
                cuts = sorted(cuts + preset_starts[index])
            for start, end in pairwise([0, *cuts, len(text)]):
                block_words, block_edges = find_words(text[start:end], start)
                block_starts.append(len(words))
                words += block_words
                edges += block_edges
            text_starts.append(len(words))

        rows = bytearray().join(map(self._rows.__getitem__, words))
        features = np.frombuffer(rows, dtype=np.uint64).reshape(len(words), len(COLUMNS))
        offsets = np.array(edges, dtype=np.int64).reshape(-1, 2)
        flags = features[:, FLAGS].astype(np.int64)
        opens = _sentence_openings(flags, offsets, block_starts)
        _open_windows(opens, flags)
        pairs = self.lexicon.look_up_pairs(features[:, WORD]) * ~opens[1:-1]
        for column, values, count in ((PAIRS, pairs % 2, 2), (GRADES, pairs // 2, Grade.COUNT)):
            features[1:, column] = values
            features[:-1, column] += count * values

        bounds = np.flatnonzero(opens)
        _mark_fronted_phrases(features[:, FRONTED], flags, bounds)
        sentences = Sentences(
            words, offsets, features, np.diff(bounds), np.array(text_starts), self.lexicon
        )
        # Capitals mark names only in a sentence that also has words without them.
        seen = np.bitwise_or.reduceat(flags, bounds[:-1])
        both = Flag.CAPITALISED | Flag.UNCAPITALISED
        sentences.hide_case(seen & both != both)
        return sentences


def _texts_and_starts(docs: Sequence[Doc]) -> tuple[list[str], list[list[int]]]:
    """`doc.text` makes an object of each token, which takes a tenth of the pipeline's time."""
    if not docs or any(doc.vocab is not docs[0].vocab for doc in docs):
        return [doc.text for doc in docs], list(map(_preset_starts, docs))
    tokens = np.concatenate([doc.to_array(_OF_TOKENS) for doc in docs])
    keys, rows = np.unique(tokens[:, 0], return_inverse=True)
    strings = list(map(docs[0].vocab.strings.__getitem__, keys.tolist()))
    table = np.array([strings, [f"{string} " for string in strings]], dtype=object)
    pieces = table[tokens[:, 1].astype(np.int64), rows].tolist()
    bounds = list(accumulate(map(len, docs), initial=0))
    has_starts = np.isin(np.flatnonzero(tokens[:, 2] == 1), bounds, invert=True).any()
    texts = ["".join(pieces[first:stop]) for first, stop in pairwise(bounds)]
    return texts, list(map(_preset_starts, docs)) if has_starts else []


def _preset_starts(doc: Doc) -> list[int]:
    marks = doc.to_array(SENT_START).tolist()[1:]
    return [doc[i].idx for i, mark in enumerate(marks, 1) if mark == 1] if 1 in marks else []


def _sentence_openings(flags: Ints, offsets: Ints, block_starts: list[int]) -> Bools:
    """For each word, and for the end of the batch: does a sentence start here?"""
    stops = flags & Flag.STOP != 0
    stops[1:] &= flags[:-1] & Flag.ABBREVIATED == 0
    # A closing quote or bracket stays with the sentence that it closes.
    closes = stops[:-1] & (flags[1:] & Flag.CLOSER != 0) & (offsets[:-1, 1] == offsets[1:, 0])
    stops[:-1] &= ~closes
    stops[1:] |= closes
    opens = np.concatenate([[True], stops])
    alone = np.flatnonzero(flags & Flag.ALONE)
    opens[alone] = opens[alone + 1] = True
    opens[block_starts] = opens[-1] = True
    return opens


def _mark_fronted_phrases(column: NDArray[np.uint64], flags: Ints, bounds: Ints) -> None:
    """Mark where a subject may follow a fronted phrase with no comma: Di pasar ikan | pedagang."""
    kinds = flags[bounds[:-1]] // Flag.FRONTS_PHRASE % 4
    fronted = np.flatnonzero(kinds)
    opening = bounds[fronted, None] + np.arange(1, _OPENING_WORDS)
    opening = np.minimum(opening, bounds[fronted + 1, None] - 1)
    unpaused = ~(flags[opening] & Flag.PAUSE).any(1)
    column[opening[unpaused, :-2]] = kinds[fronted[unpaused], None]


def _open_windows(opens: Bools, flags: Ints) -> None:
    """Cut long sentences, if possible before a word that no compound holds."""
    bounds = np.flatnonzero(opens)
    for index in np.flatnonzero(np.diff(bounds) > WINDOW):
        start, end = bounds[index], bounds[index + 1]
        while end - start > WINDOW:
            earliest, latest = start + WINDOW // 2, start + WINDOW
            safe = np.flatnonzero(flags[earliest : latest + 1] & Flag.OUTSIDE_COMPOUNDS)
            start = earliest + safe[-1] if len(safe) else latest
            opens[start] = True
