"""Encoder blocks, output layers and the CRF, over sentences laid end to end."""

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor, nn

from .blocks import BiLSTM, SelfAttention, TextCNN
from .crf import SpanCRF

POS_COUNT = 17
NO_POS = -100
NO_TAG = -1
HEADS = ("common", "wide")
_TAG_TEMPERATURE = 2
_NEW_LABEL_PENALTY = 1
# Small enough for the processor's cache, large enough to hide the cost of a call.
_PADDED_WORDS = 2048


class Tagger(nn.Module):
    def __init__(
        self,
        width: int,
        blocks: list[TextCNN | SelfAttention | BiLSTM],
        hidden_width: int,
        pos_weight: float,
        head_count: int,
    ):
        super().__init__()
        self.dropout = nn.Dropout(0)
        self.blocks = nn.ModuleList(blocks)
        width = blocks[-1].output_width if blocks else width
        hidden = [nn.Linear(width, hidden_width), nn.ReLU(inplace=True)] if hidden_width else []
        self.hidden = nn.Sequential(*hidden)
        self.output_input_width = hidden_width or width
        self.pos_weight = pos_weight
        self.head_count = head_count
        self.set_label_count(1)

    def set_label_count(self, label_count: int) -> None:
        self.crf = SpanCRF(label_count)
        self.output = nn.Linear(self.output_input_width, self.crf.tag_count + POS_COUNT)
        if self.head_count > 1:
            # The wide head is the common one plus this, so what corrections teach reaches both.
            self.widening = nn.Linear(self.output_input_width, self.crf.tag_count)

    def columns(self, head: int) -> slice:
        """Where `forward` gives a head's scores. Those of the parts of speech lie between."""
        first = head * (self.crf.tag_count + POS_COUNT)
        return slice(first, first + self.crf.tag_count)

    @torch.no_grad()
    def add_label(self) -> None:
        """Add the two tags of a label, as an unlikely blend of those that it has learnt."""
        old, tags = self.state_dict(), self.crf.tag_count

        def grown(values: Tensor, axis: int = 0) -> Tensor:
            values = values.movedim(axis, 0)
            pair = values[1:tags].unflatten(0, (-1, 2)).mean(0)
            return torch.cat([values[:tags], pair, values[tags:]]).movedim(0, axis)

        state = {
            name: grown(values) if name.startswith(("crf.", "output.", "widening.")) else values
            for name, values in old.items()
        }
        state["crf.crf.transitions"] = grown(state["crf.crf.transitions"], 1)
        state["output.bias"][tags : tags + 2] -= _NEW_LABEL_PENALTY
        self.load_state_dict(state)
        self.to(old["output.bias"].device)

    def load_state_dict(self, state_dict: Any, strict: bool = True, assign: bool = False) -> Any:
        self.set_label_count(len(state_dict["crf.crf.transitions"]) // 2)
        return super().load_state_dict(state_dict, strict, assign)

    def forward(self, vectors: Tensor, lengths: Tensor, rows: Tensor) -> Tensor:
        """Score each word, whose vector is at its entry of `rows`."""
        vectors = self.dropout(vectors)
        blocks = list(self.blocks)
        convolve = None
        if blocks and isinstance(blocks[0], TextCNN) and 2 * len(vectors) < len(rows):
            convolve, blocks = blocks[0].over_table(vectors), blocks[1:]
        weight, bias = self._output_layer()
        scores = vectors.new_empty(len(rows) + 1, len(bias))  # the last row takes the padding
        for words, mask in _batches_of_like_length(lengths):
            if convolve:
                states = convolve(rows[words], mask)
            else:
                states = nn.functional.embedding(rows[words], vectors)
            for block in blocks:
                states = block(states, mask)
            # Without blocks these are the embeddings, which have had their dropout.
            states = self.dropout(states) if self.blocks else states
            outputs = nn.functional.linear(self.hidden(states), weight, bias).flatten(0, 1)
            scores.index_copy_(0, words.masked_fill(~mask, len(rows)).flatten(), outputs)
        return scores[:-1]

    def _output_layer(self) -> tuple[Tensor, Tensor]:
        weight, bias = self.output.weight, self.output.bias
        if self.head_count == 1:
            return weight, bias
        common, added = self.columns(0), self.widening
        return torch.cat([weight, weight[common] + added.weight]), torch.cat(
            [bias, bias[common] + added.bias]
        )

    def loss(
        self, scores: Tensor, lengths: Tensor, tags: Tensor, pos: Tensor, teacher: Tensor
    ) -> Tensor:
        """The CRF's loss and the side loss on part of speech, as a mean over sentences.

        Words that have a row of `teacher` scores are also drawn towards those.
        """
        words, mask = _pad(lengths.cumsum(0) - lengths, lengths)
        heads = range(self.head_count)
        emissions = [nn.functional.embedding(words, scores[:, self.columns(h)]) for h in heads]
        padded_tags = torch.cat([tags[words, head] for head in heads])
        known = padded_tags[:, 0] != NO_TAG
        masks = mask.repeat(self.head_count, 1)
        loss = self.crf(torch.cat(emissions)[known], padded_tags[known].clamp(min=0), masks[known])
        of_pos = slice(self.crf.tag_count, self.output.out_features)
        taught = ~teacher[:, 0].isnan()
        pos_loss = nn.functional.cross_entropy(
            scores[~taught, of_pos], pos[~taught], ignore_index=NO_POS, reduction="sum"
        )
        if taught.any():
            ours, theirs = scores[taught], teacher[taught].float()
            pos_loss = pos_loss + _divergence(ours[:, of_pos], theirs[:, of_pos], 1)
            for columns in map(self.columns, heads):
                loss = loss + _divergence(ours[:, columns], theirs[:, columns], _TAG_TEMPERATURE)
        return (loss + self.pos_weight * pos_loss) / len(lengths)


def _divergence(scores: Tensor, targets: Tensor, temperature: float) -> Tensor:
    """Hinton's distillation loss. Warmth brings out the teacher's second and third choices."""
    ours, theirs = ((side / temperature).log_softmax(1) for side in (scores, targets))
    return temperature**2 * nn.functional.kl_div(ours, theirs, reduction="sum", log_target=True)


def _pad(firsts: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
    """Return word indices and their mask, both (sentences, longest)."""
    positions = torch.arange(int(lengths.max()), device=lengths.device)
    mask = positions < lengths[:, None]
    return (firsts[:, None] + positions) * mask, mask


def _batches_of_like_length(lengths: Tensor) -> Iterator[tuple[Tensor, Tensor]]:
    firsts = lengths.cumsum(0) - lengths
    order = lengths.argsort(descending=True, stable=True)
    while len(order):
        count = max(_PADDED_WORDS // int(lengths[order[0]]), 1)
        yield _pad(firsts[order[:count]], lengths[order[:count]])
        order = order[count:]
