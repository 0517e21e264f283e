"""Join our word lists and the dictionaries into the lexicon that rule and network read."""

import re
from collections.abc import Iterator
from pathlib import Path

from id_compound_nouns.files import replacing
from id_compound_nouns.words.lexicon import ADJ, NOUN, OTHER, VERB, Lexicon, read_word_lists
from scripts.build.assets import verify
from scripts.common import run

CLASSES = {"n": NOUN, "noun": NOUN, "v": VERB, "verb": VERB, "a": ADJ, "s": ADJ, "adj": ADJ}


def read_entries(path: Path) -> Iterator[tuple[str, int]]:
    """Read an Open Multilingual Wordnet .tab file, or a Wiktionary .tsv file."""
    for line in path.read_text(encoding="utf-8-sig").splitlines():
        if wordnet := re.fullmatch(r"\d+-(\w)\t\w+:lemma\t(.+)", line):
            yield wordnet[2].strip(), CLASSES.get(wordnet[1], OTHER)
        elif wiktionary := re.match(r"([^|\t]+)[^\t]*\t<i>(\w+)</i>", line):
            yield wiktionary[1], CLASSES.get(wiktionary[2], OTHER)


def main(word_lists: Path, output: Path, dictionaries: list[Path]) -> None:
    verify(dictionaries)
    entries = []
    for path in dictionaries:
        found = list(read_entries(path))
        if not found:
            raise ValueError(f"{path}: no Wordnet or Wiktionary entries in this file")
        entries += found
    lexicon = Lexicon.from_entries(read_word_lists(word_lists), entries)
    with replacing(output) as draft:
        draft.write_bytes(lexicon.to_bytes())
    print(f"{output}: {len(lexicon.word_classes)} words, {len(lexicon.compound_keys)} compounds")


if __name__ == "__main__":
    run(main)
