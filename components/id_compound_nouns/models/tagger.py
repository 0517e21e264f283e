"""The tagger's architecture, and what the pipe asks of it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from spacy.util import registry
from thinc.api import Model, Optimizer, to_numpy, torch2xp
from thinc.types import Floats2d

from ..words.features import distinct_rows
from ..words.sentences import Ints, Sentences
from .pytorch.blocks import BiLSTM, SelfAttention, TextCNN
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
) -> TaggerModel:
    """Word vectors, then `blocks` in order ("cnn", "attention", "lstm"), then a CRF."""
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
        refs={"embed": embed, "network": network},
    )


def _forward(model: TaggerModel, sentences: Sentences, is_train: bool) -> tuple[Floats2d, Callable]:
    embed, lengths = model.get_ref("embed"), sentences.lengths
    rows = np.arange(len(sentences.words))
    if not is_train and embed.attrs.get("ignores_context"):
        firsts, rows = distinct_rows(sentences.features)
        sentences = replace(sentences, features=sentences.features[firsts])
    vectors, backprop_embed = embed(sentences, is_train)
    scores, backprop_network = model.get_ref("network")((vectors, lengths, rows), is_train)
    return scores, lambda d_scores: backprop_embed(backprop_network(d_scores))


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


def set_dropout(model: TaggerModel, rate: float) -> None:
    """Thinc's own `set_dropout_rate` does not reach torch modules."""
    _network(model).dropout.p = rate


def best_spans(model: TaggerModel, scores: Floats2d, lengths: Ints) -> Spans:
    crf = _network(model).crf
    return decode(crf, to_numpy(scores[:, : crf.tag_count]), lengths)


def loss_and_gradient(
    model: TaggerModel, scores: Floats2d, lengths: Ints, tags: Ints, pos: Ints
) -> tuple[float, Floats2d]:
    """Return the loss and its gradient by the scores. The CRF's own gradient stays in torch."""
    leaf, *gold = (to_tensor(model.get_ref("network"), a) for a in (scores, lengths, tags, pos))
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
        return optimizer(key, weights, gradient, lr_scale=scales.get(key[0], 1.0))

    model.finish_update(update)  # type: ignore[arg-type]
