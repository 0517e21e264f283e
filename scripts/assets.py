"""Check assets against project.yml, since Weasel exits 0 on a failed download or checksum."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import srsly

PROJECT = Path("project.yml")


def verify(paths: Iterable[Path]) -> None:
    """Stop at a missing file, or at one that is not the file that project.yml pins."""
    assets = srsly.read_yaml(PROJECT)["assets"] if PROJECT.exists() else []
    checksums = {Path(asset["dest"]).resolve(): asset["checksum"] for asset in assets}
    for path in paths:
        expected = checksums.get(path.resolve())
        if not path.is_file():
            advice = "; fetch it with `python -m spacy project assets`" if expected else ""
            raise FileNotFoundError(f"{path}: no such file{advice}")
        found = hashlib.md5(path.read_bytes(), usedforsecurity=False).hexdigest()
        if expected and found != expected:
            raise ValueError(
                f"{path}: wrong checksum {found}, where project.yml has {expected}; "
                "delete the file and run `python -m spacy project assets`"
            )
