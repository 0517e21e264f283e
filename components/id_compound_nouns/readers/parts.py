"""Cut documents into parts of bounded size, and gather those into batches."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..words.patterns import safest_cut

PART_CHARACTERS = 200_000
_BATCH_PARTS = 2000
# The language of a translation whose file does not name one (BCP 47's "undetermined").
UNNAMED_LANGUAGE = "und"


class _Fields(NamedTuple):
    source: str  # where to look. It may differ between the parts of a document, as by page
    text: str
    offset: int = 0  # of `text` in its document, in characters
    is_last: bool = True
    line: int | None = None  # where the part starts, if the document is a whole text file


class Part(_Fields):
    """A document, or a stretch of a long one. Programs unpack it, so its tuple never grows."""

    original: str | None = None  # as the file has it, where markup was blanked out of `text`
    translations: Mapping[str, str] | None = None  # by language

    @property
    def written(self) -> str:
        return self.original or self.text


Documents = Iterable[str | tuple[Any, str] | Mapping[str, Any] | Part] | Mapping[Any, str]


def cut_into_parts(source: str, pieces: Iterable[str], line: int | None = None) -> Iterator[Part]:
    """The parts depend on the text alone, not on the pieces that it arrives in."""
    rest, offset = "", 0
    for piece in pieces:
        rest += piece
        start = 0
        while len(rest) - start > PART_CHARACTERS:
            text = rest[start : start + safest_cut(rest[start : start + PART_CHARACTERS])]
            yield Part(source, text, offset, False, line)
            start, offset = start + len(text), offset + len(text)
            line = line and line + text.count("\n")
        rest = rest[start:]
    yield Part(source, rest, offset, True, line)


def translated(source: str, text: str, translations: Mapping[str, str]) -> Iterator[Part]:
    for part in cut_into_parts(source, [text]):
        if part.is_last and not part.offset:  # nothing tells where to cut a translation
            part.translations = translations
        yield part


def from_cells(place: str, cells: Sequence[str]) -> Iterator[Part]:
    """A record's text, and after it maybe its translation."""
    text, *translation = cells
    if translation:
        return translated(place, text, {UNNAMED_LANGUAGE: translation[0]})
    return cut_into_parts(place, [text])


def as_parts(documents: Documents) -> Iterator[Part]:
    if isinstance(documents, str):
        raise TypeError("Give a list of texts, not one text.")
    if hasattr(documents, "columns"):  # a data frame would give its column names
        raise TypeError("Give one column of the table, not all of it.")
    items = documents.items() if isinstance(documents, Mapping) else documents
    for number, document in enumerate(items, 1):
        match document:
            case Part():
                yield document
            case {"text": str(text), "translation": str(translation), **rest}:
                yield from from_cells(str(rest.get("source", number)), [text, translation])
            case (source, str(text)) | {"source": source, "text": str(text)}:
                yield from cut_into_parts(str(source), [text])
            case str(text) | {"text": str(text)}:
                yield from cut_into_parts(str(number), [text])
            case _:
                raise TypeError(
                    f"Document {number} is not a text, a (source, text) pair or a dict with a "
                    f'"text": {document!r:.80}. For files, use read_documents.'
                )


def batches(parts: Iterable[Part]) -> Iterator[list[Part]]:
    batch: list[Part] = []
    size = 0
    for part in parts:
        if batch and (size + len(part.text) > PART_CHARACTERS or len(batch) >= _BATCH_PARTS):
            yield batch
            batch, size = [], 0
        batch.append(part)
        size += len(part.text)
    if batch:
        yield batch
