"""The default model's first layer for events: from the anchored grid to a few bounded planes."""

from contextlib import nullcontext

import torch
from torch import Tensor, nn

from .blocks import cosines, knee, with_zero_bias

BINS, EXPOSURE_BINS = 16, 8
THRESHOLDS = (0.15, 0.35)
GRID = {
    "rule": "anchored",
    "bins": BINS,
    "window": "around",
    "exposure": {"bins": EXPOSURE_BINS, "thresholds": list(THRESHOLDS)},
    "counts": True,
}
# The planes, in order: the double integrals; patterns over the window, then the exposure's two
# halves and the two counts; and slices of the window for the gating.
INTEGRALS, PATTERNS, EXTRAS, SLICES = len(THRESHOLDS), 6, 4, 10
INTEGRAL_SCALE = 3


def _differences(bins: int) -> Tensor:
    """From running sums to each bin's own sum, on which weights learn far faster."""
    edges = torch.eye(bins + 1).diff(dim=0)
    return torch.cat([edges[:, : bins // 2], edges[:, bins // 2 + 1 :]], dim=1)


def _tents(count: int, bins: int) -> Tensor:
    """Overlapping slices of the window, with one at each end."""
    places = (torch.arange(bins) + 0.5) / bins * (count - 1)
    return (1 - (places - torch.arange(count)[:, None]).abs()).clamp(min=0)


class EventMixer(nn.Module):
    basis: Tensor

    def __init__(self) -> None:
        super().__init__()
        parts = (
            _differences(BINS),
            _differences(EXPOSURE_BINS),
            torch.eye(INTEGRALS),
            torch.eye(2) / 4,
        )
        self.register_buffer("basis", torch.block_diag(*parts), persistent=False)
        factors = torch.zeros(INTEGRALS + PATTERNS + EXTRAS + SLICES, len(self.basis))
        integrals, patterns, extras, slices = torch.split(
            factors, [INTEGRALS, PATTERNS, EXTRAS, SLICES]
        )
        integrals[:, -2 - INTEGRALS : -2] = torch.eye(INTEGRALS) / INTEGRAL_SCALE
        patterns[:, :BINS] = cosines(PATTERNS, BINS) / 8
        halves = torch.eye(2).repeat_interleave(EXPOSURE_BINS // 2, dim=1)
        extras[:2, BINS : BINS + EXPOSURE_BINS] = 0.2 * halves
        extras[2:, -2:] = 0.6 * torch.eye(2)
        slices[:, :BINS] = 0.7 * _tents(SLICES, BINS)
        self.factors = nn.Parameter(factors)

    def forward(self, voxels: Tensor) -> list[Tensor]:
        # A hot pixel's count could overflow fp16.
        is_exporting = torch.onnx.is_in_onnx_export()
        with torch.autocast("cpu", enabled=False) if is_exporting else nullcontext():
            planes = knee(with_zero_bias(voxels, (self.factors @ self.basis)[:, :, None, None]))
        integrals, rest = torch.split(planes, [INTEGRALS, PATTERNS + EXTRAS + SLICES], dim=1)
        return [integrals, *torch.split(rest, [PATTERNS + EXTRAS, SLICES], dim=1)]
