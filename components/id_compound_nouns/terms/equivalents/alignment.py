"""Align the words of sentence pairs, both ways, with sil-thot's FastAlign."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.util import minibatch
from threadpoolctl import threadpool_limits

_PREFIX = 6  # letters: a crude stem, for any language
_ROUNDS = 4
LONGEST_SENTENCE = 200  # words; the cost of a pair is the product of its lengths
Pair = tuple[list[str], list[str]]


class Links(NamedTuple):
    """Each is (Indonesian words, words of the translation)."""

    forward: NDArray[np.bool_]  # each word of the translation has at most one link
    backward: NDArray[np.bool_]


@lru_cache(maxsize=1 << 18)
def token(word: str) -> str:
    """The aligner sees hashes, since the glosses that seed it ship as hashes."""
    return str(hash_string(word.lower()[:_PREFIX]) >> 32)


def seeds_for(pairs: Sequence[Pair], glosses: NDArray[np.uint32]) -> list[Pair]:
    """Word pairs that help most where a memory is small: glosses, and words spelt alike."""
    ours, theirs = ({word for pair in pairs for word in pair[side]} for side in (0, 1))
    listed = [(a, b) for a, b in glosses.astype(str).tolist() if a in ours and b in theirs]
    return [([a], [b]) for a, b in [*listed, *((word, word) for word in sorted(ours & theirs))]]


def align(pairs: Sequence[Pair], seeds: Sequence[Pair], progress: Any) -> Iterator[Links]:
    from thot.alignment import FastAlignModel

    progress.reset(2 * _ROUNDS + 1)
    models = FastAlignModel(), FastAlignModel()
    for side, model in enumerate(models):
        for pair in (*pairs, *seeds):
            model.add_sentence_pair(pair[side], pair[1 - side])
        with threadpool_limits(1, "openmp"):  # threads add up in any order, which changes results
            model.start_training()
            for _ in range(_ROUNDS):
                model.train()
                progress.update()
            model.end_training()
    for batch in minibatch(pairs, 1000):
        ours, theirs = zip(*batch, strict=True)
        found = (
            models[0].get_best_alignments(ours, theirs),
            models[1].get_best_alignments(theirs, ours),
        )
        for (_, forward), (_, backward) in zip(*found, strict=True):
            yield Links(forward.to_numpy(), backward.to_numpy().T)
    progress.update()
