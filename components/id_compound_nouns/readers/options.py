"""What a user may say about how files are read."""

from typing import NamedTuple


class Options(NamedTuple):
    field: str = "text"
    encoding: str = "utf-8"
    translation_field: str | None = None

    @property
    def fields(self) -> list[str]:
        return [self.field, self.translation_field] if self.translation_field else [self.field]
