"""What a pass over documents gathers. Tables merge to the same result in any order and grouping."""

import zlib
from collections import Counter
from typing import Any, Self

KEPT = 3


class Best(dict[str, list[tuple[Any, ...]]]):
    """For each key, the few least tuples that differ in their first item."""

    def offer(self, key: str, offers: list[tuple[Any, ...]]) -> None:
        if len(offers) > 1 or key in self:
            distinct: dict[Any, tuple[Any, ...]] = {}
            for offer in sorted([*self.get(key, ()), *offers]):
                distinct.setdefault(offer[0], offer)
            offers = list(distinct.values())[:KEPT]
        self[key] = offers


class Tables:
    """A base for dataclasses whose fields are each a `Counter` or a `Best`."""

    def merge(self, other: Self) -> Self:
        for name, table in vars(other).items():
            ours = getattr(self, name)
            if isinstance(ours, Counter):
                ours.update(table)
            else:
                for key, offers in table.items():
                    ours.offer(key, offers)
        return self

    def split(self, count: int) -> list[Self]:
        """Deal the keys out, the same way in every process, so that shares merge on their own."""
        shares = [type(self)() for _ in range(count)]
        for name, table in vars(self).items():
            for key, value in table.items():
                getattr(shares[zlib.crc32(repr(key).encode()) % count], name)[key] = value
        return shares
