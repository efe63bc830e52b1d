"""Whole-frame statistics, so that a patch trains as part of its frame."""

import torch
from torch import Tensor, nn

# Where the soft cumulative histograms are read: as pixel values, and as multiples of the mean.
LEVELS = (0.004, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.94, 0.985)
LEVEL_WIDTHS = (0.001, 0.01, 0.03, 0.04, 0.04, 0.04, 0.025, 0.012, 0.004)
MULTIPLES = (0.125, 0.25, 0.5, 0.8, 1.25, 1.8, 2.5, 4.0)
COUNT = 11 + len(LEVELS) + len(MULTIPLES)
MEAN, COLOURFUL = 0, 1
MEAN_FLOOR = 1e-4


def over_pixels(values: Tensor) -> Tensor:
    """Each channel's mean. Row by row, since one long float32 sum loses its last digits."""
    return values.mean(dim=3, keepdim=True).mean(dim=2, keepdim=True)


def _average(values: Tensor) -> Tensor:
    return over_pixels(values).mean(dim=1, keepdim=True)


def _along_channels(values: tuple[float, ...]) -> Tensor:
    return torch.tensor(values).view(1, -1, 1, 1)


class FrameStatistics(nn.Module):
    """Maps an N x 3 x H x W frame to N x COUNT x 1 x 1 numbers. It has no learned part."""

    levels: Tensor
    level_widths: Tensor
    multiples: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("levels", _along_channels(LEVELS), persistent=False)
        self.register_buffer("level_widths", _along_channels(LEVEL_WIDTHS), persistent=False)
        self.register_buffer("multiples", _along_channels(MULTIPLES), persistent=False)

    def forward(self, image: Tensor) -> Tensor:
        channel_means = over_pixels(image) + MEAN_FLOOR
        mean = channel_means.mean(dim=1, keepdim=True)
        # Every fourth pixel is plenty for a histogram; its neighbours give the noise level.
        here, right, below = image[:, :, ::4, ::4], image[:, :, ::4, 1::4], image[:, :, 1::4, ::4]
        detail = (here - right - below + image[:, :, 1::4, 1::4]) / mean
        grey_detail = detail.mean(dim=1, keepdim=True)
        grey = here.mean(dim=1, keepdim=True)
        chroma = _average((here - grey).abs())
        spreads = torch.cat(
            [
                chroma / mean,
                _average(grey_detail.abs()),
                _average((detail - grey_detail).abs()),
                _average((here - right).abs() / mean),
                _average(torch.sqrt(detail.abs() + 1e-6)),
            ],
            dim=1,
        )
        colours = (here[:, 0:1], here[:, 1:2], here[:, 2:3])
        above_level = [torch.sigmoid((c - self.levels) / self.level_widths) for c in colours]
        above_level_share = (above_level[0] + above_level[1] + above_level[2]) / 3
        above_multiple = torch.sigmoid((grey / mean / self.multiples - 1) * 8)
        return torch.cat(
            [
                mean,
                (chroma * 4000 - 0.01).clamp(0, 1),
                torch.log(mean) / 2 + 1,
                torch.log(channel_means / mean).clamp(-1, 1) * 3,
                torch.log(spreads + 0.005) + 2.5,
                over_pixels(above_level_share) * 3 - 1.5,
                over_pixels(above_multiple) * 4 - 2,
            ],
            dim=1,
        )


def moments(image: Tensor) -> Tensor:
    """The mean, the standard deviation and the three channel means, as N x 5 x 1 x 1."""
    mean = _average(image)
    deviation = torch.sqrt(_average((image - mean) * (image - mean)) + 1e-10)
    return torch.cat([mean, deviation, over_pixels(image)], dim=1)
