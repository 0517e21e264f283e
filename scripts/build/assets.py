"""Fetch and check assets: those of project.yml, and the plain text that corpus/texts.tsv lists.

Weasel exits 0 on a failed download or checksum, so whatever reads an asset verifies it.
"""

import csv
import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import srsly
from weasel.cli.assets import fetch_asset

from scripts.common import run

PROJECT = Path("project.yml")
MANIFEST = Path("corpus/texts.tsv")


class Text(NamedTuple):
    source: str
    field: str  # "-" for what nothing trains on
    md5: str
    path: str  # OWNER/REPO/COMMIT/PATH

    @property
    def file(self) -> Path:
        return Path("assets/text", self.source, self.md5[:8] + "-" + Path(self.path).name)


def texts(source: str | None = None) -> list[Text]:
    with MANIFEST.open(encoding="utf-8", newline="") as manifest:
        listed = [Text(**row) for row in csv.DictReader(manifest, delimiter="\t")]
    return [text for text in listed if source in (None, text.source)]


def files_of(source: str) -> list[Path]:
    files = [text.file for text in texts(source)]
    verify(files)
    return files


@cache
def _checksums(project: Path) -> dict[Path, str]:
    assets = srsly.read_yaml(project)["assets"] if project.exists() else []
    pinned = {Path(asset["dest"]): asset["checksum"] for asset in assets}
    pinned |= {text.file: text.md5 for text in texts()} if MANIFEST.exists() else {}
    return {path.resolve(): checksum for path, checksum in pinned.items()}


def verify(paths: Iterable[Path]) -> None:
    """Stop at a missing file, or at one that is not the file that the project pins."""
    for path in paths:
        expected = _checksums(PROJECT.resolve()).get(path.resolve())
        advice = "the step `fetch-text`" if "text" in path.parts else "the step `prepare`"
        if not path.is_file():
            raise FileNotFoundError(
                f"{path}: no such file" + f"; fetch it with {advice}" * bool(expected)
            )
        found = hashlib.md5(path.read_bytes(), usedforsecurity=False).hexdigest()
        if expected and found != expected:
            raise ValueError(
                f"{path}: wrong checksum {found}, where the project has {expected}; "
                f"delete the file and run {advice}"
            )


def main(source: str, text: bool = False) -> None:
    """SOURCE is a URL or a folder that has each file at OWNER/REPO/COMMIT/PATH."""
    if text:
        wanted = [(f"{source}/{listed.path}", listed.file, listed.md5) for listed in texts()]
    else:
        wanted = [
            (asset["url"].replace("${vars.source}", source), Path(asset["dest"]), asset["checksum"])
            for asset in srsly.read_yaml(PROJECT)["assets"]
        ]
    for url, file, checksum in wanted:
        fetch_asset(Path.cwd(), url, file, checksum)
    verify(file for _, file, _ in wanted)


if __name__ == "__main__":
    run(main)
