"""The colours of a frame's two ends, which a patch alone does not show.

A camera's black is often off colour by a level or two, which a gain of ten makes a cast. What is
nearly blown out tells whether the white beside it was a blue sky.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .blocks import quiet_conv
from .statistics import MEAN_FLOOR, over_pixels

LEVEL = 1 / 255
LARGEST_TINT = 3 * LEVEL
# A pixel's weight falls by e with each such share of the frame's mean.
DARKEST = 0.15
# From the first of these levels to the second, in all three colours, a pixel becomes blown out.
NEARLY_WHITE, WHITE = 250, 254
# Likewise, it becomes a highlight.
BRIGHT, HIGHLIGHT = 170, 220
# With a smaller share of highlights than this, their tint counts for less.
FEW_HIGHLIGHTS = 0.01
# A tint of the highlights that leaves no doubt of their hue.
CLEAR_TINT = 5 * LEVEL
# The shadows' tint, the highlights' tint, and the level of black; and a usual size of each.
SHADOWS, HIGHLIGHTS = slice(0, 3), slice(3, 6)
USUAL_SIZES = (LEVEL,) * 3 + (10 * LEVEL,) * 3 + (8 * LEVEL,)
# A pixel's share of the shadows' tint rises up to the first level, and ends at the last.
CLIPPED, DARK, LIT = 3 * LEVEL, 7 * LEVEL, 37 * LEVEL


def _ramp(values: Tensor, first: int, last: int) -> Tensor:
    return functional.hardtanh((values / LEVEL - first) / (last - first), 0, 1)


def _weighted_mean(values: Tensor, weights: Tensor, least: float) -> Tensor:
    return over_pixels(values * weights) / (over_pixels(weights) + least)


def tints(image: Tensor) -> Tensor:
    """N x 7 x 1 x 1, in the order of USUAL_SIZES."""
    some = image[:, :, ::4, ::4]
    grey, darkest = some.mean(dim=1, keepdim=True), some.amin(dim=1, keepdim=True)
    colour = some - grey
    dark = torch.exp(grey / (-DARKEST * (over_pixels(grey) + MEAN_FLOOR)))
    bright = _ramp(darkest, BRIGHT, HIGHLIGHT) * (1 - _ramp(darkest, NEARLY_WHITE, WHITE))
    parts = [
        functional.hardtanh(_weighted_mean(colour, dark, 0), -LARGEST_TINT, LARGEST_TINT),
        _weighted_mean(colour, bright, FEW_HIGHLIGHTS),
        functional.hardtanh(_weighted_mean(grey, dark, 0), 0, 16 * LEVEL),
    ]
    return torch.cat(parts, dim=1)


def highlights_hue(tint: Tensor) -> Tensor:
    """Their colour, whose length nears 1 as it leaves no doubt."""
    colour = tint[:, HIGHLIGHTS]
    return colour / torch.sqrt((colour * colour).sum(dim=1, keepdim=True) + CLEAR_TINT**2)


class TintRemoval(nn.Module):
    """Takes a learned share of the shadows' tint, since it may also be the scene's colour."""

    slopes: Tensor
    offsets: Tensor

    def __init__(self, condition: int) -> None:
        super().__init__()
        self.share = quiet_conv(condition, 1)
        # Each ramp comes twice, since a sum over four channels shares the decoder's shader.
        slopes = torch.tensor([1 / CLIPPED, -1 / (LIT - DARK)] * 2).view(4, 1, 1, 1)
        self.register_buffer("slopes", slopes.repeat(1, 3, 1, 1) / 3, persistent=False)
        self.register_buffer("offsets", torch.tensor([0, LIT / (LIT - DARK)] * 2), persistent=False)

    def cast(self, tint: Tensor, condition: Tensor) -> Tensor:
        return torch.sigmoid(self.share(condition).float() + 1) * tint[:, SHADOWS]

    def forward(self, image: Tensor, cast: Tensor) -> Tensor:
        """What is clipped to black has no tint. One of the two ramps is 1 at any level."""
        with torch.autocast(image.device.type, enabled=False):
            ramps = functional.hardtanh(functional.conv2d(image, self.slopes, self.offsets), 0, 1)
            shares = functional.conv2d(ramps, image.new_full((3, 4, 1, 1), -0.5), image.new_ones(3))
        return image + shares * cast
