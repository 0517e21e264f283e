"""Train the small networks that ship. Each is the mean of a few, laid side by side as one."""

from typing import Any

import torch
from torch import nn

from id_compound_nouns.structure.evidence import Network

_BATCH = 256


def train_network(
    inputs: Any, targets: Any, weights: Any, steps: int, decay: float, members: int = 4
) -> Network:
    """Targets are probabilities."""
    torch.manual_seed(0)
    inputs, targets, weights = (
        torch.tensor(a, dtype=torch.float32) for a in (inputs, targets, weights)
    )
    hidden, output = nn.Linear(inputs.shape[1], 16 * members), nn.Linear(16, members)
    optimizer = torch.optim.AdamW(
        [*hidden.parameters(), *output.parameters()], 0.005, weight_decay=decay
    )
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, steps)
    for batch in torch.multinomial(weights, steps * _BATCH, replacement=True).view(steps, -1):
        states = nn.functional.dropout(
            hidden(nn.functional.dropout(inputs[batch], 0.1)).relu(), 0.2
        )
        logits = (states.view(_BATCH, members, -1) * output.weight).sum(-1) + output.bias
        wanted = targets[batch, None].expand_as(logits)
        optimizer.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(logits, wanted).backward()
        optimizer.step()
        schedule.step()
    parts = hidden.weight.T, hidden.bias, output.weight.flatten() / members, output.bias.mean()
    return Network(*(part.detach().numpy().copy() for part in parts))
