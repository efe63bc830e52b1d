"""The default model: a U-Net encoder that never sees B, and a per-pixel decoder that does."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import statistics

BINS = 64
SIZE_MULTIPLE = 8
EVENT_CHANNELS = 6
FEATURES = 16
HALF, QUARTER, EIGHTH = 32, 48, 96
CONDITION = 96
WORKING_MEAN = 0.4


def modulate(features: Tensor, scale_and_shift: Tensor, width: int) -> Tensor:
    return features * (1 + scale_and_shift[:, :width]) + scale_and_shift[:, width:]


def quiet_conv(inputs: int, outputs: int, size: int = 1) -> nn.Conv2d:
    """Starts near zero, so that the untrained network is close to a plain gain."""
    layer = nn.Conv2d(inputs, outputs, size, padding=size // 2)
    with torch.no_grad():
        for parameter in layer.parameters():
            parameter.mul_(0.1)
    return layer


def condition_network(inputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, CONDITION, 1), nn.SiLU(), nn.Conv2d(CONDITION, CONDITION, 1), nn.SiLU()
    )


def upsampler(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, 4 * outputs, 1), nn.PixelShuffle(2))


class ResidualBlock(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.first = nn.Conv2d(width, width, 3, padding=1)
        self.second = quiet_conv(width, width, 3)
        self.film = quiet_conv(CONDITION, 2 * width)

    def forward(self, features: Tensor, condition: Tensor) -> Tensor:
        hidden = modulate(self.first(features), self.film(condition), self.width)
        result: Tensor = features + self.second(functional.relu(hidden))
        return result


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.mix_bins = nn.Conv2d(BINS, EVENT_CHANNELS, 1, bias=False)
        phases = torch.outer(torch.arange(EVENT_CHANNELS), torch.arange(BINS) + 0.5)
        with torch.no_grad():
            self.mix_bins.weight[:, :, 0, 0] = torch.cos(phases * math.pi / BINS) / 4
        self.condition = condition_network(statistics.COUNT)
        self.stem = nn.Conv2d(6 + EVENT_CHANNELS, HALF, 4, stride=2, padding=1)
        self.half_in, self.half_out = ResidualBlock(HALF), ResidualBlock(HALF)
        self.quarter_in, self.quarter_out = ResidualBlock(QUARTER), ResidualBlock(QUARTER)
        self.eighth = ResidualBlock(EIGHTH)
        self.to_quarter = nn.Conv2d(HALF, QUARTER, 2, stride=2)
        self.to_eighth = nn.Conv2d(QUARTER, EIGHTH, 2, stride=2)
        self.from_eighth = upsampler(EIGHTH, QUARTER)
        self.from_quarter = upsampler(QUARTER, HALF)
        self.from_half = upsampler(HALF, FEATURES)
        self.skip = nn.Conv2d(6 + EVENT_CHANNELS, FEATURES, 1)

    def forward(self, image: Tensor, voxels: Tensor, frame: Tensor) -> Tensor:
        scaled = image * (WORKING_MEAN / frame[:, statistics.MEAN : statistics.MEAN + 1])
        # One view opens up the shadows and one the highlights. The events' knee tames fast motion.
        shadows = 3 * scaled / (1 + 0.4 * scaled) - 1
        highlights = -0.5 * torch.log(1.03 - image)
        events = 2 * torch.tanh(0.5 * self.mix_bins(voxels))
        inputs = torch.cat([shadows.type_as(events), highlights.type_as(events), events], dim=1)
        condition = self.condition(frame)
        half = self.half_in(self.stem(inputs), condition)
        quarter = self.quarter_in(self.to_quarter(half), condition)
        eighth = self.eighth(self.to_eighth(quarter), condition)
        quarter = self.quarter_out(quarter + self.from_eighth(eighth), condition)
        half = self.half_out(half + self.from_quarter(quarter), condition)
        features: Tensor = self.from_half(half) + self.skip(inputs)
        return features


class Decoder(nn.Module):
    """Corrects the plain gain B / mean, pixel by pixel."""

    def __init__(self) -> None:
        super().__init__()
        self.condition = condition_network(statistics.COUNT + 4)
        self.first_film = quiet_conv(CONDITION, 2 * FEATURES)
        self.second_film = quiet_conv(CONDITION, 2 * FEATURES)
        self.colour_gains = quiet_conv(CONDITION, 3)
        self.hidden = nn.Conv2d(FEATURES, FEATURES, 1)
        self.output = quiet_conv(FEATURES, 6)

    def forward(self, image: Tensor, features: Tensor, frame: Tensor, brightness: Tensor) -> Tensor:
        gain = (brightness + statistics.MEAN_FLOOR) / frame[
            :, statistics.MEAN : statistics.MEAN + 1
        ]
        log_gain = torch.log(gain)
        prompt = [brightness * 5 - 2, torch.log(brightness + 0.01) + 1, log_gain / 2]
        condition = self.condition(torch.cat([frame, *prompt, torch.tanh(2 * log_gain)], dim=1))
        hidden = functional.relu(modulate(features, self.first_film(condition), FEATURES))
        hidden = modulate(self.hidden(hidden), self.second_film(condition), FEATURES)
        terms = self.output(functional.relu(hidden)).float()
        base = (image * gain).clamp(max=1.25)
        correction = (
            base * (terms[:, :3] + self.colour_gains(condition)) + brightness * terms[:, 3:]
        )
        # Two priors that need no learning: grey stays grey, and a frame asked for at its own
        # brightness stays as it is.
        grey = correction.mean(dim=1, keepdim=True)
        colourful = frame[:, statistics.COLOURFUL : statistics.COLOURFUL + 1]
        change = 1 - torch.exp(-60 * log_gain * log_gain)
        result: Tensor = base + (grey + (correction - grey) * colourful) * change
        return result


class Evlux(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.statistics = statistics.FrameStatistics()
        self.encoder = Encoder()
        self.decoder = Decoder()

    def forward(self, image: Tensor, voxels: Tensor, frame: Tensor, brightness: Tensor) -> Tensor:
        """`frame` holds the statistics of the whole frame that `image` is a part of."""
        result: Tensor = self.decoder(image, self.encoder(image, voxels, frame), frame, brightness)
        return result
