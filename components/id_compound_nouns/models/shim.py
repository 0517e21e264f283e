"""Put a torch module behind Thinc's shim."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

import torch
from thinc.api import ArgsKwargs, Model, PyTorchWrapper_v3, get_array_module, torch2xp, xp2torch
from torch import nn


def wrap(module: nn.Module, name: str) -> Model:
    """Wrap a module that takes arrays. Only the first can get a gradient, if it holds floats."""
    model = PyTorchWrapper_v3(module, convert_inputs=_convert_inputs, serialize_model=_serialize)
    model.name = name
    model.init = _reset_parameters
    return model


def module_of(model: Model) -> Any:
    return model.shims[0]._model


def to_tensor(model: Model, array: Any) -> torch.Tensor:
    device = next(module_of(model).parameters()).device
    return xp2torch(get_array_module(array).ascontiguousarray(array), device=device)


def _reset_parameters(model: Model, X: Any = None, Y: Any = None) -> None:
    for part in module_of(model).modules():
        if hasattr(part, "reset_parameters"):
            part.reset_parameters()


def _convert_inputs(
    model: Model, arrays: tuple[Any, ...], is_train: bool
) -> tuple[ArgsKwargs, Callable[[ArgsKwargs], Any]]:
    # Thinc's own converter asks for the gradient of integers too, which torch refuses.
    first, *rest = (to_tensor(model, array) for array in arrays)
    first.requires_grad_(is_train and first.is_floating_point())

    def gradient_of_first(gradients: ArgsKwargs) -> Any:
        return torch2xp(gradients.args[0]) if first.requires_grad else None

    return ArgsKwargs(args=(first, *rest), kwargs={}), gradient_of_first


def _serialize(module: nn.Module) -> bytes:
    """Store a tensor at half precision if that loses nothing, as in a released pipeline."""
    state = module.state_dict()
    for name, tensor in state.items():
        if tensor.is_floating_point() and torch.equal(tensor.half().float(), tensor):
            state[name] = tensor.half()
    buffer = BytesIO()
    torch.save(state, buffer)
    return buffer.getvalue()
