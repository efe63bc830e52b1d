"""The default model: a U-Net encoder that never sees B, and a per-pixel decoder that does."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import statistics
from .blocks import ResidualBlock, channels_innermost, condition_network, quiet_conv, upsampler
from .event_gating import EventGating
from .event_mixer import EXTRAS, INTEGRAL_SCALE, INTEGRALS, PATTERNS, SLICES, EventMixer
from .levelling import VIEW_CHANNELS, exposure_views, fade, gain_for, keep_grey, mean_of
from .tint import TintRemoval

FEATURES = 16
HALF, QUARTER, EIGHTH = 32, 48, 96
CONDITION = 96
PROMPTS = 7
# Each colour's difference to the two neighbouring frames, and the double integrals.
CUES = 6 + INTEGRALS
INPUTS = VIEW_CHANNELS + PATTERNS + EXTRAS + CUES
# A difference of this many times the frame's mean is motion, not noise.
DIFFERENCE_SCALE = 3
# In milliseconds. Only whether there is an exposure matters, so training may count in any unit.
SHORTEST_EXPOSURE = 1e-3


class Repair(nn.Module):
    """Takes a share of each neighbouring frame, and undoes a share of the double integral's blur.

    Both are exact where they apply, so the network only has to say where that is.
    """

    colours: Tensor
    sums: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.shares = nn.Conv2d(HALF, 4 * (2 + INTEGRALS), 1)
        nn.init.zeros_(self.shares.weight)
        self.shares.bias = nn.Parameter(torch.zeros(self.shares.out_channels))
        # A neighbour's three colours have one share.
        cues = torch.tensor([0, 0, 0, 1, 1, 1, *range(2, 2 + INTEGRALS)])
        self.register_buffer("colours", (4 * cues[:, None] + torch.arange(4)).ravel(), False)
        sums = torch.block_diag(
            torch.eye(3).repeat(1, 2), -INTEGRAL_SCALE * torch.ones(1, INTEGRALS)
        )
        self.register_buffer("sums", sums[:, :, None, None], persistent=False)

    def forward(self, image: Tensor, cues: Tensor, features: Tensor, unit: Tensor) -> Tensor:
        assert self.shares.bias is not None
        weight, bias = self.shares.weight[self.colours], self.shares.bias[self.colours]
        shares = functional.pixel_shuffle(functional.conv2d(features, weight, bias), 2)
        sums = functional.hardtanh(functional.conv2d(shares * cues, self.sums), -4, 4).float()
        merged, log_factor = torch.split(sums, [3, 1], dim=1)
        return (image + merged * unit) * torch.exp(log_factor)


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.mixer = EventMixer()
        self.gating = EventGating(SLICES, HALF, EIGHTH)
        self.condition = condition_network(statistics.COUNT, CONDITION)
        self.stem = nn.Conv2d(INPUTS, HALF, 4, stride=2, padding=1)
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
        self.skip = nn.Conv2d(INPUTS, FEATURES, 1)
        self.repair = Repair()
        self.tint_removal = TintRemoval(CONDITION)

    def forward(
        self,
        image: Tensor,
        before: Tensor,
        after: Tensor,
        voxels: Tensor,
        frame: Tensor,
        tint: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """The repaired frame, still as dark as it was, and the features."""
        integrals, patterns, slices = self.mixer(voxels)
        unit = DIFFERENCE_SCALE * mean_of(frame)
        differences = torch.tanh(torch.cat([before - image, after - image], dim=1) / unit)
        cues = channels_innermost(torch.cat([differences.type_as(integrals), integrals], dim=1))
        condition = self.condition(frame)
        image = self.tint_removal(image, tint, condition)
        views = exposure_views(image, frame).type_as(cues)
        inputs = channels_innermost(torch.cat([views, patterns, cues], dim=1))
        half = self.half_in(self.stem(inputs), condition)
        half, evidence, agreement = self.gating(channels_innermost(slices), half)
        quarter = self.quarter_in(self.to_quarter(half), condition)
        eighth = self.eighth(self.to_eighth(quarter), condition)
        quarter = self.quarter_out(quarter + self.from_eighth(eighth), condition)
        half = half + self.gating.again(evidence, agreement, eighth)
        half = self.half_out(half + self.from_quarter(quarter), condition)
        features = functional.relu(self.from_half(half) + self.skip(inputs))
        return self.repair(image, cues, half, unit), features


class Prompt(nn.Module):
    """All that depends on B but not on the pixel: a few numbers for `decode`.

    The picture is z / (1 + bend z), where z is a factor on the repaired frame plus an addition.
    Without a correction that is the curve, of whose roll-off and lift the network keeps a share.
    A frame without an exposure has no blur to undo, so at its own mean it gets no correction.
    """

    def __init__(self) -> None:
        super().__init__()
        self.condition = condition_network(statistics.COUNT + PROMPTS, CONDITION)
        self.mixing_film = quiet_conv(CONDITION, 6 * (FEATURES + 1))
        self.curve_film = quiet_conv(CONDITION, 1)

    def forward(
        self, frame: Tensor, brightness: Tensor, curve: Tensor, exposure: Tensor
    ) -> tuple[Tensor, ...]:
        gain, shoulder, lift = torch.split(curve, 1, dim=1)
        log_gain = torch.log(gain_for(brightness, frame))
        steeper = torch.log(gain) - log_gain
        prompt = [brightness * 5 - 2, torch.log(brightness + 0.01) + 1, log_gain / 2]
        prompt += [torch.tanh(2 * log_gain), torch.tanh(steeper), 2 * shoulder / gain, 4 * lift]
        condition = self.condition(torch.cat([frame, *prompt], dim=1))

        share = torch.sigmoid(self.curve_film(condition).float() + 1.5)
        gain, shoulder, lift = torch.exp(log_gain + share * steeper), share * shoulder, share * lift
        slope = lift * shoulder + (1 - lift) * gain
        stretch = slope / ((1 - lift) * gain)
        scale, black = slope * stretch, lift * stretch

        kept = functional.hardtanh(fade(frame, brightness) + exposure / SHORTEST_EXPOSURE, 0, 1)
        mixing = (self.mixing_film(condition).float() * kept).view(-1, 3, 2, FEATURES + 1)
        factors, additions = torch.split(keep_grey(mixing, frame), 1, dim=2)
        constant = (torch.arange(FEATURES + 1, device=frame.device) == FEATURES).float()
        factors = (factors + constant) * scale
        additions = additions * (scale * mean_of(frame) + black) + constant * black
        weights, biases = torch.split(torch.cat([factors, additions], dim=1), [FEATURES, 1], dim=3)
        return weights.reshape(-1, FEATURES, 1, 1), biases.reshape(-1), shoulder / slope


def decode(
    repaired: Tensor, features: Tensor, weights: Tensor, biases: Tensor, bend: Tensor
) -> Tensor:
    """A 1 x 1 convolution whose weights differ from frame to frame, and the roll-off."""
    # Reshaping the features would export operators that WebGPU leaves to the CPU.
    if torch.onnx.is_in_onnx_export():
        terms = functional.conv2d(features, weights, biases)
    else:
        pixels = features.permute(0, 2, 3, 1)
        mixed = pixels.flatten(1, 2) @ weights.view(-1, 6, FEATURES).transpose(1, 2)
        terms = mixed.view(*pixels.shape[:3], 6).permute(0, 3, 1, 2).float()
        terms = terms + biases.view(-1, 6, 1, 1)
    factor, addition = torch.split(terms, 3, dim=1)
    light = repaired * factor + addition
    return light / (1 + functional.relu(bend * light))
