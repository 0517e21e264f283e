"""Read the plain-text assets as people would have written them, and gather them by field."""

import ast
import csv
import html
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise
from pathlib import Path
from xml.etree import ElementTree

import polib

from id_compound_nouns.files import replacing
from id_compound_nouns.training.treebank.sentence import text_of
from id_compound_nouns.words.lexicon import Lexicon, read_word_lists
from id_compound_nouns.words.sentences import SentenceReader
from scripts.build.assets import files_of, texts, verify
from scripts.build.convert import read_treebank
from scripts.build.overlap import HeldOut
from scripts.common import run

FEWEST_WORDS = 4
_MARKS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"</?word>", ""),
        (r"\s+", " "),
        (r" ?@([-,.])@ ?", r"\1"),
        (r"\b(\w+) - (?=(?i:\1))", r"\1-"),
        (r" (?:- )?(nya)\b", r"\1"),
        (r'" ([^"]*?) "', r'"\1"'),
        (r" ([.,;:!?)%])", r"\1"),
        (r"\( ", "("),
    ]
]
_CODE = re.compile(r"(?::[\w:]+:)?`+[^`]*`+_*|<(code|cmd|file|_:)[^>]*>(?:[^<]*</\1>)?|\{\{.*?\}\}")
_MARKUP = re.compile(r"</?\w[^>]*>|\]\([^)]*\)|[\[*]|(?<!\w)_+|_+(?!\w)|^[-# ]+")


def undo_tokenisation(line: str) -> str:
    line = html.unescape(line)
    for pattern, replacement in _MARKS:
        line = pattern.sub(replacement, line)
    return line.strip()


def _without_markup(text: str) -> str:
    """Code leaves a mark, so that the words around it do not meet."""
    return " ".join(_MARKUP.sub("", _CODE.sub("§", text)).split())


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8-sig").splitlines()


def _cells(path: Path, index: int) -> list[str]:
    return [line.split("\t")[index] for line in _lines(path) if line]


def _column(path: Path, name: str) -> list[str]:
    with path.open(encoding="utf-8-sig", newline="") as table:
        return [row[name] for row in csv.DictReader(table)]


def _keys(path: Path, *keys: str) -> list[str]:
    return [record[key] for record in json.loads(path.read_bytes()) for key in keys]


def _word_a_line(path: Path) -> Iterator[str]:
    words = (line.partition("\t")[0] for line in _lines(path))
    return (
        undo_tokenisation(" ".join(run)) for has_words, run in groupby(words, bool) if has_words
    )


def _translations(path: Path) -> Iterator[str]:
    entries = polib.pofile(path).translated_entries()
    return (_without_markup(entry.msgstr) for entry in entries if entry.msgstr != entry.msgid)


def _paragraphs(path: Path) -> Iterator[str]:
    text = re.sub(r"(?s)\A---.*?---|```.*?```|<!--.*?-->", "", path.read_text(encoding="utf-8"))
    return map(_without_markup, re.split(r"\n\s*\n|\n(?=\s*[-*#|])", text))


def _indonesian_segments(path: Path) -> Iterator[str]:
    for variant in ElementTree.parse(path).iter("tuv"):
        if variant.get("{http://www.w3.org/XML/1998/namespace}lang") == "id":
            yield "".join(variant.itertext()).strip()


READERS: dict[str, Callable[[Path], Iterable[str]]] = {
    "law": lambda path: (line.replace("_", "") for line in _lines(path)),
    "kbli": lambda path: _keys(path, "title", "desc"),
    "kubernetes": _paragraphs,
    **dict.fromkeys(("django", "gnome", "python"), _translations),
    "tico": _indonesian_segments,
    **dict.fromkeys(("minang", "smsa"), lambda path: map(undo_tokenisation, _cells(path, 0))),
    "am2ico": lambda path: map(undo_tokenisation, _cells(path, 0)[1:]),
    "tydiqa": lambda path: (re.sub(r"\[\d+]", "", text) for text in _keys(path, "context")),
    "leipzig": lambda path: _cells(path, 1),
    "sib": lambda path: _cells(path, 2)[1:],
    **dict.fromkeys(("nerp", "nergrit"), _word_a_line),
    "facqa": lambda path: (
        undo_tokenisation(" ".join(ast.literal_eval(words))) for words in _column(path, "passage")
    ),
    "ntrex": _lines,
    "speeches": lambda path: (re.sub(r'",|,"', "", line) for line in _lines(path)),
    "hoasa": lambda path: _column(path, "review"),
    "casa": lambda path: map(undo_tokenisation, _column(path, "sentence")),
    "prdect": lambda path: _column(path, "Customer Review"),
    "emot": lambda path: (re.sub(r"\[[A-Z-]+]", "§", tweet) for tweet in _column(path, "tweet")),
}


def read_source(source: str) -> list[str]:
    return [line for path in files_of(source) for line in READERS[source](path)]


def read_fields(folder: Path) -> dict[str, list[str]]:
    """Read what `main` wrote: the sentences of each field."""
    return {path.stem: _lines(path) for path in sorted(folder.glob("*.txt"))}


def sentences_of(line: str, reader: SentenceReader) -> Iterator[tuple[str, str]]:
    """Yield each sentence of some length, after a key that its repeats share."""
    read = reader.read_texts([line])
    for first, stop in pairwise([0, *read.lengths.cumsum()]):
        if stop - first >= FEWEST_WORDS:
            key = " ".join(word for word in read.words[first:stop] if word.isalpha()).lower()
            yield key, " ".join(line[read.offsets[first, 0] : read.offsets[stop - 1, 1]].split())


def main(word_lists: Path, output: Path, held_out: list[Path]) -> None:
    """Write OUTPUT/FIELD.txt: distinct sentences, none of which a HELD_OUT treebank has."""
    verify(held_out)
    tested = HeldOut(text_of(sentence) for path in held_out for sentence in read_treebank(path))
    reader = SentenceReader(Lexicon(read_word_lists(word_lists)))
    fields: dict[str, dict[str, str]] = defaultdict(dict)
    # Laws copy each other, so a sentence of a held-out law is left out wherever it stands.
    laws = (line for path in files_of("held-out-law") for line in READERS["law"](path))
    of_laws = {key for line in laws for key, _ in sentences_of(line, reader)}
    for source, field in {text.source: text.field for text in texts() if text.field != "-"}.items():
        for line in dict.fromkeys(read_source(source)):
            if not tested.repeats(line):
                for key, sentence in sentences_of(line, reader):
                    if not (key in of_laws or tested.repeats(sentence)):
                        fields[field].setdefault(key, sentence)
    for field, sentences in fields.items():
        with replacing(output / f"{field}.txt") as draft:
            draft.write_text("\n".join(sentences.values()) + "\n", encoding="utf-8")
        print(f"{field}: {sum(text.count(' ') + 1 for text in sentences.values()):,} words")


if __name__ == "__main__":
    run(main)
