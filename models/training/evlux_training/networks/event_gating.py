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


def _tents(count: int, bins: int) -> Tensor:
    """Overlapping slices of the window, with one at each end."""
    places = (torch.arange(bins) + 0.5) / bins * (count - 1)
    return (1 - (places - torch.arange(count)[:, None]).abs()).clamp(min=0)


def _spread(gates: Tensor) -> Tensor:
    return functional.interpolate(gates, scale_factor=CELL, mode="nearest")


class EventGating(nn.Module):
    """Works on features at half size."""

    def __init__(self, bins: int, width: int, context: int) -> None:
        super().__init__()
        self.slice_bins = nn.Conv2d(bins, MOMENTS, 1, bias=False)
        with torch.no_grad():
            self.slice_bins.weight[:, :, 0, 0] = _tents(MOMENTS, bins) * 0.7
        self.readings = nn.Conv2d(MOMENTS, width, 4, stride=2, padding=1, bias=False)
        self.probe = nn.Conv2d(width, width, 1)
        self.judge = nn.Sequential(nn.Conv2d(3 * width, HIDDEN, 1), nn.SiLU())
        self.first_gates = nn.Conv2d(HIDDEN, width, 1)
        self.first_use = quiet_conv(width, width)
        self.second_gates = nn.Sequential(
            nn.Conv2d(HIDDEN + context, HIDDEN, 1), nn.SiLU(), nn.Conv2d(HIDDEN, width, 1)
        )
        self.second_use = quiet_conv(width, width)

    def forward(self, voxels: Tensor, features: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The features with the events' share, the readings, and how those agree with the frame."""
        readings = 3 * self.readings(torch.tanh(self.slice_bins(voxels)))
        products = functional.avg_pool2d(readings * self.probe(features), CELL)
        powers = functional.avg_pool2d(readings * readings, CELL)
        wide_products, wide_powers = (
            functional.avg_pool2d(each, NEIGHBOURHOOD, 1, NEIGHBOURHOOD // 2, False, False)
            for each in (products, powers)
        )
        scale = torch.sqrt(wide_powers + 0.01)
        correlations = [torch.tanh(each / scale) for each in (products, wide_products)]
        agreement = self.judge(torch.cat([correlations[0], 3 * correlations[1], scale], dim=1))
        gated = self.first_use(readings * _spread(torch.tanh(self.first_gates(agreement))))
        return features + gated, readings, agreement

    def again(self, readings: Tensor, agreement: Tensor, context: Tensor) -> Tensor:
        """Once the network has seen the wider scene."""
        gates = torch.tanh(self.second_gates(torch.cat([agreement, context], dim=1)))
        gated: Tensor = self.second_use(readings * _spread(gates))
        return gated
