"""Read ICON's constituency trees, one a line, into the words that the rule takes."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .sentence import Sentence, TreebankError, Word, as_written_words, read_lines

UNRELATED = "unrelated"

_UPOS = {
    "ADJ": "ADJ", "ADV": "ADV", "ART": "DET", "CCN": "CCONJ", "CSN": "SCONJ", "INT": "INTJ",
    "KUA": "DET", "NEG": "PART", "NNO": "NOUN", "NNP": "PROPN", "NUM": "NUM", "PAR": "PART",
    "PPO": "ADP", "PRI": "PRON", "PRK": "PRON", "PRN": "PRON", "PRR": "PRON", "PUN": "PUNCT",
    "SYM": "SYM", "TAME": "AUX", "VBI": "VERB", "VBL": "AUX", "VBP": "VERB", "VBT": "VERB",
}  # fmt: skip
_BRACKETS = {"-LRB-": "(", "-RRB-": ")"}
_NODE = re.compile(r"\((?P<tag>[^\s()]+) (?P<form>[^\s()]+)\)|\((?P<phrase>[^\s()]+)|\S")
_SET_CLOSE = {*".,:;!?)%", "nya", "ku", "mu", "lah", "kah"}


class _Phrase(NamedTuple):
    label: str
    first_leaf: int
    column: int


class _Leaf(NamedTuple):
    form: str
    pos: str
    phrases: tuple[_Phrase, ...]  # from the root down


def read_icon(path: Path) -> Iterator[Sentence]:
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            leaves = _leaves(f"{path}:{number}", line)
            words = _words(leaves)
            _restore_spacing(words, leaves)
            yield as_written_words(words)


def _leaves(place: str, line: str) -> list[_Leaf]:
    leaves: list[_Leaf] = []
    phrases: list[_Phrase] = []
    for node in _NODE.finditer(line):
        if node["phrase"]:
            phrases.append(_Phrase(node["phrase"], len(leaves), node.start()))
        elif node["tag"] in _UPOS:
            form = _BRACKETS.get(node["form"], node["form"])
            leaves.append(_Leaf(form, _UPOS[node["tag"]], tuple(phrases)))
        elif node[0] == ")" and phrases:
            phrases.pop()
        else:
            raise TreebankError(f"{place}: unexpected {node[0]!r} in column {node.start() + 1}")
    if phrases or not leaves:
        raise TreebankError(f"{place}: the tree is not complete")
    return leaves


def _words(leaves: list[_Leaf]) -> Sentence:
    words: Sentence = []
    for index, leaf in enumerate(leaves):
        relation, head = _relation(leaves, index), index - 1 if index else None
        # What a noun phrase adds after a modifier belongs to the noun: krisis finansial ini.
        if relation == "compound" == words[-1].relation and words[-1].pos in ("ADJ", "VERB"):
            head = words[-1].head
        words.append(Word(leaf.form, True, leaf.pos, head, relation))
    return words


def _relation(leaves: list[_Leaf], index: int) -> str:
    """Name what ties a word to the one before it: the lowest phrase that holds both."""
    shared = [phrase for phrase in leaves[index].phrases if phrase.first_leaf < index]
    if shared and shared[-1].label == "NP":
        return "compound"
    if shared and shared[-1].label in ("ADJP", "VP") and shared[-1].first_leaf == index - 1:
        return "dep"
    return UNRELATED


def _restore_spacing(words: Sentence, leaves: list[_Leaf]) -> None:
    in_quotes = False
    for index, word in enumerate(words):
        is_quote = word.form == '"'
        in_quotes ^= is_quote
        neighbours = leaves[max(index - 1, 0) : index + 2]
        is_hyphen = word.form == "-" and len({leaf.phrases for leaf in neighbours}) == 1
        if index and (word.form in _SET_CLOSE or is_hyphen or (is_quote and not in_quotes)):
            words[index - 1].space_after = False
        if word.form == "(" or is_hyphen or (is_quote and in_quotes):
            word.space_after = False
