"""The Indonesian side of a gettext catalogue."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import polib

from ..options import Options
from ..parts import UNNAMED_LANGUAGE, Part
from ..textfile import InputError, name_of, read_text
from ..units import INDONESIAN, Unit, language_of, read_units

SUFFIXES = (".po",)
_COMMON_WORDS = re.compile(r"(?i)\b(?:yang|dan|untuk|dengan|tidak|ini|itu|dari|pada|ke|akan)\b")


def read(path: Path, options: Options) -> Iterator[Part]:
    name = name_of(path)
    try:
        catalogue = polib.pofile("#\n" + read_text(path, options.encoding))  # or it may be a path
    except OSError as error:
        if not (line := re.search(r"line (\d+)", str(error))):
            raise
        raise InputError(f"{name}:{int(line[1]) - 1}: broken PO syntax") from None
    entries = [entry for entry in catalogue if not entry.obsolete]
    targets = [entry.msgstr or entry.msgstr_plural.get(0, "") for entry in entries]
    source = language_of(catalogue.metadata.get("X-Source-Language", ""))
    target = language_of(catalogue.metadata.get("Language", ""))
    # The format has no place for the source's language, and often leaves the target's out.
    if INDONESIAN not in (source, target):
        if not source and _is_indonesian(entry.msgid for entry in entries):
            source = INDONESIAN
        elif not target and _is_indonesian(targets):
            target = INDONESIAN
    source, target = source or "en", target or UNNAMED_LANGUAGE
    units = (
        Unit(
            f"{name}:{max(entry.linenum - 1, 1)}", {source: entry.msgid, target: text}, entry.fuzzy
        )
        for entry, text in zip(entries, targets, strict=True)
    )
    return read_units(name, units)


def _is_indonesian(texts: Iterable[str]) -> bool:
    text = " ".join(texts)
    return len(_COMMON_WORDS.findall(text)) > 0.03 * text.count(" ")
