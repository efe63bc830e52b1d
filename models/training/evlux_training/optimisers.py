"""Muon for the hidden layers, which converge much faster under it, and AdamW for the rest."""

import warnings
from typing import Any

import torch
from torch import Tensor, nn

from .systems.system import System

NOT_HIDDEN = ("film", "condition", "bias", "factor", "rates", "emb_", "inr_decoder")


def _as_matrix(kernel: Tensor) -> Tensor:
    return (kernel.permute(0, 2, 3, 1) if kernel.dim() == 4 else kernel).flatten(1)


class Muon(torch.optim.Muon):
    """PyTorch's computes in bfloat16, which takes most CPUs longer than the network does."""

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        group = self.param_groups[0]
        a, b, c = group["ns_coefficients"]
        for matrix in (each for each in group["params"] if each.grad is not None):
            average = self.state[matrix].setdefault("momentum_buffer", torch.zeros_like(matrix))
            average.lerp_(matrix.grad, 1 - group["momentum"])
            update = matrix.grad.lerp(average, group["momentum"])
            is_tall = len(update) > update.shape[1]
            x = (update.T if is_tall else update) / (update.norm() + group["eps"])
            for _ in range(group["ns_steps"]):
                gram = x @ x.T
                x = a * x + (b * gram + c * gram @ gram) @ x
            # Scaled to AdamW's typical step, so that one rate serves both.
            rate = group["lr"] * 0.2 * max(matrix.shape) ** 0.5
            matrix.mul_(1 - group["lr"] * group["weight_decay"])
            matrix.add_(x.T if is_tall else x, alpha=-rate)


class Optimisers:
    def __init__(self, system: System, weight_decay: float) -> None:
        """The system's convolutions have to be channels-last."""
        self.system = system
        self.kernels: list[nn.Parameter] = []
        others: list[nn.Parameter] = []
        for name, parameter in system.named_parameters():
            is_wide = len(parameter) >= system.smallest_muon_side
            is_dense = parameter.dim() in (2, 4) and parameter.shape[1] > 1
            is_hidden = is_wide and is_dense and not any(word in name for word in NOT_HIDDEN)
            (self.kernels if is_hidden else others).append(parameter)
        # Muon takes matrices only, so it gets views that share the kernels' memory.
        self.matrices = [_as_matrix(kernel.detach()) for kernel in self.kernels]
        assert all(
            m.data_ptr() == k.data_ptr() for m, k in zip(self.matrices, self.kernels, strict=True)
        )
        self.parts: tuple[torch.optim.Optimizer, ...] = (
            Muon(self.matrices, weight_decay=weight_decay),
            torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=weight_decay / 2, fused=True),
        )

    def step(self, learning_rate: float) -> None:
        norm = nn.utils.clip_grad_norm_(self.system.parameters(), 1.0, foreach=True)
        # One overflow would otherwise spoil the weights, and then the only checkpoint.
        if not norm.isfinite():
            warnings.warn("A step is skipped, because its gradient is not finite.", stacklevel=1)
            self.system.zero_grad()
            return
        for kernel, matrix in zip(self.kernels, self.matrices, strict=True):
            matrix.grad = None if kernel.grad is None else _as_matrix(kernel.grad)
        for part in self.parts:
            part.param_groups[0]["lr"] = learning_rate
            part.step()
        self.system.zero_grad()

    def state(self) -> list[dict[str, Any]]:
        return [part.state_dict() for part in self.parts]

    def restore(self, state: list[dict[str, Any]]) -> None:
        for part, saved in zip(self.parts, state, strict=True):
            part.load_state_dict(saved)
