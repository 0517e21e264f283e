"""The tagger's architecture, and what the pipe asks of it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from spacy.util import registry
from thinc.api import Model, Optimizer, to_numpy, torch2xp
from thinc.types import Floats2d

from ..words.features import FLAGS, PAIRS, SHAPE, Flag, Shape, distinct_rows
from ..words.sentences import Ints, Sentences
from .pytorch.blocks import BiLSTM, SelfAttention, TextCNN
from .pytorch.crf import FORBIDDEN
from .pytorch.decode import Spans, decode
from .pytorch.tagger import Tagger
from .shim import module_of, to_tensor, wrap

TaggerModel = Model[Sentences, Floats2d]


@registry.architectures("id_compound_nouns.Tagger.v1")
def build_tagger(
    embed: Model,
    blocks: list[str],
    kernel_widths: list[int],
    filters: int,
    attention_width: int,
    lstm_units: int,
    hidden_width: int,
    pos_weight: float,
    listed_bonus: float = 0.0,
    clitic_ends_span: bool = False,
) -> TaggerModel:
    """Word vectors, then `blocks` in order ("cnn", "attention", "lstm"), then a CRF.

    In prediction, `listed_bonus` favours spans over the dictionaries' compounds: the treebanks
    leave some of those unmarked, and the network learns that doubt. `clitic_ends_span` rules out
    spans such as "airnya panas", which are clauses.
    """
    builders: dict[str, Callable[[int], TextCNN | SelfAttention | BiLSTM]] = {
        "cnn": lambda width: TextCNN(width, kernel_widths, filters),
        "attention": lambda width: SelfAttention(width, attention_width),
        "lstm": lambda width: BiLSTM(width, lstm_units),
    }
    modules: list[TextCNN | SelfAttention | BiLSTM] = []
    for name in blocks:
        if name not in builders:
            raise ValueError(f"Unknown block {name!r}. The blocks are: {', '.join(builders)}.")
        modules.append(builders[name](modules[-1].output_width if modules else embed.get_dim("nO")))
    network = wrap(Tagger(embed.get_dim("nO"), modules, hidden_width, pos_weight), "network")
    return Model(
        "compound_tagger",
        _forward,
        init=_init,
        layers=[embed, network],
        attrs={"listed_bonus": listed_bonus, "clitic_ends_span": clitic_ends_span},
        refs={"embed": embed, "network": network},
    )


def _forward(model: TaggerModel, sentences: Sentences, is_train: bool) -> tuple[Floats2d, Callable]:
    embed, lengths, features = model.get_ref("embed"), sentences.lengths, sentences.features
    rows = np.arange(len(sentences.words))
    if not is_train and embed.attrs.get("ignores_context"):
        firsts, rows = distinct_rows(features)
        sentences = replace(sentences, features=features[firsts])
    vectors, backprop_embed = embed(sentences, is_train)
    scores, backprop_network = model.get_ref("network")((vectors, lengths, rows), is_train)
    if not is_train:
        _add_priors(model, scores, features)
    return scores, lambda d_scores: backprop_embed(backprop_network(d_scores))


def _add_priors(model: TaggerModel, scores: Any, features: Any) -> None:
    """Tag 0 is outside a span, and each other even tag goes on with one."""
    if model.attrs["listed_bonus"]:
        # A capital on the second word marks a name.
        ends_pair = (features[:, PAIRS] % 2 == 1) & (features[:, SHAPE] != Shape.TITLE)
        scores[np.flatnonzero(ends_pair), 0] -= model.attrs["listed_bonus"]
    if model.attrs["clitic_ends_span"]:
        after_clitic = np.flatnonzero(features[:-1, FLAGS] & Flag.HAS_CLITIC) + 1
        scores[after_clitic, 2 : _network(model).crf.tag_count : 2] = FORBIDDEN


def _init(model: TaggerModel, X: Sentences | None = None, Y: Any = None) -> None:
    model.get_ref("embed").initialize(X=X)
    model.get_ref("network").initialize()


def _network(model: TaggerModel) -> Tagger:
    return module_of(model.get_ref("network"))


def set_label_count(model: TaggerModel, count: int) -> None:
    network = _network(model)
    device = network.output.weight.device
    network.set_label_count(count)
    network.to(device)


def add_label(model: TaggerModel) -> None:
    _network(model).add_label()


def set_dropout(model: TaggerModel, rate: float) -> None:
    """Thinc's own `set_dropout_rate` does not reach torch modules."""
    _network(model).dropout.p = rate


def best_spans(model: TaggerModel, scores: Floats2d, lengths: Ints) -> Spans:
    crf = _network(model).crf
    return decode(crf, to_numpy(scores[:, : crf.tag_count]), lengths)


def loss_and_gradient(
    model: TaggerModel, scores: Floats2d, lengths: Ints, *targets: Any
) -> tuple[float, Floats2d]:
    """Return the loss and its gradient by the scores. The CRF's own gradient stays in torch."""
    leaf, *gold = (to_tensor(model.get_ref("network"), a) for a in (scores, lengths, *targets))
    loss = _network(model).loss(leaf.requires_grad_(), *gold)
    loss.backward()
    gradient: Any = leaf.grad
    return loss.item(), model.ops.asarray2f(torch2xp(gradient))  # type: ignore[arg-type]


def finish_update(model: TaggerModel, optimizer: Optimizer) -> None:
    """Update the weights, more gently below a layer that has a `learn_rate_scale`."""
    scales = {
        shim.id: layer.attrs["learn_rate_scale"]
        for layer in model.walk()
        if "learn_rate_scale" in layer.attrs
        for node in layer.walk()
        for shim in node.shims
    }

    def update(key: tuple[int, str], weights: Any, gradient: Any) -> Any:
        # A new label resizes weights, which then need moments of their own.
        sized = key[0], f"{key[1]}{weights.shape}"
        return optimizer(sized, weights, gradient, lr_scale=scales.get(key[0], 1.0))

    model.finish_update(update)  # type: ignore[arg-type]
