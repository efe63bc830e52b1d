"""NAFNet's block, and the cross-attention module (SCAM) of NAFSSR."""

import torch
from torch import Tensor, nn

from .blocks import ChannelNorm, depthwise

# The published blocks start at zero, which wastes too much of a short training.
BRANCH_START = 0.3


def _factor(width: int) -> nn.Parameter:
    return nn.Parameter(torch.full((1, width, 1, 1), BRANCH_START))


class NafBlock(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.spatial = nn.Sequential(
            ChannelNorm(width), nn.Conv2d(width, 2 * width, 1), depthwise(2 * width)
        )
        self.attention = nn.Conv2d(width, width, 1)
        nn.init.ones_(self.attention.get_parameter("bias"))
        self.pointwise = nn.Sequential(ChannelNorm(width), nn.Conv2d(width, 2 * width, 1))
        self.first_exit, self.second_exit = nn.Conv2d(width, width, 1), nn.Conv2d(width, width, 1)
        self.first_factor, self.second_factor = _factor(width), _factor(width)

    def _gate(self, x: Tensor) -> Tensor:
        first, second = torch.split(x, self.width, dim=1)
        return first * second

    def forward(self, x: Tensor) -> Tensor:
        hidden = self._gate(self.spatial(x))
        hidden = hidden * self.attention(hidden.mean(dim=(2, 3), keepdim=True))
        x = x + self.first_exit(hidden) * self.first_factor.type_as(x)
        hidden = self._gate(self.pointwise(x))
        result: Tensor = x + self.second_exit(hidden) * self.second_factor.type_as(x)
        return result


class Scam(nn.Module):
    """Each row of one stream attends to the same row of the other, through one score matrix."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.scale = width**-0.5
        self.keys = nn.ModuleList(
            nn.Sequential(nn.LayerNorm(width, eps=1e-3), nn.Linear(width, width)) for _ in range(2)
        )
        self.values = nn.ModuleList(nn.Linear(width, width) for _ in range(2))
        self.first_factor, self.second_factor = _factor(width), _factor(width)

    def forward(self, first: Tensor, second: Tensor) -> tuple[Tensor, Tensor]:
        a, b = first.permute(0, 2, 3, 1), second.permute(0, 2, 3, 1)
        scores = (self.keys[0](a) * self.scale) @ self.keys[1](b).transpose(2, 3)
        for_first = scores.softmax(dim=-1) @ self.values[1](b)
        for_second = scores.transpose(2, 3).softmax(dim=-1) @ self.values[0](a)
        return (
            first + for_first.permute(0, 3, 1, 2) * self.first_factor.type_as(first),
            second + for_second.permute(0, 3, 1, 2) * self.second_factor.type_as(second),
        )


def naf_blocks(width: int, depth: int) -> nn.Sequential:
    return nn.Sequential(*(NafBlock(width) for _ in range(depth)))
