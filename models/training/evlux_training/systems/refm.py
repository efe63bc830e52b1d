"""REFM (team VisionLab-JB): a rectified flow from the frame's latent to the restored one's."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from ..networks import levelling
from ..networks.blocks import (
    ResidualBlock,
    condition_network,
    downsampler,
    modulate,
    quiet_conv,
    residual_blocks,
    strength,
)
from ..plan import Map, Stage, Step, stage_of
from .system import BINS, SIGN_GRID, Scale, System

EULER_STEPS = 6
CONDITION = 48
STRIDE = 2


class Size(NamedTuple):
    latent: int
    coder_width: int
    coder_depth: int
    mixed_bins: int
    event_width: int
    velocity_width: int
    velocity_depth: int


SIZES = {"compact": Size(16, 16, 1, 8, 16, 48, 1), "paper": Size(16, 96, 3, 32, 64, 128, 4)}


class Autoencoder(nn.Module):
    def __init__(self, size: Size) -> None:
        super().__init__()
        width = size.coder_width
        self.encoder = nn.Sequential(
            nn.Conv2d(3, width, STRIDE, STRIDE),
            residual_blocks(width, size.coder_depth),
            nn.Conv2d(width, size.latent, 1),
        )
        self.decoder = nn.Sequential(
            nn.Conv2d(size.latent, width, 1),
            residual_blocks(width, size.coder_depth),
            nn.Conv2d(width, 3 * STRIDE**2, 1),
            nn.PixelShuffle(STRIDE),
        )

    def encode(self, picture: Tensor) -> Tensor:
        latent: Tensor = self.encoder(4 * picture - 1.6)
        return latent.float()

    def decode(self, latent: Tensor) -> Tensor:
        picture: Tensor = self.decoder(latent)
        return picture.float() / 4 + 0.4


class Velocity(nn.Module):
    def __init__(self, size: Size) -> None:
        super().__init__()
        self.latent, width = size.latent, size.velocity_width
        self.condition = condition_network(5, CONDITION)
        self.entry = downsampler(size.latent, width)
        self.blocks = nn.ModuleList(
            ResidualBlock(width, CONDITION) for _ in range(size.velocity_depth)
        )
        # For each latent channel: a rate of change, a drift, and a share of the events' detail.
        self.exit = nn.Sequential(quiet_conv(width, 4 * 3 * size.latent), nn.PixelShuffle(2))
        self.film = quiet_conv(CONDITION, 2 * width)
        self.width = width

    def forward(self, latent: Tensor, detail: Tensor, context: Tensor, prompt: Tensor) -> Tensor:
        condition = self.condition(prompt)
        x = modulate(self.entry(latent) + context, self.film(condition), self.width)
        for block in self.blocks:
            x = block(x, condition)
        rate, drift, share = torch.split(self.exit(x), self.latent, dim=1)
        result: Tensor = latent * rate + (drift + detail * (share + 0.1))
        return result


class Refm(System):
    def __init__(self, scale: Scale) -> None:
        super().__init__(scale)
        size = SIZES[scale]
        self.autoencoder = Autoencoder(size)
        self.event_stem = levelling.EventStem(BINS, size.mixed_bins, size.event_width, STRIDE)
        self.event_detail = nn.Conv2d(size.event_width, size.latent, 1)
        # What the flow is given about the observation, worked out once for all its steps.
        self.context = downsampler(size.latent + size.event_width, size.velocity_width)
        self.summary = levelling.FrameSummary(size.velocity_width) if self.is_levelled else None
        self.context_blocks = residual_blocks(size.velocity_width, 2)
        self.velocity = Velocity(size)

    def source_picture(self, image: Tensor, frame: Tensor) -> Tensor:
        return levelling.level(image, frame).clamp(max=2) if self.is_levelled else image

    def picture_gain(self, brightness: Tensor) -> Tensor:
        """From the autoencoder's picture to the output."""
        return brightness / levelling.WORKING_MEAN if self.is_levelled else brightness * 0 + 1

    def encode(self, image: Tensor, voxels: Tensor, frame: Tensor) -> tuple[Tensor, ...]:
        with torch.no_grad():
            latent = self.autoencoder.encode(self.source_picture(image, frame))
        events = self.event_stem(voxels)
        context = self.context(torch.cat([latent.type_as(events), events], dim=1))
        if self.summary:
            context = self.summary(context, frame)
        return latent, self.event_detail(events), self.context_blocks(context)

    def flow(self, latent: Tensor, time: Tensor, *given: Tensor) -> Tensor:
        detail, context, frame, brightness = given
        mean = levelling.mean_of(frame)
        ratio = torch.log((brightness + 0.01) / (mean + 0.01))
        descriptor = [2 * mean, 2 * brightness, 2 * (brightness - mean), ratio / 2]
        prompt = torch.cat([*descriptor, 4 * time - 2 + 0 * mean], dim=1)
        result: Tensor = self.velocity(latent, detail, context, prompt)
        return result

    def euler_step(self, latent: Tensor, time: Tensor, time_step: Tensor, *given: Tensor) -> Tensor:
        return latent + time_step * self.flow(latent, time, *given)

    def decode(
        self, latent: Tensor, image: Tensor, base: Tensor, frame: Tensor, brightness: Tensor
    ) -> Tensor:
        """What the flow changes in the frame is added to the curve's picture."""
        picture = self.autoencoder.decode(latent)
        change = (picture - self.source_picture(image, frame)) * self.picture_gain(brightness)
        return levelling.correct(base, change, frame, brightness)

    def stages(self) -> list[Stage]:
        state = "latent time timeStep detail context statistics brightness"
        decode = (
            Step("decode", self.decode, "latent image base statistics brightness", "output")
            if self.is_levelled
            else Step("decode", self.autoencoder.decode, "latent", "output")
        )
        return [
            stage_of(
                Step("encode", self.encode, "image voxels statistics", "latent detail context")
            ),
            stage_of(Step("step", self.euler_step, state, "latent"), EULER_STEPS),
            stage_of(decode),
        ]

    def maps(self) -> list[Map]:
        def from_events(voxels: Tensor) -> Tensor:
            own, none = (self.event_detail(self.event_stem(v)) for v in (voxels, 0 * voxels))
            return strength(own - none, STRIDE)

        def travelled(latent: Tensor, image: Tensor, frame: Tensor) -> Tensor:
            start = self.autoencoder.encode(self.source_picture(image, frame))
            return strength(latent - start, STRIDE)

        return [
            Map("Event detail", "mask", from_events, "voxels"),
            Map("Length of the flow", "mask", travelled, "latent image statistics"),
        ]

    def traits(self) -> dict[str, Any]:
        return {
            "name": "REFM",
            "repeatLabel": "Euler steps",
            "events": SIGN_GRID,
            "sizeMultiple": 2 * STRIDE,
            "recipe": {"match": self.match},
        }
