"""A table that holds no text: rows of numbers, found by the upper half of a 64-bit hash."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]


def _short(hashes: Hashes) -> NDArray[np.uint32]:
    return (hashes >> np.uint64(32)).astype(np.uint32)


class HashedTable(NamedTuple):
    keys: NDArray[np.uint32]  # sorted
    rows: NDArray[Any]  # one more than keys: the last stands for whatever the table lacks

    @classmethod
    def build(cls, hashes: list[int], rows: NDArray[Any], missing: Any) -> "HashedTable":
        """Of two keys that collide, the earlier stays."""
        keys, kept = np.unique(_short(np.array(hashes, dtype=np.uint64)), return_index=True)
        return cls(keys, np.concatenate([rows[kept], np.array([missing], dtype=rows.dtype)]))

    @classmethod
    def stored_in(cls, arrays: Mapping[str, Any], name: str) -> "HashedTable":
        return cls(arrays[f"{name}_keys"], arrays[f"{name}_rows"])

    def as_arrays(self, name: str) -> dict[str, Any]:
        return {f"{name}_keys": self.keys, f"{name}_rows": self.rows}

    def look_up(self, hashes: Hashes) -> NDArray[Any]:
        keys = _short(hashes)
        places = self.keys.searchsorted(keys)
        return self.rows[np.where(self.keys.take(places, mode="clip") == keys, places, -1)]
