"""Let a build's transformer multiply in bfloat16, which is faster on a CPU that has it."""

from enum import StrEnum
from typing import Any

import torch
from spacy.language import Language

from id_compound_nouns.models.transformer import transformer_of


class Precision(StrEnum):
    float32 = "float32"
    bfloat16 = "bfloat16"


def _as_float32(module: torch.nn.Module, inputs: Any, output: Any) -> None:
    # Thinc hands tensors on as NumPy arrays, which have no bfloat16.
    for name, value in output.items():
        if isinstance(value, torch.Tensor):
            output[name] = value.float()


def set_precision(nlp: Language, precision: Precision) -> None:
    """The weights stay in float32, and a saved pipeline keeps no trace of this."""
    if precision == Precision.bfloat16:
        pipe: Any = nlp.get_pipe("compound_nouns")
        encoder = transformer_of(pipe.model)
        # spacy-transformers' own mixed_precision is for CUDA alone.
        encoder.forward = torch.autocast("cpu", torch.bfloat16)(encoder.forward)
        encoder.register_forward_hook(_as_float32)
