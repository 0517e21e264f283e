"""Read Universal Dependencies treebanks in CoNLL-U."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import conllu
from conllu.exceptions import ParseException
from spacy.parts_of_speech import IDS

from .sentence import Sentence, TreebankError, Word, as_written_words, depth_of, read_lines

_FIELDS = 10


def read_conllu(path: Path) -> Iterator[Sentence]:
    lines = enumerate(read_lines(path), 1)
    for is_blank, block in groupby(lines, key=lambda line: not line[1].strip()):
        rows = [(f"{path}:{number}", line) for number, line in block if not line.startswith("#")]
        if rows and not is_blank:
            yield as_written_words(_sentence(rows))


def _token(place: str, line: str) -> conllu.Token:
    # The library takes any number of fields, and also parts them at two spaces.
    fields = line.strip().split("\t")
    if len(fields) != _FIELDS:
        raise TreebankError(f"{place}: expected {_FIELDS} tab-separated fields, not {len(fields)}")
    if not all(field.strip() for field in fields):
        raise TreebankError(f"{place}: a field is empty; CoNLL-U writes _ for no value")
    try:
        return conllu.parse_token_and_metadata("\t".join(" ".join(f.split()) for f in fields))[0]
    except ParseException as error:
        raise TreebankError(f"{place}: {error}") from None


def _sentence(rows: list[tuple[str, str]]) -> Sentence:
    words: Sentence = []
    places = []
    multiwords = []
    for place, line in rows:
        token = _token(place, line)
        space_after = (token["misc"] or {}).get("SpaceAfter") != "No"
        if isinstance(token["id"], tuple):
            first, kind, last = token["id"]
            if kind == "-":  # otherwise an empty node, which is not in the text
                multiwords.append((place, first - 1, last, token["form"], space_after))
            continue
        if token["id"] != len(words) + 1:
            raise TreebankError(f"{place}: expected word {len(words) + 1}, not {token['id']}")
        if token["upos"] not in IDS:
            raise TreebankError(f"{place}: {token['upos']!r} is not a UD part of speech")
        if token["head"] is None:
            raise TreebankError(f"{place}: the word has no head, and the rule needs the tree")
        head = token["head"] - 1 if token["head"] else None
        is_ordinal = (token["feats"] or {}).get("NumType") == "Ord"
        words.append(
            Word(token["form"], space_after, token["upos"], head, token["deprel"], is_ordinal)
        )
        places.append(place)

    if not words:
        raise TreebankError(f"{rows[0][0]}: the sentence has no words")
    _check_tree(words, places)
    for place, start, end, form, space_after in multiwords:
        if not 0 <= start < end <= len(words):
            raise TreebankError(f"{place}: the range {start + 1}-{end} is outside the sentence")
        _spell_as(words[start:end], form, space_after)
    _close_up_reduplication(words)
    return words


def _check_tree(words: Sentence, places: list[str]) -> None:
    for word, place in zip(words, places, strict=True):
        if word.head is not None and not 0 <= word.head < len(words):
            raise TreebankError(f"{place}: head {word.head + 1} is outside the sentence")
    for index, place in enumerate(places):
        if depth_of(words, index) == len(words):
            raise TreebankError(f"{place}: the heads form a cycle")


def _spell_as(parts: Sentence, form: str, space_after: bool) -> None:
    """Share a multiword token's own letters among its parts, which may be spelt otherwise."""
    start = 0
    for later_parts, part in zip(range(len(parts) - 1, -1, -1), parts, strict=True):
        end = min(start + len(part.form), len(form) - later_parts) if later_parts else len(form)
        part.form, part.space_after, start = form[start:end], False, end
    parts[-1].space_after = space_after


def _close_up_reduplication(words: Sentence) -> None:
    """Older releases space out "sayur - mayur", which only its relation shows to be one word."""
    for first, hyphen, second in zip(words, words[1:], words[2:], strict=False):
        if hyphen.form == "-" and second.relation == "compound:plur":
            first.space_after = hyphen.space_after = False
