"""The three encoder blocks.

Each maps vectors (sentences, words, width) and a mask (sentences, words), true for real
words, to (sentences, words, `output_width`). Padding never changes a real word's output.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence


class TextCNN(nn.Module):
    """Convolutions of several widths, side by side."""

    def __init__(self, width: int, kernel_widths: list[int], filters: int):
        super().__init__()
        self.kernel_widths = kernel_widths
        self.kernels = nn.ModuleList(nn.Linear(size * width, filters) for size in kernel_widths)
        self.output_width = filters * len(kernel_widths)

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        sentences, words, width = vectors.shape
        widest = max(self.kernel_widths)
        before = widest // 2
        padded = nn.functional.pad(vectors * mask[..., None], (0, 0, before, widest - before - 1))
        # All kernels read slices of one matrix of windows: on a CPU that beats nn.Conv1d.
        windows = torch.cat([padded[:, i : i + words] for i in range(widest)], -1).flatten(0, 1)
        outputs = []
        for size, kernel in zip(self.kernel_widths, self.kernels, strict=True):
            first = before - size // 2
            outputs.append(kernel(windows[:, first * width : (first + size) * width]))
        return torch.cat(outputs, -1).relu_().view(sentences, words, -1)

    def over_table(self, table: Tensor) -> Callable[[Tensor, Tensor], Tensor]:
        """Return this block as a function of row numbers in a table of distinct vectors.

        A convolution is a sum of one product for each place in its window. Text repeats its
        words, so it is cheaper to make those products once for each row and look them up.
        """
        blank_row, width = table.shape
        table = nn.functional.pad(table, (0, 0, 0, 1))
        kernels: list[Any] = list(self.kernels)
        products = [  # each (rows * size, filters)
            nn.functional.linear(
                table, kernel.weight.view(-1, size, width).transpose(0, 1).flatten(0, 1)
            ).view(len(table) * size, -1)
            for size, kernel in zip(self.kernel_widths, kernels, strict=True)
        ]
        bias = torch.cat([kernel.bias for kernel in kernels])

        def convolve(rows: Tensor, mask: Tensor) -> Tensor:
            rows = rows.masked_fill(~mask, blank_row)
            outputs = []
            for size, product in zip(self.kernel_widths, products, strict=True):
                padded = nn.functional.pad(rows, (size // 2, (size - 1) // 2), value=blank_row)
                windows = padded.unfold(1, size, 1) * size + torch.arange(size, device=rows.device)
                outputs.append(
                    nn.functional.embedding_bag(windows.flatten(0, 1), product, mode="sum")
                )
            return torch.cat(outputs, -1).add_(bias).relu_().view(*rows.shape, -1)

        return convolve


class SelfAttention(nn.Module):
    """One head of scaled dot-product attention, set beside the word's own vector."""

    def __init__(self, width: int, head_width: int):
        super().__init__()
        self.project = nn.Linear(width, 3 * head_width)
        self.output_width = width + head_width

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        query, key, value = self.project(vectors)[:, None].chunk(3, -1)
        context = nn.functional.scaled_dot_product_attention(
            query, key, value, attn_mask=mask[:, None, None]
        )
        return torch.cat([vectors, context[:, 0]], -1)


class BiLSTM(nn.Module):
    """Torch's fused LSTM, with the paper's input dropout. It offers no recurrent dropout."""

    def __init__(self, width: int, units: int):
        super().__init__()
        self.dropout = nn.Dropout(0.5)
        self.lstm = nn.LSTM(width, units, batch_first=True, bidirectional=True)
        self.output_width = 2 * units

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        packed = pack_padded_sequence(
            self.dropout(vectors), mask.sum(1).cpu(), batch_first=True, enforce_sorted=False
        )
        states, _ = self.lstm(packed)
        return pad_packed_sequence(states, batch_first=True, total_length=mask.shape[1])[0]
