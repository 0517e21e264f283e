"""A treebank's sentence, whatever format it came in."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from pathlib import Path

from ...words.patterns import find_words


class TreebankError(ValueError):
    """A file is not a treebank. The message names the file, the line and the cause."""


@dataclass
class Word:
    form: str
    space_after: bool
    pos: str
    head: int | None  # index in the sentence
    relation: str
    is_ordinal: bool = False


Sentence = list[Word]


def text_of(sentence: Sentence) -> str:
    return "".join(word.form + " " * word.space_after for word in sentence).rstrip(" ")


def depth_of(sentence: Sentence, index: int) -> int:
    """Count the steps to the root. A cycle gives the length of the sentence."""
    depth, head = 0, sentence[index].head
    while head is not None and depth < len(sentence):
        depth, head = depth + 1, sentence[head].head
    return depth


def as_written_words(sentence: Sentence) -> Sentence:
    """Rejoin what a treebank splits: clitics, reduplication and other hyphenated words."""
    _, edges = find_words(text_of(sentence))
    groups: list[list[int]] = []
    start = 0
    for index, word in enumerate(sentence):
        edges_passed = bisect_right(edges, start)
        if groups and edges_passed % 2 and edges[edges_passed - 1] != start:
            groups[-1].append(index)
        else:
            groups.append([index])
        start += len(word.form) + word.space_after

    new_index = {old: new for new, group in enumerate(groups) for old in group}
    written = []
    for group in groups:
        # The highest part speaks for the word, which keeps the tree a tree.
        top = min(group, key=lambda i: (depth_of(sentence, i), -len(sentence[i].form)))
        head = sentence[top].head
        written.append(
            replace(
                sentence[top],
                form=text_of([sentence[i] for i in group]).replace(" - ", "-"),
                space_after=sentence[group[-1]].space_after,
                head=None if head is None else new_index[head],
            )
        )
    return written


def read_lines(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise TreebankError(f"{path}:{line}: not UTF-8 text; save the file as UTF-8") from None
