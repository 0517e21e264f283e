"""Join our lists, the dictionaries and what the plain text shows into the lexicon."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from id_compound_nouns.files import replacing
from id_compound_nouns.words.lexicon import (
    ADJ,
    NOUN,
    OTHER,
    VERB,
    Grade,
    Lexicon,
    compound_key,
    read_word_lists,
)
from scripts.build.assets import verify
from scripts.build.plain_text import read_fields
from scripts.build.statistics import Statistics
from scripts.common import run

CLASSES = {"n": NOUN, "noun": NOUN, "v": VERB, "verb": VERB, "a": ADJ, "s": ADJ, "adj": ADJ}
GRADES = {
    "0": Grade.NO_COMPOUND,
    "=x": Grade.FRAGMENT,
    "1": Grade.FREE,
    "2": Grade.TERM,
    "3": Grade.SET,
}


def read_entries(path: Path) -> Iterator[tuple[str, int]]:
    """Read an Open Multilingual Wordnet .tab file, or a Wiktionary .tsv file."""
    for line in path.read_text(encoding="utf-8-sig").splitlines():
        if wordnet := re.fullmatch(r"\d+-(\w)\t\w+:lemma\t(.+)", line):
            yield wordnet[2].strip(), CLASSES.get(wordnet[1], OTHER)
        elif wiktionary := re.match(r"([^|\t]+)[^\t]*\t<i>(\w+)</i>", line):
            yield wiktionary[1], CLASSES.get(wiktionary[2], OTHER)


def read_grades(path: Path) -> dict[tuple[str, str], int]:
    grades = {}
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        head, _, entries = line.partition(":")
        for entry in () if line.startswith("#") else entries.split():
            if not (graded := re.fullmatch(r"(.+?)([0-3]|=x)", entry)):
                raise ValueError(f"{path}:{number}: {entry!r} does not end in 0, 1, 2, 3 or =x")
            grades[head, graded[1]] = GRADES[graded[2]]
    return grades


def keyed(grades: dict[tuple[str, str], int]) -> dict[int, int]:
    return {compound_key(pair): grade for pair, grade in grades.items()}


def main(
    word_lists: Path,
    output: Path,
    dictionaries: list[Path],
    grades: Annotated[Path | None, typer.Option(help="Model-labelled pairs.")] = None,
    text: Annotated[Path | None, typer.Option(help="Made by plain_text.py.")] = None,
) -> None:
    verify(dictionaries)
    entries = []
    for path in dictionaries:
        found = list(read_entries(path))
        if not found:
            raise ValueError(f"{path}: no Wordnet or Wiktionary entries in this file")
        entries += found
    lexicon = Lexicon.from_entries(read_word_lists(word_lists), entries)
    graded = read_grades(grades) if grades else {}
    if text:
        statistics = Statistics(read_fields(text), lexicon)
        graded = dict(statistics.grades()) | graded
        lexicon = lexicon.changed(usage=statistics.usage())
    lexicon = lexicon.changed(grades=keyed(graded))
    with replacing(output) as draft:
        draft.write_bytes(lexicon.to_bytes())
    print(
        f"{output}: {len(lexicon.word_classes)} words and {len(lexicon.compound_keys)} compounds "
        f"from dictionaries, {len(lexicon.usage)} words from text, {len(graded)} graded pairs"
    )


if __name__ == "__main__":
    run(main)
