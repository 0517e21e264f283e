"""Files, folders and standard input as one stream of documents."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path

from .parts import Part, cut_into_parts
from .table import read_column
from .textfile import STDIN, InputError, name_of, read_jsonl, read_lines, read_pieces

INPUT_FORMATS = ("text", "lines", "jsonl", "csv")
_FORMAT_OF_SUFFIX = {
    ".txt": "text", ".text": "text", ".md": "text",
    ".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv", ".tsv": "csv",
}  # fmt: skip

logger = logging.getLogger("id_compound_nouns")


def read_documents(
    *paths: str | Path,
    input_format: str | None = None,
    field: str = "text",
    encoding: str = "utf-8-sig",
    skip: Path | None = None,
) -> Iterator[Part]:
    """Stream documents: a text file is one, as is a JSONL record, a CSV row or, as "lines", a line.

    The format follows each file's suffix unless it is given. "-" is standard input. `skip` is a
    file to pass over in folders, such as the output.
    """
    if input_format not in (None, *INPUT_FORMATS):
        raise ValueError(f"Unknown input format {input_format!r}: use one of {INPUT_FORMATS}")
    # Listed at once, so that a missing file is reported before any work is done.
    files = [file for path in paths for file in _list_files(Path(path), skip)]
    return (part for file in files for part in _read(file, input_format, field, encoding))


def format_of(path: Path) -> str:
    return _FORMAT_OF_SUFFIX.get(path.suffix.lower(), "text")


def _list_files(path: Path, skip: Path | None) -> list[Path]:
    if path != STDIN and not path.exists():
        raise InputError(f"{path}: no such file or folder")
    if path == STDIN or not path.is_dir():
        return [path]
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.is_file()
        and not any(name.startswith(".") for name in file.relative_to(path).parts)
        and not (skip and file.resolve() == skip.resolve())
    ]
    others = [file for file in files if file.suffix.lower() not in _FORMAT_OF_SUFFIX]
    suffixes = " ".join(_FORMAT_OF_SUFFIX)
    if len(others) == len(files):
        raise InputError(f"{path}: the folder has no file that ends in one of {suffixes}")
    if others:
        logger.warning(
            f"{path}: passing over {len(others)} of {len(files)} files, such as "
            f"{others[0].name}, that end in none of {suffixes}"
        )
    return [file for file in files if file.suffix.lower() in _FORMAT_OF_SUFFIX]


def _read(path: Path, input_format: str | None, field: str, encoding: str) -> Iterator[Part]:
    texts: Iterable[tuple[str, str]]
    match input_format or format_of(path):
        case "text":
            yield from cut_into_parts(name_of(path), read_pieces(path, encoding), line=1)
            return
        case "lines":
            texts = ((place, line) for place, line in read_lines(path, encoding) if line.strip())
        case "jsonl":
            texts = ((place, record[field]) for place, record in read_jsonl(path, encoding, field))
        case _:
            texts = read_column(path, encoding, field)
    for place, text in texts:
        yield from cut_into_parts(place, [text])
