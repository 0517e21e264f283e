"""Architectures that give each word a vector."""

from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from ..words.features import COLUMNS, LOWER
from ..words.sentences import Ints, Sentences
from .pytorch.embed import HashedFeatures, Vocabulary
from .shim import module_of, to_tensor, wrap

Embed = Model[Sentences, Floats2d]

# Rows for the features with few values; "lists" and "ending" are hashes, so they get spare ones.
_OF_SPELLING = {"ending": 499, "lists": 499, "shape": 8}
_OF_DICTIONARIES = {"classes": 16, "pairs": 4}
_OF_CORPUS = {"usage": 30, "grades": 36}
_OF_SENTENCE = {"fronted": 4}
_AFFIXES = ("prefix2", "prefix3", "suffix2", "suffix3")


@registry.architectures("id_compound_nouns.FeatureEmbed.v1")
def build_feature_embed(
    width: int, word_rows: int, affix_rows: int, word_dropout: float, dictionaries: bool = True
) -> Embed:
    """Sum hashed embeddings of the word, its affixes, its shape and the lists that hold it.

    With `dictionaries`, also of its dictionary parts of speech and its place in listed pairs.
    """
    looked_up = _OF_DICTIONARIES if dictionaries else {}
    return _hashed(width, word_rows, affix_rows, word_dropout, looked_up)


@registry.architectures("id_compound_nouns.FeatureEmbed.v2")
def build_feature_embed_v2(
    width: int, word_rows: int, affix_rows: int, word_dropout: float, dictionaries: bool = True
) -> Embed:
    """Adds fronted phrases and, with `dictionaries`, usual case, frequency and pairs' grades."""
    looked_up = _OF_SENTENCE | (_OF_DICTIONARIES | _OF_CORPUS if dictionaries else {})
    return _hashed(width, word_rows, affix_rows, word_dropout, looked_up)


def _hashed(
    width: int, word_rows: int, affix_rows: int, word_dropout: float, looked_up: dict[str, int]
) -> Embed:
    rows = {"word": word_rows} | dict.fromkeys(_AFFIXES, affix_rows) | _OF_SPELLING | looked_up
    names = ["word", *sorted(rows, key=COLUMNS.index)]
    # The word has two rows, in tables of coprime sizes, so two words seldom share both.
    sizes = [word_rows - 1, *(rows[name] for name in names[1:])]
    of_known_words = [index for index, name in enumerate(names) if name in ("word", *_OF_CORPUS)]
    module = wrap(HashedFeatures(width, sizes, of_known_words, word_dropout), "hashed_features")
    return _embed("feature_embed", module, width, list(map(COLUMNS.index, names)), _init)


@registry.architectures("id_compound_nouns.WordEmbed.v1")
def build_word_embed(width: int, words: int, word_dropout: float) -> Embed:
    """Plain embeddings of lower-cased words, which start at random, as in the paper."""
    table = wrap(Vocabulary(width, words, word_dropout), "vocabulary")
    return _embed("word_embed", table, width, LOWER, _init_vocabulary)


def _embed(name: str, table: Model, width: int, columns: Any, init: Callable[..., None]) -> Embed:
    attrs = {"columns": columns, "ignores_context": True}
    return Model(name, _forward, init=init, layers=[table], dims={"nO": width}, attrs=attrs)


def _hashes(model: Embed, sentences: Sentences) -> Ints:
    return sentences.features.view(np.int64)[:, model.attrs["columns"]]


def _forward(model: Embed, sentences: Sentences, is_train: bool) -> tuple[Floats2d, Callable]:
    return model.layers[0]((_hashes(model, sentences),), is_train)


def _init(model: Embed, X: Sentences | None = None, Y: Any = None) -> None:
    model.layers[0].initialize()


def _init_vocabulary(model: Embed, X: Sentences | None = None, Y: Any = None) -> None:
    table = model.layers[0].initialize()
    if X is not None:
        module_of(table).learn_words(to_tensor(table, _hashes(model, X)))
