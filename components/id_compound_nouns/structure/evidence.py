"""What is known of words and of runs of words, and the two small networks that weigh it.

The step `build-tables` makes all of it. Saved pipelines hold none, so it may change freely.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..words.hashed import HashedTable, Hashes
from ..words.lexicon import extended_keys

Floats = NDArray[np.float32]
# The columns of `Evidence.runs`, each a byte. A fixedness is stored as its square root.
FIXEDNESS, COUNT, GRADE, HAS_NAME = range(4)
UNSEEN = 255  # in the column of fixedness
LEVELS = 254


class Network(NamedTuple):
    """One hidden layer, and one logit."""

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def __call__(self, inputs: Floats) -> Floats:
        return (
            np.maximum(inputs @ self.hidden + self.hidden_bias, 0) @ self.output + self.output_bias
        )


class Evidence(NamedTuple):
    words: HashedTable  # a short vector for each, in sixteenths
    runs: HashedTable
    unseen_pair: Network  # from two words: how likely they are a set expression
    attachment: Network  # from three: above 0 if the last modifies the first, and not the second

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> "Evidence":
        tables = (HashedTable.stored_in(arrays, name) for name in cls._fields[:2])
        networks = (
            Network(*(arrays[f"{name}_{part}"] for part in Network._fields))
            for name in cls._fields[2:]
        )
        return cls(*tables, *networks)  # type: ignore[arg-type]

    def as_arrays(self) -> dict[str, Any]:
        arrays = self.words.as_arrays("words") | self.runs.as_arrays("runs")
        for name in self._fields[2:]:
            arrays |= {f"{name}_{key}": part for key, part in getattr(self, name)._asdict().items()}
        return arrays

    def vectors(self, *words: Hashes) -> Floats:
        return np.concatenate(list(map(self.words.look_up, words)), axis=1) / np.float32(16)

    def stored_fixedness(self, keys: Hashes) -> NDArray[np.float64]:
        """NaN for a run that the table lacks."""
        levels = self.runs.look_up(keys)[:, FIXEDNESS]
        return np.where(levels == UNSEEN, np.nan, (levels / LEVELS) ** 2)

    def fixedness(self, first: Hashes, second: Hashes) -> NDArray[np.float64]:
        values = self.stored_fixedness(extended_keys(first, second))
        if (unseen := np.isnan(values)).any():
            logits = self.unseen_pair(self.vectors(first[unseen], second[unseen]))
            values[unseen] = 1 / (1 + np.exp(-logits.clip(-30, 0)))
        return values

    def of_triples(self, first: Hashes, second: Hashes, third: Hashes) -> Floats:
        """The input of `attachment`: the three words, and each pair of them."""
        heads, modifiers = (
            np.concatenate([first, second, first]),
            np.concatenate([second, third, third]),
        )
        rows = self.runs.look_up(extended_keys(heads, modifiers))
        of_pairs = np.column_stack(
            [
                np.log(self.fixedness(heads, modifiers) + 0.002) / 2,
                rows[:, COUNT] / 32,
                rows[:, GRADE, None] == np.arange(1, 6),
            ]
        )
        return np.hstack(
            [self.vectors(first, second, third), *np.split(of_pairs, 3)], dtype=np.float32
        )
