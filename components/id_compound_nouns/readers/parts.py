"""Cut documents into parts of bounded size, and gather those into batches."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ..words.patterns import safest_cut

PART_CHARACTERS = 200_000
_BATCH_DOCUMENTS = 2000


class Part(NamedTuple):
    """A document, or a stretch of a long one."""

    source: str
    text: str
    offset: int = 0  # of `text` in its document, in characters
    is_last: bool = True
    line: int | None = None  # where the part starts, if the document is a whole file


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
    """A batch holds whole documents, or one part of a long document."""
    batch: list[Part] = []
    size = 0
    for part in parts:
        is_whole = part.is_last and not part.offset
        if batch and (not is_whole or size >= PART_CHARACTERS or len(batch) >= _BATCH_DOCUMENTS):
            yield batch
            batch, size = [], 0
        if is_whole:
            batch.append(part)
            size += len(part.text)
        else:
            yield [part]
    if batch:
        yield batch
