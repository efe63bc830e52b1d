"""Lets events count as far as they agree with the frame.

An edge fires ON or OFF depending on which way it moves, and lies wherever the motion has taken it,
so no fixed filter reads it. A bank of filters offers readings; each is correlated with the frame
over a neighbourhood, where noise averages out; and the correlations set each reading's weight.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .blocks import quiet_conv

MOMENTS = 10
HIDDEN = 96
# The weights are set on a grid this much coarser than the features, from this many cells across.
CELL, NEIGHBOURHOOD = 4, 5
# A few sparse events cannot tell the motion, but it is mostly the same this many cells across.
DISTRICT = 11
ADVICE = 32


def _tents(count: int, bins: int) -> Tensor:
    """Overlapping slices of the window, with one at each end."""
    places = (torch.arange(bins) + 0.5) / bins * (count - 1)
    return (1 - (places - torch.arange(count)[:, None]).abs()).clamp(min=0)


def _spread(gates: Tensor) -> Tensor:
    return functional.interpolate(gates, scale_factor=CELL, mode="nearest")


def _average_around(cells: Tensor, side: int) -> Tensor:
    """Down and then across, which takes the CPU runtime a fraction of the time of a square."""
    columns = functional.avg_pool2d(cells, (side, 1), 1, (side // 2, 0), False, False)
    return functional.avg_pool2d(columns, (1, side), 1, (0, side // 2), False, False)


class EventGating(nn.Module):
    """Works on features at half size."""

    def __init__(self, bins: int, width: int, context: int) -> None:
        super().__init__()
        self.slice_bins = nn.Conv2d(bins, MOMENTS, 1, bias=False)
        with torch.no_grad():
            self.slice_bins.weight[:, :, 0, 0] = _tents(MOMENTS, bins) * 0.7
        self.readings = nn.Conv2d(MOMENTS, width, 4, stride=2, padding=1, bias=False)
        self.probe = nn.Conv2d(width, width, 1)
        # In a Sequential, for the name that checkpoints give it.
        self.judge = nn.Sequential(nn.Conv2d(3 * width, HIDDEN, 1))
        self.district_judge = quiet_conv(2 * width, HIDDEN)
        self.district_advice = nn.Conv2d(HIDDEN, ADVICE, 1)
        self.district_heed = quiet_conv(ADVICE, HIDDEN)
        self.first_gates = nn.Conv2d(HIDDEN, width, 1)
        self.first_use = quiet_conv(width, width)
        self.second_gates = nn.Sequential(
            nn.Conv2d(HIDDEN + context, HIDDEN, 1), nn.SiLU(), nn.Conv2d(HIDDEN, width, 1)
        )
        self.second_use = quiet_conv(width, width)

    def _agreement(self, products: Tensor, powers: Tensor) -> Tensor:
        scale = torch.sqrt(_average_around(powers, NEIGHBOURHOOD) + 0.01)
        near = torch.tanh(_average_around(products, NEIGHBOURHOOD) / scale)
        far_scale = torch.sqrt(_average_around(powers, DISTRICT) + 0.003)
        far = torch.tanh(_average_around(products, DISTRICT) / far_scale)
        own = functional.silu(
            self.judge(torch.cat([torch.tanh(products / scale), 3 * near, scale], dim=1))
            + self.district_judge(torch.cat([4 * far, far_scale], dim=1))
        )
        advice: Tensor = self.district_heed(_average_around(self.district_advice(own), DISTRICT))
        return own + advice

    def forward(self, voxels: Tensor, features: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The features with the events' share, the readings, and how those agree with the frame."""
        readings = 3 * self.readings(torch.tanh(self.slice_bins(voxels)))
        products = functional.avg_pool2d(readings * self.probe(features), CELL)
        powers = functional.avg_pool2d(readings * readings, CELL)
        agreement = self._agreement(products, powers)
        gated = self.first_use(readings * _spread(torch.tanh(self.first_gates(agreement))))
        return features + gated, readings, agreement

    def again(self, readings: Tensor, agreement: Tensor, context: Tensor) -> Tensor:
        """Once the network has seen the wider scene."""
        gates = torch.tanh(self.second_gates(torch.cat([agreement, context], dim=1)))
        gated: Tensor = self.second_use(readings * _spread(gates))
        return gated
