"""EventFuse: illumination from a selective scan, two-way fusion, and SEE-Net's decoder."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..networks import levelling
from ..networks.blocks import (
    ResidualBlock,
    conv,
    downsampler,
    enlarged,
    knee,
    quiet_conv,
    upsampler,
)
from ..networks.see_net import ExposureDecoder, position_code
from ..networks.state_space import StateSpaceBlock
from ..plan import Map, Stage, Step, stage_of
from .system import BINS, SIGN_GRID, Scale, System

DECODER_LAYERS = 3


class Size(NamedTuple):
    stride: int
    mixed_bins: int
    width: int
    # The scans run this many times smaller again.
    pooling: int
    scan_width: int
    scan_inner: int
    states: int
    depth: int
    pixel_width: int


SIZES = {
    "compact": Size(2, 8, 32, 4, 64, 32, 4, 2, 16),
    "paper": Size(1, 32, 64, 4, 112, 112, 16, 10, 64),
}


class Illumination(nn.Module):
    """Estimates, at low resolution, the logarithm of the gain that each feature needs."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.pooling = size.pooling
        self.block = StateSpaceBlock(
            size.width, size.width, size.states, size.stride * size.pooling
        )
        self.log_gain = quiet_conv(size.width, size.width)

    def forward(self, features: Tensor) -> Tensor:
        log_gain = self.log_gain(self.block(functional.avg_pool2d(features, self.pooling)))
        gain = torch.exp(knee(log_gain))
        return functional.interpolate(gain, scale_factor=self.pooling, mode="bilinear")


class TwoWayFusion(nn.Module):
    """Each stream opens a gate on what it takes from the other."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.gates = nn.ModuleList(nn.Conv2d(width, width, 1) for _ in range(2))
        self.merge = conv(2 * width, width, 1)

    def forward(self, image: Tensor, events: Tensor) -> Tensor:
        for_image = image + torch.sigmoid(self.gates[0](image)) * events
        for_events = events + torch.sigmoid(self.gates[1](events)) * image
        result: Tensor = self.merge(torch.cat([for_image, for_events], dim=1))
        return result


class EventFuse(System):
    def __init__(self, scale: Scale) -> None:
        super().__init__(scale)
        self.size = size = SIZES[scale]
        width, reduction = size.width, size.stride * size.pooling
        self.image_stem = levelling.ImageStem(width, size.stride, self.is_levelled)
        self.event_stem = levelling.EventStem(BINS, size.mixed_bins, width, size.stride)
        self.position = nn.Conv2d(4, 2 * width, size.stride, size.stride)
        nn.init.zeros_(self.position.weight)
        self.illumination = Illumination(size)
        self.fusion = TwoWayFusion(width)
        self.before, self.after = ResidualBlock(width), ResidualBlock(width)
        self.scans = nn.Sequential(
            downsampler(width, size.scan_width, size.pooling),
            *(
                StateSpaceBlock(size.scan_width, size.scan_inner, size.states, reduction)
                for _ in range(size.depth)
            ),
            upsampler(size.scan_width, width, size.pooling),
        )
        self.spread = upsampler(width, size.pixel_width, size.stride)
        outputs = levelling.TERMS if self.is_levelled else 3
        self.decoder = ExposureDecoder(size.pixel_width, DECODER_LAYERS, outputs)
        self.decoder.start_transparent()

    def _places(self, image: Tensor, size: Tensor) -> tuple[Tensor, ...]:
        code = position_code(image.permute(0, 2, 3, 1), size).permute(0, 3, 1, 2)
        return torch.split(self.position(code), self.size.width, dim=1)

    def encode(self, image: Tensor, voxels: Tensor, size: Tensor, frame: Tensor) -> Tensor:
        image_place, event_place = self._places(image, size)
        x = self.image_stem(image, frame) + image_place
        x = self.before(
            self.fusion(x * self.illumination(x), self.event_stem(voxels) + event_place)
        )
        features: Tensor = self.spread(self.after(x + self.scans(x)))
        return features.permute(0, 2, 3, 1)

    def decode(self, features: Tensor, base: Tensor, frame: Tensor, brightness: Tensor) -> Tensor:
        terms = self.decoder.decode(features, brightness)
        return levelling.compose(terms, base, frame, brightness) if self.is_levelled else terms

    def stages(self) -> list[Stage]:
        return [
            stage_of(Step("encode", self.encode, "image voxels size statistics", "features")),
            stage_of(
                Step("decode", self.decode, f"features {self.base} statistics brightness", "output")
            ),
        ]

    def maps(self) -> list[Map]:
        def lit(image: Tensor, size: Tensor, frame: Tensor) -> tuple[Tensor, Tensor]:
            x = self.image_stem(image, frame) + self._places(image, size)[0]
            return x, self.illumination(x)

        def illumination(*given: Tensor) -> Tensor:
            log_gain = torch.log(lit(*given)[1]).mean(dim=1, keepdim=True)
            return enlarged(3 * log_gain, self.size.stride)

        def gate(*given: Tensor) -> Tensor:
            opening = torch.sigmoid(self.fusion.gates[0](torch.mul(*lit(*given))))
            return enlarged(opening.mean(dim=1, keepdim=True), self.size.stride)

        seen = "image size statistics"
        return [
            Map("Illumination", "signed", illumination, seen),
            Map("Event gate", "mask", gate, seen),
        ]

    def traits(self) -> dict[str, Any]:
        return {
            "name": "EventFuse",
            "events": SIGN_GRID,
            "sizeMultiple": self.size.stride * self.size.pooling,
            "widestTensor": BINS if self.is_levelled else 224,
            "recipe": {"match": self.match},
        }
