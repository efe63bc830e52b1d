"""A camera's black is often off colour by a level or two, which a gain of ten makes a cast."""

import torch
from torch import Tensor, nn

from .blocks import quiet_conv
from .statistics import MEAN_FLOOR

LEVEL = 1 / 255
LARGEST_TINT, SHADOWS = 3 * LEVEL, 24 * LEVEL
# A pixel's weight falls by e with each such share of the frame's mean.
DARKEST = 0.15


def black_tint(image: Tensor) -> Tensor:
    """The colour of a whole frame's darkest pixels, as N x 3 x 1 x 1."""
    some = image[:, :, ::2, ::2]
    grey = some.mean(dim=1, keepdim=True)
    weights = torch.exp(grey / (-DARKEST * (grey.mean(dim=(2, 3), keepdim=True) + MEAN_FLOOR)))
    weighted = ((some - grey) * weights).mean(dim=(2, 3), keepdim=True)
    tint = weighted / weights.mean(dim=(2, 3), keepdim=True)
    return nn.functional.hardtanh(tint, -LARGEST_TINT, LARGEST_TINT)


class TintRemoval(nn.Module):
    """Takes a learned share of it from the shadows, since it may also be the scene's colour."""

    def __init__(self, condition: int) -> None:
        super().__init__()
        self.share = quiet_conv(condition, 1)

    def forward(self, image: Tensor, tint: Tensor, condition: Tensor) -> Tensor:
        grey = image.mean(dim=1, keepdim=True)
        # What is clipped to black has no tint.
        shadows = torch.tanh(grey / (2 * LEVEL)) * torch.exp(grey * grey / -(SHADOWS**2))
        return image - torch.sigmoid(self.share(condition).float() + 1) * tint * shadows
