"""Event-SCAM (team MLSLabs): two streams of NAFBlocks that attend to each other."""

from itertools import pairwise
from typing import Any, NamedTuple

from torch import Tensor, nn

from ..networks.blocks import Modulation, condition_network, strength, upsampler
from ..networks.levelling import EventStem, ImageStem, Tail
from ..networks.naf import Scam, naf_blocks
from ..plan import Map, Stage, Step, stage_of
from .system import BINS, PROMPT_CHANNELS, SIGN_GRID, Scale, System, prompt_of

CONDITION = 32


class Size(NamedTuple):
    stride: int
    mixed_bins: int
    # By level, from the top.
    widths: tuple[int, ...]
    encoder_depths: tuple[int, ...]
    decoder_depths: tuple[int, ...]


SIZES = {
    "compact": Size(2, 8, (16, 32, 64), (0, 1, 1), (1, 1, 1)),
    "paper": Size(1, 32, (48, 96, 192, 384), (2, 2, 4, 2), (2, 2, 2, 1)),
}


class Level(nn.Module):
    """The top level has no SCAM: its score matrices would be the largest tensors by far."""

    def __init__(self, above: int | None, width: int, depth: int) -> None:
        super().__init__()

        def stream() -> nn.Sequential:
            entry = [nn.Conv2d(above, width, 2, stride=2)] if above else []
            return nn.Sequential(*entry, *naf_blocks(width, depth))

        self.image, self.events = stream(), stream()
        self.scam = Scam(width) if above else None

    def forward(self, image: Tensor, events: Tensor) -> tuple[Tensor, Tensor]:
        streams = self.image(image), self.events(events)
        result: tuple[Tensor, Tensor] = self.scam(*streams) if self.scam else streams
        return result


class EventScam(System):
    def __init__(self, scale: Scale) -> None:
        super().__init__(scale)
        self.size = size = SIZES[scale]
        widths = size.widths
        self.image_stem = ImageStem(widths[0], size.stride, self.is_levelled)
        self.event_stem = EventStem(BINS, size.mixed_bins, widths[0], size.stride)
        self.levels = nn.ModuleList(map(Level, (None, *widths), widths, size.encoder_depths))
        self.merges = nn.ModuleList(nn.Conv2d(width, width, 1) for width in widths)
        self.decoders = nn.ModuleList(map(naf_blocks, widths, size.decoder_depths))
        self.ups = nn.ModuleList(upsampler(below, width) for width, below in pairwise(widths))
        self.condition = condition_network(PROMPT_CHANNELS, CONDITION)
        self.modulation = Modulation(CONDITION, widths[0])
        self.tail = Tail(widths[0], size.stride, self.is_levelled)

    def encode(self, image: Tensor, voxels: Tensor, frame: Tensor) -> Tensor:
        streams = self.image_stem(image, frame), self.event_stem(voxels)
        skips = []
        for level, merge in zip(self.levels, self.merges, strict=True):
            streams = level(*streams)
            skips.append(streams[0] + merge(streams[1]))
        x: Tensor = skips.pop()
        for index in reversed(range(len(skips))):
            x = skips[index] + self.ups[index](self.decoders[index + 1](x))
        return x

    def decode(self, features: Tensor, base: Tensor, frame: Tensor, brightness: Tensor) -> Tensor:
        x = self.modulation(features, self.condition(prompt_of(brightness, frame)))
        result: Tensor = self.tail(self.decoders[0](x), base, frame, brightness)
        return result

    def stages(self) -> list[Stage]:
        return [
            stage_of(Step("encode", self.encode, "image voxels statistics", "features")),
            stage_of(
                Step("decode", self.decode, f"features {self.base} statistics brightness", "output")
            ),
        ]

    def maps(self) -> list[Map]:
        def attended(image: Tensor, voxels: Tensor, frame: Tensor) -> Tensor:
            top, level = self.levels[:2]
            assert isinstance(level, Level) and level.scam
            streams = top(self.image_stem(image, frame), self.event_stem(voxels))
            own, events = level.image(streams[0]), level.events(streams[1])
            return strength(level.scam(own, events)[0] - own, 2 * self.size.stride)

        return [Map("Cross-attention", "mask", attended, "image voxels statistics")]

    def traits(self) -> dict[str, Any]:
        return {
            "name": "Event-SCAM",
            "events": SIGN_GRID,
            "sizeMultiple": self.size.stride << (len(self.size.widths) - 1),
            "widestTensor": 96 if self.is_levelled else 192,
            "recipe": {"match": self.match, "temporal": True},
        }
