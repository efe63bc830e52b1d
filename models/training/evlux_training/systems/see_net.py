"""SEE-Net and SEE-SplitNet. The compact sizes loop on tokens of 4 x 4 pixels, not on pixels."""

from dataclasses import replace
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..networks import levelling
from ..networks.blocks import cosines, downsampler, strength, upsampler
from ..networks.see_net import BINS, PUBLISHED, WIDE, WINDOW, SeeNet, Size, window_masks
from ..plan import Direction, Map, Stage, Step, stage_of
from .system import SIGN_GRID, Scale, System

STRIDE = 4
PIXEL_WIDTH = 16
COMPACT = Size(width=48, heads=2, depths=(2, 1, 1), mlp_ratio=2, rounds=2)
COMPACT_WIDE = COMPACT._replace(width=64, decoder_layers=7, depths=(1, 1, 1))
LOOP_STATE = "z events inside mask"


def planar(x: Tensor) -> Tensor:
    return x.permute(0, 3, 1, 2)


def interleaved(x: Tensor) -> Tensor:
    return x.permute(0, 2, 3, 1)


class Loop(nn.Module):
    """SEE-Net as published, in three kinds of step."""

    def __init__(self, size: Size, core: SeeNet | None = None) -> None:
        super().__init__()
        self.rounds = size.rounds
        self.core = core or SeeNet(size)

    def begin(self, x: Tensor, events: Tensor, size: Tensor) -> tuple[Tensor, ...]:
        inside, mask = window_masks(events, size)
        z = self.core.layer("W1", x, events, inside, mask)
        return functional.hardswish(z), z, events, inside, mask

    def start(self, image: Tensor, voxels: Tensor, size: Tensor) -> tuple[Tensor, ...]:
        return self.begin(*self.core.embed(image, voxels, size), size)

    def round_stage(self, prefix: str) -> Stage:
        step = Step(f"{prefix}round", self.core.one_round, f"features {LOOP_STATE}", "features")
        return stage_of(step, self.rounds)

    def stages(self, prefix: str = "") -> list[Stage]:
        start = Step(f"{prefix}start", self.start, "image voxels size", f"features {LOOP_STATE}")
        decode = Step(f"{prefix}decode", self.core.decode, "features brightness", "output")
        return [stage_of(start), self.round_stage(prefix), stage_of(decode)]


class TokenLoop(Loop):
    def __init__(self, size: Size) -> None:
        super().__init__(size, SeeNet(size, PIXEL_WIDTH, levelling.VIEW_CHANNELS, levelling.TERMS))
        self.image_tokens = downsampler(PIXEL_WIDTH, size.width, STRIDE)
        self.event_tokens = downsampler(PIXEL_WIDTH, size.width, STRIDE)
        self.summary = levelling.FrameSummary(size.width)
        self.spread = upsampler(size.width, PIXEL_WIDTH, STRIDE)
        self.nearby = nn.Conv2d(PIXEL_WIDTH, PIXEL_WIDTH, 3, padding=1)
        self.core.start_transparent()
        # Two sigmoids in a row would otherwise flatten the events for thousands of steps.
        first, second = self.core.event_head.parameters()
        with torch.no_grad():
            first[:, :BINS, 0, 0] = cosines(PIXEL_WIDTH // 2, BINS).repeat(2, 1)
            first[PIXEL_WIDTH // 2 :] *= -1
            second.sub_(second.mean(dim=1, keepdim=True)).mul_(8)
            # Colour varies far less than brightness, and would be learned last or not at all.
            colours = self.core.image_head.weight[:, :3]
            colours.add_(3 * (colours - colours.mean(dim=1, keepdim=True)))
            # Random patterns within each token would drown the pixels' own features.
            for parameter in self.spread.parameters():
                parameter.mul_(0.05)

    def tokenise(
        self, image: Tensor, voxels: Tensor, size: Tensor, frame: Tensor
    ) -> tuple[Tensor, ...]:
        views = levelling.exposure_views(image, frame)
        pixels, events = map(planar, self.core.embed(views, voxels, size))
        x = self.summary(self.image_tokens(4 * pixels), frame)
        events = torch.sigmoid(self.event_tokens(8 * events - 4))
        return pixels, *self.begin(interleaved(x), interleaved(events), size / STRIDE)

    def to_pixels(self, features: Tensor, pixels: Tensor) -> Tensor:
        return interleaved(self.spread(planar(features)) + self.nearby(4 * pixels))

    def decode(self, features: Tensor, base: Tensor, frame: Tensor, brightness: Tensor) -> Tensor:
        return levelling.compose(self.core.decode(features, brightness), base, frame, brightness)

    def stages(self, prefix: str = "") -> list[Stage]:
        sources, results = "image voxels size statistics", f"pixels features {LOOP_STATE}"
        decode = Step(f"{prefix}decode", self.decode, "fine base statistics brightness", "output")
        return [
            stage_of(Step(f"{prefix}start", self.tokenise, sources, results)),
            self.round_stage(prefix),
            stage_of(Step(f"{prefix}spread", self.to_pixels, "features pixels", "fine")),
            stage_of(decode),
        ]


def _event_tokens(events: Tensor) -> Tensor:
    tokens = planar(events)
    return strength(tokens - tokens.mean(dim=(2, 3), keepdim=True), STRIDE)


def _attention(features: Tensor, z: Tensor) -> Tensor:
    return strength(planar(features - functional.hardswish(z)), STRIDE)


TOKEN_MAPS = [
    Map("Event features", "mask", _event_tokens, "events"),
    Map("Change by attention", "mask", _attention, "features z"),
]


def _traits(name: str, is_compact: bool, views: int) -> dict[str, Any]:
    return {
        "name": name,
        "repeatLabel": "Rounds",
        "events": SIGN_GRID,
        "sizeMultiple": WINDOW * (STRIDE if is_compact else 1),
        "widestTensor": BINS if is_compact else 128,
        "recipe": {"match": "curve" if is_compact else "none", "views": views},
    }


class SeeNetSystem(System):
    def __init__(self, scale: Scale) -> None:
        super().__init__(scale)
        self.loop = TokenLoop(COMPACT) if self.is_levelled else Loop(PUBLISHED)

    def stages(self) -> list[Stage]:
        return self.loop.stages()

    def maps(self) -> list[Map]:
        return TOKEN_MAPS

    def traits(self) -> dict[str, Any]:
        return _traits("SEE-Net", self.is_levelled, views=1)


class SplitNet(System):
    def __init__(self, scale: Scale) -> None:
        super().__init__(scale)
        self.low, self.high = (
            TokenLoop(COMPACT_WIDE) if self.is_levelled else Loop(WIDE) for _ in range(2)
        )

    def stages(self) -> list[Stage]:
        def only(direction: Direction, stages: list[Stage]) -> list[Stage]:
            return [replace(stage, when=direction) for stage in stages]

        low, high = self.low.stages("low-"), self.high.stages("high-")
        return only("brightening", low) + only("darkening", high)

    def maps(self) -> list[Map]:
        return TOKEN_MAPS

    def traits(self) -> dict[str, Any]:
        return _traits("SEE-SplitNet", self.is_levelled, views=4)
