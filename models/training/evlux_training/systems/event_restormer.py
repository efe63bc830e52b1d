"""EventRestormer (team ACVLab-TL): two four-level Restormers in cascade, modulated by events."""

from itertools import pairwise
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..networks import levelling
from ..networks.blocks import Modulation, condition_network, conv, downsampler, quiet_conv, strength
from ..networks.restormer import RestormerBlock
from ..networks.statistics import moments
from ..plan import Map, Stage, Step, stage_of
from .system import BINS, SIGN_GRID, Scale, System

CONDITION = 32
type Levels = tuple[int, int, int, int]


class Size(NamedTuple):
    stride: int
    mixed_bins: int
    widths: Levels
    event_widths: Levels
    heads: Levels
    # The last is the latent's.
    encoder_depths: Levels
    decoder_depths: tuple[int, int, int]
    top_decoder_width: int
    expansion: float
    # The side of the kernels that change the level.
    resampling: int


SIZES = {
    "compact": Size(
        stride=2,
        mixed_bins=8,
        widths=(16, 32, 48, 64),
        event_widths=(16, 16, 16, 16),
        heads=(1, 1, 1, 2),
        encoder_depths=(0, 1, 1, 1),
        decoder_depths=(1, 0, 0),
        top_decoder_width=16,
        expansion=1,
        resampling=1,
    ),
    "paper": Size(
        stride=1,
        mixed_bins=32,
        widths=(48, 96, 192, 384),
        event_widths=(32, 64, 128, 192),
        heads=(1, 2, 4, 8),
        encoder_depths=(4, 6, 6, 8),
        decoder_depths=(8, 6, 6),
        top_decoder_width=96,
        expansion=2.66,
        resampling=3,
    ),
}


def seven_numbers(frame_moments: Tensor, brightness: Tensor) -> Tensor:
    """B, B less the mean, then the mean, the standard deviation and the three channel means."""
    return torch.cat([brightness, brightness - frame_moments[:, :1], frame_moments], dim=1)


class Restormer(nn.Module):
    """One stage, from the image's first features to its last."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        widths, kernel = size.widths, size.resampling
        decoder_widths = (size.top_decoder_width, *widths[1:])

        def blocks(width: int, heads: int, depth: int) -> nn.Sequential:
            return nn.Sequential(
                *(RestormerBlock(width, heads, size.expansion) for _ in range(depth))
            )

        stem = levelling.EventStem(BINS, size.mixed_bins, size.event_widths[0], size.stride)
        self.event_levels = nn.ModuleList(
            [stem]
            + [nn.Sequential(conv(*pair, 3, 2), nn.GELU()) for pair in pairwise(size.event_widths)]
        )
        self.spatial_films = nn.ModuleList(map(Modulation, size.event_widths, widths))
        self.encoders = nn.ModuleList(map(blocks, widths, size.heads, size.encoder_depths))
        self.downs = nn.ModuleList(conv(*pair, kernel + 1, 2) for pair in pairwise(widths))
        self.condition = condition_network(7, CONDITION)
        self.films = nn.ModuleList(Modulation(CONDITION, width) for width in decoder_widths)
        self.ups = nn.ModuleList(
            nn.Sequential(conv(below, 4 * width, kernel), nn.PixelShuffle(2))
            for width, below in pairwise(widths)
        )
        self.reductions = nn.ModuleList(
            conv(2 * widths[level], decoder_widths[level], 1) for level in range(3)
        )
        self.decoders = nn.ModuleList(map(blocks, decoder_widths, size.heads, size.decoder_depths))

    def encode_events(self, voxels: Tensor) -> tuple[Tensor, ...]:
        levels = [voxels]
        for layer in self.event_levels:
            levels.append(layer(levels[-1]))
        return tuple(levels[1:])

    def encode(self, x: Tensor, *events: Tensor) -> tuple[Tensor, ...]:
        """The three skips, and the latent before B reaches it."""
        skips = []
        for level in range(3):
            skips.append(self.encoders[level](self.spatial_films[level](x, events[level])))
            x = self.downs[level](skips[-1])
        return *skips, self.spatial_films[3](x, events[3])

    def decode(self, numbers: Tensor, *encoded: Tensor) -> Tensor:
        condition = self.condition(numbers * 4)
        x: Tensor = self.encoders[3](self.films[3](encoded[3], condition))
        for level in (2, 1, 0):
            x = self.reductions[level](torch.cat([self.ups[level](x), encoded[level]], dim=1))
            x = self.decoders[level](self.films[level](x, condition))
        return x


class EventRestormer(System):
    def __init__(self, scale: Scale) -> None:
        super().__init__(scale)
        self.size = size = SIZES[scale]
        top, last = size.widths[0], size.top_decoder_width
        self.first, self.second = Restormer(size), Restormer(size)
        self.first_stem = levelling.ImageStem(top, size.stride, self.is_levelled)
        self.first_tail = levelling.Tail(last, size.stride, self.is_levelled)
        self.second_stem = downsampler(3, top, size.stride)
        self.second_tail = quiet_conv(last, 3 * size.stride**2, 3)

    def encode(self, image: Tensor, voxels: Tensor, frame: Tensor) -> tuple[Tensor, ...]:
        x = self.first_stem(image, frame)
        encoded = self.first.encode(x, *self.first.encode_events(voxels))
        return *encoded, *self.second.encode_events(voxels)

    def draft(
        self, base: Tensor, frame: Tensor, spread: Tensor, brightness: Tensor, *encoded: Tensor
    ) -> Tensor:
        x = self.first.decode(seven_numbers(spread, brightness), *encoded)
        result: Tensor = self.first_tail(x, base, frame, brightness)
        return result

    def refine(
        self, draft: Tensor, frame: Tensor, spread: Tensor, brightness: Tensor, *events: Tensor
    ) -> Tensor:
        seen = 2 * draft / (brightness + 0.05) - 2 if self.is_levelled else draft
        encoded = self.second.encode(self.second_stem(seen), *events)
        x = self.second.decode(seven_numbers(spread, brightness), *encoded)
        change = functional.pixel_shuffle(self.second_tail(x), self.size.stride).float()
        if not self.is_levelled:
            return draft + change
        return levelling.correct(draft, brightness * change, frame, brightness)

    def stages(self) -> list[Stage]:
        encoded, events = "skip0 skip1 skip2 latent", "events0 events1 events2 events3"
        prompt = "statistics moments brightness"
        cascade = [
            Step("first", self.draft, f"{self.base} {prompt} {encoded}", "draft"),
            Step("second", self.refine, f"draft {prompt} {events}", "output"),
        ]
        return [
            stage_of(Step("moments", moments, "image", "moments"), whole_frame=True),
            stage_of(Step("encode", self.encode, "image voxels statistics", f"{encoded} {events}")),
            Stage(cascade, "output"),
        ]

    def maps(self) -> list[Map]:
        def film(events: Tensor) -> Tensor:
            modulation = self.second.spatial_films[0]
            assert isinstance(modulation, Modulation)
            return strength(modulation.film(events) - modulation.film(0 * events), self.size.stride)

        return [Map("Modulation by events", "mask", film, "events0")]

    def traits(self) -> dict[str, Any]:
        return {
            "name": "EventRestormer",
            "events": SIGN_GRID,
            "cascade": 2,
            "sizeMultiple": 8 * self.size.stride,
            "widestTensor": BINS if self.is_levelled else 512,
            "recipe": {"match": self.match, "views": 8},
        }
