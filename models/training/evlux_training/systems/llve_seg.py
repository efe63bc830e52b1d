"""LLVE-SEG (Liu et al., 2023). Its networks take no B, which is applied afterwards."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..networks import levelling
from ..networks.blocks import ResidualBlock, residual_blocks, upsampler
from ..networks.event_guidance import GRID_CHANNELS, Egdb, Eift, EventRestorer, gated, motion_mask
from ..plan import Stage, Step, stage_of
from .system import Scale, System


class Size(NamedTuple):
    stride: int
    restorer_width: int
    restorer_depth: int
    top_width: int
    width: int
    token_width: int
    global_width: int
    # Whether EIFT's 3 x 3 convolutions mix channels.
    is_dense: bool


SIZES = {
    "compact": Size(2, 32, 1, 32, 32, 32, 4, False),
    "paper": Size(1, 64, 2, 48, 80, 112, 80, True),
}


class LlveSeg(System):
    def __init__(self, scale: Scale) -> None:
        super().__init__(scale)
        self.size = size = SIZES[scale]
        top, width, stride = size.top_width, size.width, size.stride
        self.restorer = EventRestorer(size.restorer_width, size.restorer_depth, stride)
        self.image_stem = levelling.ImageStem(top, stride, self.is_levelled)
        self.image_top = ResidualBlock(top)
        self.image_encoder = nn.Sequential(nn.Conv2d(top, width, 2, 2), ResidualBlock(width))
        self.event_encoder = nn.Sequential(
            nn.Conv2d(GRID_CHANNELS, width, 2 * stride, 2 * stride), ResidualBlock(width)
        )
        self.eifts = nn.ModuleList(Eift(width, size.is_dense) for _ in range(2))
        self.egdb = Egdb(width, size.token_width, size.global_width)
        self.decoder = nn.Sequential(
            nn.Conv2d(size.global_width + 2 * width, width, 1),
            residual_blocks(width, 1),
            upsampler(width, top),
        )
        self.decoder_top = ResidualBlock(top)
        self.tail = levelling.Tail(top, stride, is_levelled=self.is_levelled)

    @torch.no_grad()
    def restore_events(self, voxels: Tensor) -> tuple[Tensor, Tensor]:
        """Without frames to compare there are no events, and none are made up."""
        has_events = (voxels.amax(dim=(1, 2, 3), keepdim=True) > 0).type_as(voxels)
        restored = gated(*self.restorer(voxels)) * has_events
        return restored, motion_mask(restored, 2 * self.size.stride)

    def enhance(self, image: Tensor, restored: Tensor, mask: Tensor, frame: Tensor) -> Tensor:
        top = self.image_top(self.image_stem(image, frame))
        streams = self.image_encoder(top), self.event_encoder(restored)
        for eift in self.eifts:
            streams = eift(*streams)
        x = self.decoder(torch.cat([self.egdb(*streams, mask), streams[0]], dim=1))
        terms: Tensor = self.tail.terms(self.decoder_top(top + x)).float()
        return terms if self.is_levelled else image + terms

    def correct(self, terms: Tensor, base: Tensor, frame: Tensor, brightness: Tensor) -> Tensor:
        correction = base * terms[:, :3] + brightness * terms[:, 3:]
        return base + levelling.keep_grey(correction, frame)

    def for_display(self, restored: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        positive, negative = torch.split(restored, GRID_CHANNELS // 2, dim=1)
        polarity = (positive - negative).sum(dim=1, keepdim=True)
        return polarity, functional.interpolate(mask, scale_factor=2 * self.size.stride)

    def stages(self) -> list[Stage]:
        enhanced = "terms" if self.is_levelled else "output"
        correct = Step("correct", self.correct, "terms base statistics brightness", "output")
        return [
            stage_of(Step("restore", self.restore_events, "voxels", "restored mask")),
            stage_of(Step("enhance", self.enhance, "image restored mask statistics", enhanced)),
            stage_of(Step("display", self.for_display, "restored mask", "polarity moving")),
            *([stage_of(correct)] if self.is_levelled else []),
        ]

    def traits(self) -> dict[str, Any]:
        return {
            "name": "LLVE-SEG",
            "events": {"rule": "colour", "bins": GRID_CHANNELS, "window": "five"},
            "sizeMultiple": 4 * self.size.stride,
            "widestTensor": 2 * GRID_CHANNELS if self.is_levelled else 96,
            "shows": [
                {"value": "polarity", "label": "Restored events", "as": "polarity"},
                {"value": "moving", "label": "Motion mask", "as": "mask"},
            ],
            "recipe": {"match": "curve" if self.is_levelled else "gain"},
        }
