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
from . import priors
from .pytorch.blocks import BiLSTM, SelfAttention, TextCNN
from .pytorch.crf import FORBIDDEN
from .pytorch.decode import Spans, decode
from .pytorch.tagger import HEADS, Tagger
from .shim import module_of, to_tensor, wrap

TaggerModel = Model[Sentences, Floats2d]


def _tagger(head_count: int) -> Callable[..., TaggerModel]:
    def build(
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
        modifier_bonus: float = 0.0,
        subject_bonus: float = 0.0,
    ) -> TaggerModel:
        """Word vectors, then `blocks` in order ("cnn", "attention", "lstm"), then a CRF.

        In prediction, `listed_bonus` favours spans over the compounds that the lexicon lists: the
        treebanks leave some of those unmarked, and the network learns that doubt.
        `clitic_ends_span` rules out spans such as "airnya panas", which are clauses.
        `modifier_bonus` favours "kabel HDMI" and "pinjaman jangka pendek", and `subject_bonus` the
        end of a span before a likely subject.
        """
        builders: dict[str, Callable[[int], TextCNN | SelfAttention | BiLSTM]] = {
            "cnn": lambda width: TextCNN(width, kernel_widths, filters),
            "attention": lambda width: SelfAttention(width, attention_width),
            "lstm": lambda width: BiLSTM(width, lstm_units),
        }
        modules: list[TextCNN | SelfAttention | BiLSTM] = []
        width = embed.get_dim("nO")
        for name in blocks:
            if name not in builders:
                raise ValueError(f"Unknown block {name!r}. The blocks are: {', '.join(builders)}.")
            modules.append(builders[name](modules[-1].output_width if modules else width))
        network = wrap(Tagger(width, modules, hidden_width, pos_weight, head_count), "network")
        return Model(
            "compound_tagger",
            _forward,
            init=_init,
            layers=[embed, network],
            attrs={
                "listed_bonus": listed_bonus,
                "clitic_ends_span": clitic_ends_span,
                "modifier_bonus": modifier_bonus,
                "subject_bonus": subject_bonus,
            },
            refs={"embed": embed, "network": network},
        )

    return build


build_tagger = registry.architectures("id_compound_nouns.Tagger.v1")(_tagger(1))
build_tagger_v2 = registry.architectures("id_compound_nouns.Tagger.v2")(_tagger(len(HEADS)))


def _forward(model: TaggerModel, sentences: Sentences, is_train: bool) -> tuple[Floats2d, Callable]:
    embed, lengths, features = model.get_ref("embed"), sentences.lengths, sentences.features
    embedded, rows = sentences, np.arange(len(sentences.words))
    if not is_train and embed.attrs.get("ignores_context"):
        firsts, rows = distinct_rows(features)
        embedded = replace(sentences, features=features[firsts])
    vectors, backprop_embed = embed(embedded, is_train)
    scores, backprop_network = model.get_ref("network")((vectors, lengths, rows), is_train)
    if not is_train:
        _add_priors(model, scores, sentences)
    return scores, lambda d_scores: backprop_embed(backprop_network(d_scores))


def _add_priors(model: TaggerModel, scores: Any, sentences: Sentences) -> None:
    """Tag 0 is outside a span, and each other even tag goes on with one."""
    features, settings = sentences.features, model.attrs
    listed, codes = priors.listed_modifiers(features), priors.codes_after_nouns(sentences)
    after_clitics = priors.after_clitics(features)
    subjects = priors.subjects_after_phrases(features)
    phrases = priors.phrases_after_nouns(features)
    for head in HEADS[: head_count(model)]:
        of_head = emissions(model, scores, head)
        of_head[listed[head], 0] -= settings["listed_bonus"]
        of_head[codes[head], 2::2] += settings["modifier_bonus"]
        of_head[phrases, 2::2] += settings["modifier_bonus"]
        of_head[subjects, 2::2] -= settings["subject_bonus"]
        if settings["clitic_ends_span"]:
            of_head[after_clitics, 2::2] = FORBIDDEN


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


def head_count(model: TaggerModel) -> int:
    return _network(model).head_count


def emissions(model: TaggerModel, scores: Any, head: str) -> Any:
    """Return a view of one head's scores: (words, tags)."""
    return scores[:, _network(model).columns(HEADS.index(head))]


def best_spans(model: TaggerModel, of_head: Floats2d, lengths: Ints) -> Spans:
    return decode(_network(model).crf, to_numpy(of_head), lengths)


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
