"""Tell what this program wrote from a user's documents."""

import hashlib
import re
import zipfile
from contextlib import suppress
from pathlib import Path

GENERATOR = "id_compound_nouns"
# Brackets and synonyms look like any text, so their checksums are kept in this file beside them.
_LEDGER = ".id-compound-nouns"
_OPENINGS = re.compile(
    rb"""(?sx)(?:\xef\xbb\xbf)?(?:
        "?term"?(?:[,;]"?|\ +)label\W+count\W+documents\W+score
      | \[\n(?:\{"term":|\n\]) | \{\s*"generator":\s*"id_compound_nouns"
      | \{"label":\ "[^"]*",\ "pattern":
      | \{"text":.*"meta":\ \{"source":
      | <!doctype\ html>.{0,300}(?:<title>Compound\ nouns</title>|content="id_compound_nouns")
    )"""
)


def is_own_output(path: Path) -> bool:
    if path.suffix.lower() == ".xlsx":
        with suppress(zipfile.BadZipFile, KeyError), zipfile.ZipFile(path) as archive:
            return GENERATOR.encode() in archive.open("docProps/core.xml").read(4096)
    with path.open("rb") as file:
        opening = file.readline(1 << 28) + file.read(1024)
    ledger = path.with_name(_LEDGER)
    return bool(_OPENINGS.match(opening)) or (
        ledger.exists() and _checksum(path) in ledger.read_text()
    )


def record_as_own(path: Path) -> None:
    if not is_own_output(path):
        with path.with_name(_LEDGER).open("a") as ledger:
            print(_checksum(path), file=ledger)


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
