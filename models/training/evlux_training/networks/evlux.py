"""The default model: a U-Net encoder that never sees B, and a per-pixel decoder that does.

A GPU compiles a shader for each kind of step, so the graphs use few kinds: no subtraction, the
larger operand first, and joins and splits of few parts.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import statistics
from .blocks import (
    ResidualBlock,
    Upsampler,
    channels_innermost,
    condition_network,
    mixed,
    quiet_conv,
    strength,
    upsampled,
)
from .event_gating import EventGating
from .event_mixer import EXTRAS, INTEGRAL_SCALE, INTEGRALS, PATTERNS, SLICES, EventMixer
from .levelling import VIEW_CHANNELS, WORKING_MEAN, fade, gain_for, keep_grey, mean_of
from .tint import USUAL_SIZES, TintRemoval, highlights_hue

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
# Of the two views of `exposure_views`. They are applied to the weights that read the views.
DARK_SCALE, BRIGHT_SCALE = 7.5, -0.5
BLOCKS = 5
SMALLEST_SCALE = 0.05
# What the encoder is told of the whole frame.
SETTINGS = (
    "cast",
    "unit",
    "per_unit",
    "half_light",
    *(f"{name}{block}" for block in range(BLOCKS) for name in ("scale", "bias")),
)


class ModulatedBlock(ResidualBlock):
    """FiLM in a form that a GPU runs in two steps fewer: the shift is the first layer's bias."""

    def __init__(self, width: int) -> None:
        super().__init__(width)
        self.film = quiet_conv(CONDITION, 2 * width)

    def settings(self, condition: Tensor) -> tuple[Tensor, Tensor]:
        assert self.first.bias is not None and self.film is not None
        scale, shift = torch.split(self.film(condition).float(), self.width, dim=1)
        scale = functional.relu(scale + (1 - SMALLEST_SCALE)) + SMALLEST_SCALE
        return scale, (shift / scale + self.first.bias[:, None, None]).reshape(-1)

    def run(self, features: Tensor, scale: Tensor, bias: Tensor) -> Tensor:
        if torch.onnx.is_in_onnx_export():
            hidden = functional.conv2d(features, self.first.weight, bias, padding=1)
        else:
            hidden = functional.conv2d(features, self.first.weight, padding=1)
            hidden = hidden + bias.view_as(scale).type_as(hidden)
        result: Tensor = features + self.second(functional.relu(hidden) * scale.type_as(hidden))
        return result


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
            torch.eye(3).repeat(1, 2), -INTEGRAL_SCALE * torch.ones(3, INTEGRALS)
        )
        self.register_buffer("sums", sums[:, :, None, None], persistent=False)

    def forward(self, image: Tensor, cues: Tensor, features: Tensor, unit: Tensor) -> Tensor:
        assert self.shares.bias is not None
        weight, bias = self.shares.weight[self.colours], self.shares.bias[self.colours]
        shares = upsampled(features, weight, bias)
        sums = functional.hardtanh(functional.conv2d(shares * cues, self.sums), -4, 4).float()
        merged, log_factor = torch.split(sums, 3, dim=1)
        return (image + merged * unit) * torch.exp(log_factor)


class Encoder(nn.Module):
    usual_tints: Tensor
    differences: Tensor
    negation: Tensor
    input_scales: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.mixer = EventMixer()
        self.gating = EventGating(SLICES, HALF, EIGHTH)
        self.condition = condition_network(statistics.COUNT + len(USUAL_SIZES), CONDITION)
        self.register_buffer("usual_tints", torch.tensor(USUAL_SIZES).view(-1, 1, 1), False)
        differences = torch.cat([torch.eye(6), -torch.eye(3).repeat(2, 1)], dim=1)
        self.register_buffer("differences", differences, persistent=False)
        self.register_buffer("negation", -torch.eye(3), persistent=False)
        scales = torch.tensor([DARK_SCALE] * 3 + [BRIGHT_SCALE] * 3 + [1] * (INPUTS - 6))
        self.register_buffer("input_scales", scales.view(-1, 1, 1), persistent=False)
        self.stem = nn.Conv2d(INPUTS, HALF, 4, stride=2, padding=1)
        self.half_in, self.half_out = ModulatedBlock(HALF), ModulatedBlock(HALF)
        self.quarter_in, self.quarter_out = ModulatedBlock(QUARTER), ModulatedBlock(QUARTER)
        self.eighth = ModulatedBlock(EIGHTH)
        self.to_quarter = nn.Conv2d(HALF, QUARTER, 2, stride=2)
        self.to_eighth = nn.Conv2d(QUARTER, EIGHTH, 2, stride=2)
        self.from_eighth = Upsampler(EIGHTH, QUARTER)
        self.from_quarter = Upsampler(QUARTER, HALF)
        self.from_half = Upsampler(HALF, FEATURES)
        self.skip = nn.Conv2d(INPUTS, FEATURES, 1)
        self.repair = Repair()
        self.tint_removal = TintRemoval(CONDITION)

    def settings(self, frame: Tensor, tint: Tensor) -> tuple[Tensor, ...]:
        """SETTINGS: the few numbers that depend on the whole frame, which a CPU works out."""
        condition = self.condition(torch.cat([frame, tint / self.usual_tints], dim=1))
        blocks = self.half_in, self.quarter_in, self.eighth, self.quarter_out, self.half_out
        return (
            self.tint_removal.cast(tint, condition),
            DIFFERENCE_SCALE * mean_of(frame),
            1 / (DIFFERENCE_SCALE * mean_of(frame)),
            mean_of(frame) / (0.4 * WORKING_MEAN),
            *(each for block in blocks for each in block.settings(condition)),
        )

    def _entrance(self, *given: Tensor) -> tuple[Tensor, ...]:
        image, before, after, voxels, cast, _, per_unit, half_light, scale, bias, *_ = given
        integrals, patterns, slices = self.mixer(voxels)
        frames = torch.cat([before, after, image], dim=1)
        differences = torch.tanh(mixed(frames, self.differences, 0, -2, 2) * per_unit)
        cues = channels_innermost(torch.cat([differences.type_as(integrals), integrals], dim=1))
        image = self.tint_removal(image, cast)
        if torch.onnx.is_in_onnx_export():
            half_light = half_light.reshape(())
        dark = image / (image + half_light) + -1 / DARK_SCALE
        bright = torch.log(mixed(image, self.negation, 1.03, 0.001, 2))
        views = torch.cat([dark, bright], dim=1).type_as(cues)
        inputs = channels_innermost(torch.cat([views, patterns, cues], dim=1))
        stem = functional.conv2d(inputs, self.stem.weight * self.input_scales, self.stem.bias, 2, 1)
        half = self.half_in.run(stem, scale, bias)
        return image, cues, inputs, half, channels_innermost(slices)

    def gates(self, *given: Tensor) -> Tensor:
        """How far the events count at each pixel."""
        *_, half, slices = self._entrance(*given)
        return strength(self.gating(slices, half)[0] - half, 2)

    def forward(self, *given: Tensor) -> tuple[Tensor, Tensor]:
        """From three frames, the voxels and SETTINGS: the repaired frame, and the features."""
        _, unit, _, _, *films = given[4:]
        image, cues, inputs, half, slices = self._entrance(*given)
        half, evidence, agreement = self.gating(slices, half)
        quarter = self.quarter_in.run(self.to_quarter(half), *films[2:4])
        eighth = self.eighth.run(self.to_eighth(quarter), *films[4:6])
        quarter = self.quarter_out.run(quarter + self.from_eighth(eighth), *films[6:8])
        half = half + self.gating.again(evidence, agreement, eighth)
        half = self.half_out.run(half + self.from_quarter(quarter), *films[8:10])
        skipped = functional.conv2d(inputs, self.skip.weight * self.input_scales, self.skip.bias)
        return self.repair(image, cues, half, unit), functional.relu(self.from_half(half) + skipped)


def repair_map(image: Tensor, repaired: Tensor, unit: Tensor) -> Tensor:
    """What the neighbours and the double integral change. At 1 that is a third of the mean."""
    return (repaired - image).mean(dim=1, keepdim=True) * (3 * DIFFERENCE_SCALE) / unit


class Prompt(nn.Module):
    """All that depends on B but not on the pixel: a few numbers for `decode`.

    The picture is z / (1 + bend z), where z is a factor on the repaired frame plus an addition.
    Without a correction that is the curve, of whose roll-off and lift the network keeps a share.
    A frame without an exposure has no blur to undo, so at its own mean it gets no correction.
    The features may also ask for the hue of the frame's highlights, as a blown-out sky does.
    """

    def __init__(self) -> None:
        super().__init__()
        self.condition = condition_network(statistics.COUNT + PROMPTS, CONDITION)
        self.mixing_film = quiet_conv(CONDITION, 6 * (FEATURES + 1))
        self.curve_film = quiet_conv(CONDITION, 1)
        self.hue_film = quiet_conv(CONDITION, FEATURES + 1)

    def forward(
        self, frame: Tensor, tint: Tensor, brightness: Tensor, curve: Tensor, exposure: Tensor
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
        hue_shares = (self.hue_film(condition).float() * kept).view(-1, 1, 1, FEATURES + 1)
        additions = additions + highlights_hue(tint) * hue_shares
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
    return light / (functional.relu(light * bend) + 1)
