"""Quicker ways to the same lexical attributes, which spaCy computes for each new word."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter
from string import ascii_lowercase, ascii_uppercase, punctuation
from typing import Any

from spacy.lang import lex_attrs
from spacy.lang.id import lex_attrs as indonesian

Getter = Callable[[str], Any]
# Each of these is true only of a few marks.
_OF_MARKS = (
    lex_attrs.is_bracket,
    lex_attrs.is_quote,
    lex_attrs.is_left_punct,
    lex_attrs.is_right_punct,
)
_MARKS = [*punctuation, *"«»‘’‚‛“”„‟‹›❮❯", "''", "``"]
_NEVER_OF_LETTERS = (lex_attrs.is_punct, lex_attrs.like_url, lex_attrs.like_email)
_NUMBERS, _CURRENCIES = frozenset(indonesian._num_words), frozenset(indonesian.LIST_CURRENCY)
_CASES = str.maketrans(ascii_lowercase + ascii_uppercase, "x" * 26 + "X" * 26)


class _Shapes(dict[str, str]):
    def __missing__(self, cases: str) -> str:
        shape = lex_attrs.word_shape(cases)
        return self.setdefault(cases, shape) if cases.isalpha() and len(self) < 1000 else shape


_SHAPES = _Shapes()


def _shape(text: str) -> str:
    return _SHAPES[text.translate(_CASES)]


def _unless_letters(getter: Getter, text: str) -> Any:
    return None if text.isalpha() else getter(text)  # None leaves a flag unset


def _like_number(text: str) -> bool:
    return text.lower() in _NUMBERS if text.isalpha() else indonesian.like_num(text)


def _is_currency(text: str) -> bool:
    return text in _CURRENCIES if text.isalpha() else indonesian.is_currency(text)


_QUICKER: dict[Getter, Getter] = {
    lex_attrs.lower: str.lower,
    lex_attrs.prefix: itemgetter(0),
    lex_attrs.suffix: itemgetter(slice(-3, None)),
    lex_attrs.is_alpha: str.isalpha,
    lex_attrs.is_ascii: str.isascii,
    lex_attrs.is_digit: str.isdigit,
    lex_attrs.is_lower: str.islower,
    lex_attrs.is_space: str.isspace,
    lex_attrs.is_title: str.istitle,
    lex_attrs.is_upper: str.isupper,
    lex_attrs.word_shape: _shape,
    indonesian.like_num: _like_number,
    indonesian.is_currency: _is_currency,
}


def quicken(getters: dict[int, Getter]) -> None:
    """Replace the getters that are spaCy's own. Any other stays."""
    for attribute, getter in getters.items():
        if getter in _QUICKER:
            getters[attribute] = _QUICKER[getter]
        elif getter in _OF_MARKS:
            getters[attribute] = dict.fromkeys(filter(getter, _MARKS), True).get
        elif getter in _NEVER_OF_LETTERS:
            getters[attribute] = partial(_unless_letters, getter)
