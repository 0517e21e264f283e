"""Word vectors from a pretrained transformer, which lives inside the pipe.

It listens to no other component, so the pipe can be sourced alone.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import Linear, Model, reduce_mean
from thinc.types import Floats2d

from ..words.features import SHAPE, Shape
from ..words.sentences import WINDOW, Sentences
from ..words.spelling import analyse
from .embed import Embed

# Sentences go to the transformer in groups of about this many characters, padding included.
_GROUP_CHARACTERS = 2400
_LONGEST_WORD = 30


@registry.architectures("id_compound_nouns.TransformerEmbed.v1")
def build_transformer_embed(
    name: str, features: Model, layers: int, frozen_layers: int, learn_rate_scale: float
) -> Embed:
    """Add the output of a Hugging Face encoder's lowest `layers` to the `features` vectors."""
    try:
        from spacy_transformers.architectures import transformer_tok2vec_v3
        from spacy_transformers.span_getters import configure_strided_spans
    except ImportError as error:
        raise ImportError(
            "This pipeline has a transformer. Install it with: pip install spacy-transformers"
        ) from error

    encoder = transformer_tok2vec_v3(
        name,
        get_spans=configure_strided_spans(WINDOW, WINDOW),
        tokenizer_config={"use_fast": True},
        pooling=reduce_mean(),
        transformer_config={"num_hidden_layers": layers},
    )
    encoder.attrs["learn_rate_scale"] = learn_rate_scale
    width = features.get_dim("nO")
    return Model(
        "transformer_embed",
        _forward,
        init=_init,
        layers=[encoder, Linear(nO=width), features],
        dims={"nO": width},
        attrs={"frozen_layers": frozen_layers},
    )


def transformer_of(model: Model) -> Any:
    """Return the Hugging Face module inside a model."""
    layer: Any = next(node for node in model.walk() if node.name == "transformer")
    return layer.transformer


def _init(model: Embed, X: Sentences | None = None, Y: Any = None) -> None:
    encoder, projection, features = model.layers
    encoder.initialize()
    projection.initialize(X=model.ops.alloc2f(1, transformer_of(model).config.hidden_size))
    features.initialize(X=X)


def _freeze(model: Embed) -> None:
    for name, parameter in transformer_of(model).named_parameters():
        layer = re.search(r"\.(\d+)\.", name)
        parameter.requires_grad_(bool(layer and int(layer[1]) >= model.attrs["frozen_layers"]))


def _as_docs(sentences: Sentences) -> list[Doc]:
    words = []
    for word, shape in zip(sentences.words, sentences.features[:, SHAPE].tolist(), strict=True):
        if shape >= Shape.CASELESS:
            standard = analyse(word, sentences.lexicon).standard or word
            if shape in (Shape.CASELESS, Shape.LOWER):
                word = standard
            elif word.islower() or (standard != word.lower() and not word.isalpha()):
                word = standard.upper() if shape == Shape.UPPER else standard.capitalize()
        words.append(word[:_LONGEST_WORD])
    vocab = Vocab()
    bounds = pairwise([0, *sentences.lengths.cumsum().tolist()])
    return [Doc(vocab, words=words[start:end]) for start, end in bounds]


def _groups_of_like_length(docs: list[Doc]) -> Iterator[list[int]]:
    sizes = [len(doc.text) for doc in docs]
    order = sorted(range(len(docs)), key=lambda index: -sizes[index])
    while order:
        count = max(_GROUP_CHARACTERS // sizes[order[0]], 1)
        yield order[:count]
        order = order[count:]


def _forward(model: Embed, sentences: Sentences, is_train: bool) -> tuple[Floats2d, Callable]:
    encoder, projection, features = model.layers
    if is_train:
        _freeze(model)  # here, since loading from disk builds a new module
    docs = _as_docs(sentences)
    encoded: dict[int, Floats2d] = {}
    callbacks = []
    for group in _groups_of_like_length(docs):
        outputs, backprop_group = encoder([docs[index] for index in group], is_train)
        encoded.update(zip(group, outputs, strict=True))
        if is_train:
            callbacks.append((group, backprop_group))
    in_order = model.ops.xp.concatenate([encoded[index] for index in range(len(docs))])
    projected, backprop_projection = projection(in_order, is_train)
    vectors, backprop_features = features(sentences, is_train)

    def backprop(d_vectors: Floats2d) -> None:
        backprop_features(d_vectors)
        ends = sentences.lengths.cumsum()[:-1].tolist()
        d_encoded = model.ops.xp.split(backprop_projection(d_vectors), ends)
        for group, backprop_group in callbacks:
            backprop_group([d_encoded[index] for index in group])

    return projected + vectors, backprop
