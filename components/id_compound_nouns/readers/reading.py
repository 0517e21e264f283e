"""Files, folders and standard input as one stream of documents."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from .formats import FORMAT_OF_SUFFIX, FORMATS, lines
from .options import Options
from .own_output import is_own_output
from .parts import Part
from .textfile import STDIN, InputError, logger, name_of

# For formats that are not read: what to save them as.
_SAVE_AS = {
    **dict.fromkeys((".doc", ".rtf", ".pages", ".wpd"), ".docx"),
    **dict.fromkeys((".xls", ".numbers"), ".xlsx"),
    **dict.fromkeys((".ppt", ".pptx", ".odp", ".epub", ".mht", ".mhtml"), ".pdf"),
    ".xml": ".txt, or name its format with --input-format",
}


def read_documents(
    *paths: str | Path,
    input_format: str | None = None,
    field: str | None = None,
    encoding: str = "utf-8",
    skip: Path | None = None,
    skip_unreadable: bool = False,
    translation: str | Path | None = None,
    translation_field: str | None = None,
) -> Iterator[Part]:
    """Stream documents: a file is one, as is a record, a row, a unit or, as "lines", a line.

    The format follows each file's suffix unless it is given. "-" is standard input. `field` is the
    column or key to read, by default "text". `skip` is a file to pass over in folders. A text's
    translation is the same line of the file `translation`, or in its `translation_field`.
    """
    if input_format not in (None, *FORMATS):
        raise ValueError(f"Unknown input format {input_format!r}: use one of {list(FORMATS)}")
    options = Options(field or "text", encoding, translation_field)
    # Listed at once, so that a missing file is reported before any work is done.
    files = list_files(map(Path, paths), skip)
    if translation:
        if len(files) != 1 or (input_format or format_of(files[0])) not in ("text", "lines"):
            raise ValueError("a translation aligned by line goes with one plain text file")
        return lines.read_aligned(files[0], Path(translation), options)
    modules = {FORMATS[input_format or format_of(file)] for file in files}
    if (field or translation_field) and not any(hasattr(m, "HAS_FIELDS") for m in modules):
        logger.warning(f"--field {field or translation_field} is unused: no input has such fields")
    return _read_all(files, input_format, options, skip_unreadable)


def format_of(path: Path) -> str:
    return FORMAT_OF_SUFFIX.get(path.suffix.lower(), "text")


def list_files(paths: Iterable[Path], skip: Path | None = None) -> list[Path]:
    """Each file comes once, under however many names."""
    files: dict[object, Path] = {}
    for path in paths:
        if path != STDIN and not path.exists():
            raise InputError(f"{path}: no such file or folder")
        for file in _in_folder(path, skip) if path != STDIN and path.is_dir() else [path]:
            status = None if file == STDIN else file.stat()
            files.setdefault(status and (status.st_dev, status.st_ino or file.resolve()), file)
    return list(files.values())


def would_read(folder: Path, file: Path) -> bool:
    """Is a file one that the folder's listing takes, if it is not our own output?"""
    if not file.is_relative_to(folder) or file.suffix.lower() not in FORMAT_OF_SUFFIX:
        return False
    return not _is_hidden(file.relative_to(folder))


def _is_hidden(path: Path) -> bool:
    return any(name.startswith((".", "~$")) for name in path.parts)  # Office locks as ~$NAME


def _in_folder(folder: Path, skip: Path | None) -> list[Path]:
    files, others = [], []
    for file in sorted(folder.rglob("*")):
        if not file.is_file() or _is_hidden(file.relative_to(folder)):
            continue
        if skip and file.resolve() == skip.resolve():
            continue
        if file.suffix.lower() in _SAVE_AS:
            logger.warning(f"{_not_read(file)}. Passing over it")
        elif not would_read(folder, file):
            others.append(file)
        elif is_own_output(file):
            logger.warning(f"{file}: passing over this earlier output")
        else:
            files.append(file)
    if not files:
        suffixes = " ".join(FORMAT_OF_SUFFIX)
        raise InputError(f"{folder}: the folder has no document that ends in one of {suffixes}")
    if others:
        logger.warning(
            f"{folder}: passing over {len(others)} files of formats that are not read, such as "
            f"{others[0].name}"
        )
    return files


def _not_read(file: Path) -> str:
    suffix = file.suffix.lower()
    return f"{name_of(file)}: {suffix} files are not read; save it as {_SAVE_AS[suffix]}"


def _read_all(
    files: list[Path], input_format: str | None, options: Options, skip_unreadable: bool
) -> Iterator[Part]:
    unreadable = 0
    for file in files:
        last = None
        try:
            if not input_format and file.suffix.lower() in _SAVE_AS:
                raise InputError(_not_read(file))
            for last in FORMATS[input_format or format_of(file)].read(file, options):
                yield last
        except (InputError, PermissionError) as error:
            if not skip_unreadable:
                advice = ". To pass over such files, add --skip-unreadable" * (len(files) > 1)
                raise InputError(f"{error}{advice}") from None
            logger.warning(f"{error}. Passing over {'the rest of ' * bool(last)}this file")
            unreadable += 1
            if last and not last.is_last:
                yield Part(last.source, "", last.offset + len(last.text))
    if unreadable == len(files) > 0:
        raise InputError(f"none of the {len(files)} files could be read whole")
    if unreadable:
        logger.warning(f"Passed over {unreadable} of {len(files)} files as unreadable.")
