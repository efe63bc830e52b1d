"""The default model: a U-Net encoder that never sees B, and a per-pixel decoder that does."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import statistics
from .blocks import ResidualBlock, condition_network, cosines, quiet_conv, upsampler
from .event_gating import EventGating
from .levelling import TERMS, exposure_views, fade, gain_for, keep_grey

BINS = 64
EVENT_CHANNELS = 6
FEATURES = 16
HALF, QUARTER, EIGHTH = 32, 48, 96
CONDITION = 96
UNCHANGED = torch.tensor([1.0, 1, 1, 0, 0, 0]).view(1, TERMS, 1, 1)


class Encoder(nn.Module):
    def __init__(self, is_gated: bool = True) -> None:
        super().__init__()
        self.gating = EventGating(BINS, HALF, EIGHTH) if is_gated else None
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
        if self.gating:
            half, evidence, agreement = self.gating(voxels, half)
        quarter = self.quarter_in(self.to_quarter(half), condition)
        eighth = self.eighth(self.to_eighth(quarter), condition)
        quarter = self.quarter_out(quarter + self.from_eighth(eighth), condition)
        if self.gating:
            half = half + self.gating.again(evidence, agreement, eighth)
        half = self.half_out(half + self.from_quarter(quarter), condition)
        features: Tensor = self.from_half(half) + self.skip(inputs)
        return functional.relu(features) if self.gating else features


def prompted(frame: Tensor, brightness: Tensor) -> Tensor:
    log_gain = torch.log(gain_for(brightness, frame))
    prompt = [brightness * 5 - 2, torch.log(brightness + 0.01) + 1, log_gain / 2]
    return torch.cat([frame, *prompt, torch.tanh(2 * log_gain)], dim=1)


def _mix(features: Tensor, weights: Tensor, biases: Tensor) -> Tensor:
    """A 1 x 1 convolution whose weights differ from frame to frame."""
    # Reshaping the features would export operators that WebGPU leaves to the CPU.
    if torch.onnx.is_in_onnx_export():
        return functional.conv2d(
            features, weights.reshape(TERMS, FEATURES, 1, 1), biases.reshape(TERMS)
        )
    mixed = (weights.flatten(2) @ features.flatten(2)).view(-1, TERMS, *features.shape[2:])
    return mixed.float() + biases


class Decoder(nn.Module):
    """Corrects the plain gain B / mean by a factor and an addition for each colour of each pixel.

    B only chooses how the features are mixed into those six, so moving it costs one small matrix
    product. All else that depends on B is folded into that matrix.
    """

    def __init__(self) -> None:
        super().__init__()
        self.condition = condition_network(statistics.COUNT + 4, CONDITION)
        self.mixing_film = quiet_conv(CONDITION, TERMS * (FEATURES + 1))

    def forward(self, image: Tensor, features: Tensor, frame: Tensor, brightness: Tensor) -> Tensor:
        mixing = self.mixing_film(self.condition(prompted(frame, brightness))).float()
        factors, additions = mixing.view(-1, 3, 2, FEATURES + 1).split(1, dim=2)
        rows = [keep_grey(each, frame) for each in (factors, additions * brightness)]
        matrix = torch.cat(rows, dim=1) * fade(frame, brightness)
        weights, biases = torch.split(matrix, [FEATURES, 1], dim=3)
        terms = _mix(features, weights, biases + UNCHANGED.to(biases.device))
        factor, addition = torch.split(terms, 3, dim=1)
        return (image * gain_for(brightness, frame)).clamp(max=1.25) * factor + addition
