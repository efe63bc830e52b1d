"""The fixed steps around our compact networks, which let minutes of training go a long way.

The frame is scaled to a working mean on the way in, and the network corrects the tone curve's
picture on the way out. The paper sizes go without: they see the frame, and add to it.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import statistics
from .blocks import Modulation, condition_network, cosines, downsampler, knee, quiet_conv

WORKING_MEAN = 0.4
VIEW_CHANNELS = 6
# A factor on the curve's picture and an addition to it, for each colour.
TERMS = 6
SUMMARY_WIDTH = 48


def mean_of(frame: Tensor) -> Tensor:
    return frame[:, statistics.MEAN : statistics.MEAN + 1]


def level(image: Tensor, frame: Tensor) -> Tensor:
    return image * (WORKING_MEAN / mean_of(frame))


def exposure_views(image: Tensor, frame: Tensor) -> Tensor:
    """One view opens up the shadows and one the highlights."""
    scaled = level(image, frame)
    return torch.cat([3 * scaled / (1 + 0.4 * scaled) - 1, -0.5 * torch.log(1.03 - image)], dim=1)


def gain_for(brightness: Tensor, frame: Tensor) -> Tensor:
    return (brightness + statistics.MEAN_FLOOR) / mean_of(frame)


def curved(image: Tensor, curve: Tensor) -> Tensor:
    """The picture of the baseline `curve`, whose three numbers the app solves for B."""
    gain, shoulder, lift = torch.split(curve, 1, dim=1)
    return lift + (1 - lift) * functional.hardtanh(gain * image / (1 + shoulder * image), 0, 1.25)


def keep_grey(colours: Tensor, frame: Tensor) -> Tensor:
    grey = colours.mean(dim=1, keepdim=True)
    return grey + (colours - grey) * frame[:, statistics.COLOURFUL : statistics.COLOURFUL + 1]


def fade(frame: Tensor, brightness: Tensor) -> Tensor:
    log_gain = torch.log(gain_for(brightness, frame))
    return 1 - torch.exp(-60 * log_gain * log_gain)


def correct(base: Tensor, correction: Tensor, frame: Tensor, brightness: Tensor) -> Tensor:
    """Grey stays grey, and a frame asked for at its own brightness stays as it is."""
    return base + keep_grey(correction, frame) * fade(frame, brightness)


def compose(
    terms: Tensor, base: Tensor, frame: Tensor, brightness: Tensor, start: Tensor | None = None
) -> Tensor:
    """`start` is a better picture to begin from than the curve's, if there is one."""
    terms = terms.float()
    correction = (base if start is None else start) * terms[:, :3] + brightness * terms[:, 3:]
    if start is not None:
        correction = correction + start - base
    return correct(base, correction, frame, brightness)


class FrameSummary(nn.Module):
    """Tells features what kind of frame they come from."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.condition = condition_network(statistics.COUNT, SUMMARY_WIDTH)
        self.modulation = Modulation(SUMMARY_WIDTH, width)

    def forward(self, features: Tensor, frame: Tensor) -> Tensor:
        result: Tensor = self.modulation(features, self.condition(frame))
        return result


class ImageStem(nn.Module):
    def __init__(self, width: int, stride: int, is_levelled: bool) -> None:
        super().__init__()
        self.embed = downsampler(VIEW_CHANNELS if is_levelled else 3, width, stride)
        self.summary = FrameSummary(width) if is_levelled else None

    def forward(self, image: Tensor, frame: Tensor) -> Tensor:
        if self.summary is None:
            plain: Tensor = self.embed(image)
            return plain
        levelled: Tensor = self.summary(self.embed(exposure_views(image, frame)), frame)
        return levelled


class EventStem(nn.Module):
    def __init__(self, bins: int, mixed: int, width: int, stride: int) -> None:
        super().__init__()
        self.mix_bins = nn.Conv2d(bins, mixed, 1, bias=False)
        with torch.no_grad():
            self.mix_bins.weight[:, :, 0, 0] = cosines(mixed, bins) / 4
        self.embed = downsampler(mixed, width, stride)

    def forward(self, voxels: Tensor) -> Tensor:
        # The knee tames fast motion.
        result: Tensor = self.embed(2 * knee(self.mix_bins(voxels)))
        return result


class Tail(nn.Module):
    """From features to the picture, at the frame's size."""

    def __init__(self, width: int, stride: int, is_levelled: bool) -> None:
        super().__init__()
        self.is_levelled = is_levelled
        outputs = (TERMS if is_levelled else 3) * stride**2
        self.terms = nn.Sequential(quiet_conv(width, outputs, 3), nn.PixelShuffle(stride))

    def forward(self, features: Tensor, base: Tensor, frame: Tensor, brightness: Tensor) -> Tensor:
        terms: Tensor = self.terms(features)
        return compose(terms, base, frame, brightness) if self.is_levelled else base + terms
