"""Words and phrases of the other language."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from spacy.util import get_lang_class

# Scripts that are written without spaces are read by the character.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(
    rf"[{_UNSPACED}]|['’]s\b|\b[ld]['’]|[^\W{_UNSPACED}]+(?:[-‑][^\W{_UNSPACED}]+)*|\S"
)
_ENGLISH = """
's ’s a about after all also am an and another any are as at be because been before being between
both but by can could did do does during each every for from had has have he her his how i if in
into is it its many may more most much must my no not of on or our over shall she should so some
such than that the their them there these they this those through to under was we were what when
where which while who whose will with within without would you your
again against among aside either however including just neither nor often only still then thus very
herself himself itself me myself themselves us yourself
"""
_FREQUENT = 60
_IRREGULAR = {"children": "child", "men": "man", "women": "woman", "feet": "foot", "teeth": "tooth"}


def function_words(language: str, words: Counter[str]) -> set[str]:
    """spaCy's lists are too wide for this: they have side, back and third."""
    primary = language.partition("-")[0].lower()
    frequent = {word for word, _ in words.most_common(_FREQUENT)}
    if primary == "en" or (primary == "und" and "the" in words):
        return set(_ENGLISH.split())
    with suppress(ImportError):
        listed = get_lang_class(primary).Defaults.stop_words
        return {word for word in listed if len(word) <= 3 or word in frequent}
    return {word for word in frequent if len(word) <= 3}


def singulars(phrase: tuple[str, ...]) -> Iterable[tuple[str, ...]]:
    """What a phrase may be the plural of. Only the text can confirm one."""
    for index in (len(phrase) - 1, 0):
        word = phrase[index]
        forms = [_IRREGULAR[word]] if word in _IRREGULAR else []
        if word.endswith("s") and len(word) > 3:
            forms += [
                word[:-1],
                word[:-2] * word.endswith("es"),
                f"{word[:-3]}y" * word.endswith("ies"),
            ]
        yield from ((*phrase[:index], form, *phrase[index + 1 :]) for form in forms if form)
