"""From a word's hashes to its vector."""

import torch
from torch import Tensor, nn


class HashedFeatures(nn.Module):
    """The sum of one row for each column of hashes, each column in a table of its own."""

    sizes: Tensor
    starts: Tensor

    def __init__(self, width: int, sizes: list[int], word_columns: list[int], word_dropout: float):
        super().__init__()
        self.table = nn.Parameter(torch.zeros(sum(sizes), width))
        self.norm = nn.LayerNorm(width)
        self.word_columns = word_columns
        self.word_dropout = word_dropout
        self.register_buffer("sizes", torch.tensor(sizes), persistent=False)
        self.register_buffer("starts", self.sizes.cumsum(0) - self.sizes, persistent=False)

    def reset_parameters(self) -> None:
        # Near zero, so that a row which training never reaches says nothing.
        nn.init.normal_(self.table, std=0.02)

    def forward(self, hashes: Tensor) -> Tensor:
        """(words, columns) -> (words, width)"""
        weights = None
        if self.training:
            # Hiding a word's identity teaches the network to read unknown words.
            weights = torch.ones(hashes.shape, device=hashes.device)
            hidden = torch.rand(len(hashes), device=hashes.device) < self.word_dropout
            weights[:, self.word_columns] = (~hidden[:, None]).float()
        rows = hashes % self.sizes + self.starts
        summed = nn.functional.embedding_bag(
            rows, self.table, mode="sum", per_sample_weights=weights
        )
        return self.norm(summed)


class Vocabulary(nn.Module):
    """A row for each of the most frequent training words, and one for all others."""

    known: Tensor

    def __init__(self, width: int, size: int, word_dropout: float):
        super().__init__()
        self.table = nn.Embedding(size + 1, width)
        self.word_dropout = word_dropout
        self.register_buffer("known", torch.zeros(size, dtype=torch.long))

    def reset_parameters(self) -> None:
        nn.init.normal_(self.table.weight, std=0.1)

    def learn_words(self, hashes: Tensor) -> None:
        words, counts = hashes.unique(return_counts=True)
        frequent = words[counts.argsort(descending=True, stable=True)[: len(self.known)]]
        self.known.zero_()[: len(frequent)] = frequent
        self.known.copy_(self.known.sort().values)

    def forward(self, hashes: Tensor) -> Tensor:
        """(words,) -> (words, width)"""
        rows = torch.searchsorted(self.known, hashes).clamp(max=len(self.known) - 1)
        unknown = self.known[rows] != hashes
        if self.training:
            unknown |= torch.rand(len(hashes), device=hashes.device) < self.word_dropout
        return self.table(rows.masked_fill(unknown, len(self.known)))
