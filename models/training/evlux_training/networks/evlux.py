"""The default model: a U-Net encoder that never sees B, and a per-pixel decoder that does."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import statistics
from .blocks import ResidualBlock, condition_network, cosines, modulate, quiet_conv, upsampler
from .levelling import correct, exposure_views, gain_for

BINS = 64
EVENT_CHANNELS = 6
FEATURES = 16
HALF, QUARTER, EIGHTH = 32, 48, 96
CONDITION = 96


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.mix_bins = nn.Conv2d(BINS, EVENT_CHANNELS, 1, bias=False)
        with torch.no_grad():
            self.mix_bins.weight[:, :, 0, 0] = cosines(EVENT_CHANNELS, BINS) / 4
        self.condition = condition_network(statistics.COUNT, CONDITION)
        self.stem = nn.Conv2d(6 + EVENT_CHANNELS, HALF, 4, stride=2, padding=1)
        self.half_in, self.half_out = ResidualBlock(HALF, CONDITION), ResidualBlock(HALF, CONDITION)
        self.quarter_in, self.quarter_out = (
            ResidualBlock(QUARTER, CONDITION),
            ResidualBlock(QUARTER, CONDITION),
        )
        self.eighth = ResidualBlock(EIGHTH, CONDITION)
        self.to_quarter = nn.Conv2d(HALF, QUARTER, 2, stride=2)
        self.to_eighth = nn.Conv2d(QUARTER, EIGHTH, 2, stride=2)
        self.from_eighth = upsampler(EIGHTH, QUARTER)
        self.from_quarter = upsampler(QUARTER, HALF)
        self.from_half = upsampler(HALF, FEATURES)
        self.skip = nn.Conv2d(6 + EVENT_CHANNELS, FEATURES, 1)

    def forward(self, image: Tensor, voxels: Tensor, frame: Tensor) -> Tensor:
        # The knee tames fast motion.
        events = 2 * torch.tanh(0.5 * self.mix_bins(voxels))
        inputs = torch.cat([exposure_views(image, frame).type_as(events), events], dim=1)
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
        self.condition = condition_network(statistics.COUNT + 4, CONDITION)
        self.first_film = quiet_conv(CONDITION, 2 * FEATURES)
        self.second_film = quiet_conv(CONDITION, 2 * FEATURES)
        self.colour_gains = quiet_conv(CONDITION, 3)
        self.hidden = nn.Conv2d(FEATURES, FEATURES, 1)
        self.output = quiet_conv(FEATURES, 6)

    def forward(self, image: Tensor, features: Tensor, frame: Tensor, brightness: Tensor) -> Tensor:
        gain = gain_for(brightness, frame)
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
        return correct(base, correction, frame, brightness)
