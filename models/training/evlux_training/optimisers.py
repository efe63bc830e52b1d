"""Muon for the hidden convolutions, which converge much faster under it, and AdamW for the rest."""

from typing import Any

import torch
from torch import nn

SMALLEST_MUON_SIDE = 32


class Optimisers:
    def __init__(self, network: nn.Module, weight_decay: float) -> None:
        self.network = network
        self.kernels: list[nn.Parameter] = []
        others: list[nn.Parameter] = []
        for name, parameter in network.named_parameters():
            is_wide = parameter.dim() == 4 and len(parameter) >= SMALLEST_MUON_SIDE
            is_hidden = is_wide and "film" not in name and "condition" not in name
            (self.kernels if is_hidden else others).append(parameter)
        # Muon takes matrices only, so it gets views that share the kernels' memory.
        self.matrices = [
            kernel.detach().permute(0, 2, 3, 1).view(len(kernel), -1) for kernel in self.kernels
        ]
        self.parts: tuple[torch.optim.Optimizer, ...] = (
            torch.optim.Muon(
                self.matrices, weight_decay=weight_decay, adjust_lr_fn="match_rms_adamw"
            ),
            torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=weight_decay / 2, fused=True),
        )

    def step(self, learning_rate: float) -> None:
        nn.utils.clip_grad_norm_(self.network.parameters(), 1.0, foreach=True)
        for kernel, matrix in zip(self.kernels, self.matrices, strict=True):
            assert kernel.grad is not None
            matrix.grad = kernel.grad.permute(0, 2, 3, 1).reshape(len(kernel), -1)
        for part in self.parts:
            part.param_groups[0]["lr"] = learning_rate
            part.step()
        self.network.zero_grad()

    def state(self) -> list[dict[str, Any]]:
        return [part.state_dict() for part in self.parts]

    def restore(self, state: list[dict[str, Any]]) -> None:
        for part, saved in zip(self.parts, state, strict=True):
            part.load_state_dict(saved)
