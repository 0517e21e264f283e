"""What grammar and the lexicon know, and the treebanks show too seldom for the network to learn.

Each function picks words by their features. `tagger.py` shifts those words' scores in prediction.
"""

import re

import numpy as np
from numpy.typing import NDArray
from spacy.strings import hash_string  # type: ignore[attr-defined]

from ..words.features import COLUMNS, FLAGS, FRONTED, GRADES, PAIRS, SHAPE, USAGE, WORD, Flag, Shape
from ..words.lexicon import NOUN, VERB, Case, Grade
from ..words.sentences import Bools, Ints, Sentences

Features = NDArray[np.uint64]

_PREFIX, _LISTS, _CLASSES = map(COLUMNS.index, ("prefix2", "lists", "classes"))
_NO_LIST, _ABBREVIATIONS, _NEEDS_NEXT = map(hash_string, ("", "abbreviations", "needs_next"))
_ADA = hash_string("ada")
_NUMBERED = re.compile(r"[A-Z][a-z]+-\d")  # Covid-19
_ACTIVE, _PASSIVE = (
    np.array(list(map(hash_string, prefixes)), dtype=np.uint64)
    for prefixes in (("me", "be"), ("di", "te"))
)


def listed_modifiers(features: Features) -> dict[str, Ints]:
    """For each head, the second words of dictionary compounds and set expressions."""
    grades = _grade(features)
    ends_pair = (_is_listed(features) & (grades != Grade.NO_COMPOUND)) | (grades == Grade.SET)
    found = np.flatnonzero(ends_pair)
    # In the common scope, a capital on the second word marks a name.
    return {"common": found[features[found, SHAPE] != Shape.TITLE], "wide": found}


def after_clitics(features: Features) -> Ints:
    return np.flatnonzero(features[:-1, FLAGS] & Flag.HAS_CLITIC) + 1


def codes_after_nouns(sentences: Sentences) -> dict[str, Ints]:
    """As in kabel HDMI. The common scope takes only abbreviated common nouns: kartu ATM."""
    is_first = np.zeros(len(sentences.words), dtype=bool)
    is_first[sentences.first_words] = True
    found = np.flatnonzero((sentences.features[:, SHAPE] >= Shape.TITLE) & ~is_first)
    noun = sentences.features[found - 1]
    found = found[_is_plain_noun(noun) & ((noun[:, SHAPE] == Shape.LOWER) | is_first[found - 1])]
    code = sentences.features[found]
    is_abbreviation = code[:, _LISTS] == _ABBREVIATIONS
    is_numbered = np.array([bool(_NUMBERED.match(sentences.words[i])) for i in found], dtype=bool)
    is_acronym = (
        (code[:, SHAPE] >= Shape.UPPER)
        & (code[:, _LISTS] == _NO_LIST)
        & (code[:, USAGE] % Case.COUNT != Case.NAME)
    )
    is_code = is_abbreviation | is_numbered | is_acronym
    return {"common": found[is_abbreviation], "wide": found[is_code]}


def phrases_after_nouns(features: Features) -> Ints:
    """As in pinjaman jangka pendek: the first word of a pair that seldom stands on its own."""
    found = np.flatnonzero(features[1:-1, _LISTS] == _NEEDS_NEXT) + 1
    noun, word, last = (features[found + offset] for offset in (-1, 0, 1))
    is_uncapitalised = word[:, SHAPE] <= Shape.LOWER
    return found[_is_plain_noun(noun) & is_uncapitalised & _ends_established_pair(last)]


def subjects_after_phrases(features: Features) -> Ints:
    """As pedagang in "Di pasar ikan pedagang berteriak": the verb would have no other subject."""
    is_fronted = features[:-1, FRONTED] > 0
    found = np.flatnonzero(is_fronted[2:] & is_fronted[:-2]) + 2
    before, word, verb = (features[found + offset] for offset in (-1, 0, 1))
    is_loose = ~_is_listed(word) & (_grade(word) <= Grade.NO_COMPOUND)
    is_subject = is_loose & _is_plain_noun(word) & _needs_subject(verb)
    return found[_ends_established_pair(before) & is_subject]


def _grade(words: Features) -> Features:
    """Of the pair that each word ends, as in `_is_listed`."""
    return words[:, GRADES] % np.uint64(Grade.COUNT)


def _is_listed(words: Features) -> Bools:
    is_listed: Bools = words[:, PAIRS] % 2 == 1
    return is_listed


def _ends_established_pair(words: Features) -> Bools:
    return _is_listed(words) | (_grade(words) >= Grade.TERM)


def _is_plain_noun(words: Features) -> Bools:
    is_noun: Bools = (words[:, _CLASSES] & NOUN > 0) & (words[:, _LISTS] == _NO_LIST)
    return is_noun


def _needs_subject(words: Features) -> Bools:
    """Passives and verbs of existence may come before theirs."""
    classes, prefixes = words[:, _CLASSES], words[:, _PREFIX]
    is_verb = (classes & VERB > 0) | ((classes == 0) & np.isin(prefixes, _ACTIVE))
    needs: Bools = is_verb & ~np.isin(prefixes, _PASSIVE) & (words[:, WORD] != _ADA)
    return needs & (_grade(words) <= Grade.NO_COMPOUND)
