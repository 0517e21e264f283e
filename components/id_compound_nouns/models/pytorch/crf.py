"""A CRF over BIO tags that allows only well-formed spans of two words or more.

Tag 0 is O. Label n begins with tag 2n + 1 and goes on with tag 2n + 2.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torchcrf import CRF

# Finite, since the gradient of logsumexp is NaN where every input is -inf.
FORBIDDEN = -1e4


class Transitions(NamedTuple):
    start: Tensor  # (tags,)
    between: Tensor  # (from, to)
    end: Tensor  # (tags,)


class SpanCRF(nn.Module):
    def __init__(self, label_count: int):
        super().__init__()
        self.tag_count = 2 * label_count + 1
        self.crf = CRF(self.tag_count, batch_first=True)

    def transitions(self, forbidden: float) -> Transitions:
        """Return the learnt scores, with `forbidden` for each illegal step."""
        tags = torch.arange(self.tag_count, device=self.crf.transitions.device)
        begins = tags % 2 == 1
        goes_on = (tags > 0) & ~begins
        labels = (tags + 1) // 2
        legal = torch.where(goes_on, labels[:, None] == labels, ~begins[:, None])
        return Transitions(
            self.crf.start_transitions.masked_fill(goes_on, forbidden),
            self.crf.transitions.masked_fill(~legal, forbidden),
            self.crf.end_transitions.masked_fill(begins, forbidden),
        )

    def forward(self, emissions: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        """Return the summed negative log-likelihood. Emissions: (sentences, words, tags)."""
        names = ("start_transitions", "transitions", "end_transitions")
        parameters = dict(zip(names, self.transitions(FORBIDDEN), strict=True))
        return -torch.func.functional_call(self.crf, parameters, (emissions, tags, mask))
