"""Lets events count as far as they agree with the frame.

An edge fires ON or OFF depending on which way it moves, and lies wherever the motion has taken it,
so no fixed filter reads it. A bank of filters offers readings; each is correlated with the frame
over a neighbourhood, where noise averages out; and the correlations set each reading's weight.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .blocks import knee, quiet_conv, with_zero_bias

HIDDEN = 96
# The weights are set on a grid this much coarser than the features, from this many cells across.
CELL, NEIGHBOURHOOD = 4, 5
# A few sparse events cannot tell the motion, but it is mostly the same this many cells across.
DISTRICT = 11


def _spread(gates: Tensor) -> Tensor:
    return functional.interpolate(knee(gates), scale_factor=CELL, mode="nearest")


def _average_around(cells: Tensor, side: int) -> Tensor:
    """Down and then across, which takes the CPU runtime a fraction of the time of a square."""
    columns = functional.avg_pool2d(cells, (side, 1), 1, (side // 2, 0), False, False)
    return functional.avg_pool2d(columns, (1, side), 1, (0, side // 2), False, False)


class EventGating(nn.Module):
    """Works on features at half size."""

    def __init__(self, slices: int, width: int, context: int) -> None:
        super().__init__()
        self.readings = nn.Conv2d(slices, width, 4, stride=2, padding=1, bias=False)
        self.probe = nn.Conv2d(width, width, 1)
        self.judge = nn.Conv2d(5 * width, HIDDEN, 1)
        self.first_gates = nn.Conv2d(HIDDEN, width, 1)
        self.first_use = quiet_conv(width, width)
        self.second_gates = nn.Sequential(
            nn.Conv2d(HIDDEN + context, HIDDEN, 1), nn.SiLU(), nn.Conv2d(HIDDEN, width, 1)
        )
        self.second_use = quiet_conv(width, width)

    def _agreement(self, products: Tensor, powers: Tensor) -> Tensor:
        scale = torch.sqrt(_average_around(powers, NEIGHBOURHOOD) + 0.01)
        far_scale = torch.sqrt(_average_around(powers, DISTRICT) + 0.003)
        near, far = (_average_around(products, side) for side in (NEIGHBOURHOOD, DISTRICT))
        ratios = torch.cat([products, near, far], 1) / torch.cat([scale, scale, far_scale], 1)
        return functional.silu(self.judge(torch.cat([torch.tanh(ratios), scale, far_scale], 1)))

    def forward(self, slices: Tensor, features: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The features with the events' share, the readings, and how those agree with the frame."""
        readings = with_zero_bias(slices, self.readings.weight, stride=2, padding=1)
        products = functional.avg_pool2d(
            readings * self.probe(features), CELL, count_include_pad=False
        )
        powers = functional.avg_pool2d(readings * readings, CELL, count_include_pad=False)
        agreement = self._agreement(products, powers)
        gated = self.first_use(readings * _spread(self.first_gates(agreement)))
        return features + gated, readings, agreement

    def again(self, readings: Tensor, agreement: Tensor, context: Tensor) -> Tensor:
        """Once the network has seen the wider scene."""
        gates = self.second_gates(torch.cat([agreement, context], dim=1))
        gated: Tensor = self.second_use(readings * _spread(gates))
        return gated
