"""Small layers that several networks share. Features are N x C x H x W."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional


def conv(inputs: int, outputs: int, size: int, stride: int = 1, bias: bool = False) -> nn.Conv2d:
    return nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=bias)


def depthwise(width: int) -> nn.Conv2d:
    return nn.Conv2d(width, width, 3, padding=1, groups=width, bias=False)


def quiet_conv(inputs: int, outputs: int, size: int = 1) -> nn.Conv2d:
    """Starts near zero, so that an untrained network is close to a plain gain."""
    layer = nn.Conv2d(inputs, outputs, size, padding=size // 2)
    with torch.no_grad():
        for parameter in layer.parameters():
            parameter.mul_(0.1)
    return layer


def downsampler(inputs: int, outputs: int, stride: int = 2) -> nn.Conv2d:
    """Its patches overlap by a pixel on each side."""
    return nn.Conv2d(inputs, outputs, stride + 2, stride, padding=1)


def upsampler(inputs: int, outputs: int, factor: int = 2) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, factor**2 * outputs, 1), nn.PixelShuffle(factor))


def upsampled(features: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    """A 1 x 1 convolution and a pixel shuffle, with one bias for each four pixels.

    So they export as a transposed convolution, which takes the CPU runtimes half the time.
    """
    bias = bias.view(-1, 4).sum(dim=1) / 4
    if not torch.onnx.is_in_onnx_export():
        shuffled = functional.conv2d(features, weight, bias.repeat_interleave(4))
        return functional.pixel_shuffle(shuffled, 2)
    kernel = weight.reshape(-1, 2, 2, weight.shape[1]).permute(3, 0, 1, 2)
    return functional.conv_transpose2d(features, kernel, bias, 2)


class Upsampler(nn.Sequential):
    """The weights of `upsampler`, applied by `upsampled`."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(nn.Conv2d(inputs, 4 * outputs, 1))

    def forward(self, features: Tensor) -> Tensor:
        return upsampled(features, self.get_parameter("0.weight"), self.get_parameter("0.bias"))


def condition_network(inputs: int, width: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, width, 1), nn.SiLU(), nn.Conv2d(width, width, 1), nn.SiLU()
    )


def cosines(count: int, bins: int) -> Tensor:
    """The slowest patterns along the time axis, which is where a voxel grid's signal lies."""
    return torch.cos(torch.outer(torch.arange(count), torch.arange(bins) + 0.5) * math.pi / bins)


def knee(x: Tensor) -> Tensor:
    """tanh. Fused with a convolution it overflows on some GPUs, which the clip prevents."""
    return torch.tanh(functional.hardtanh(x, -15, 15) if torch.onnx.is_in_onnx_export() else x)


def mixed(planes: Tensor, matrix: Tensor, offset: float, low: float, high: float) -> Tensor:
    """A fixed, clipped mix of channels in full precision. On a GPU it is one step."""
    with torch.autocast(planes.device.type, enabled=False):
        offsets = matrix.new_full(matrix.shape[:1], offset)
        mix = functional.conv2d(planes, matrix[:, :, None, None], offsets)
    return functional.hardtanh(mix, low, high)


def with_zero_bias(planes: Tensor, weight: Tensor, stride: int = 1, padding: int = 0) -> Tensor:
    """A convolution without a bias would need a shader of its own."""
    return functional.conv2d(planes, weight, weight.new_zeros(len(weight)), stride, padding)


class Knee(nn.Module):
    def forward(self, x: Tensor) -> Tensor:
        return knee(x)


def modulate(features: Tensor, scale_and_shift: Tensor, width: int) -> Tensor:
    return features * (1 + scale_and_shift[:, :width]) + scale_and_shift[:, width:]


def enlarged(plane: Tensor, factor: int) -> Tensor:
    return functional.interpolate(plane, scale_factor=factor, mode="bilinear")


def strength(features: Tensor, factor: int) -> Tensor:
    """Their size at each pixel as a map from 0 to 1, where a third is the frame's mean."""
    size = features.abs().mean(dim=1, keepdim=True)
    return enlarged(size / (3 * size.mean(dim=(2, 3), keepdim=True) + 1e-6), factor)


def across_channels(layer: nn.Module, x: Tensor) -> Tensor:
    result: Tensor = layer(x.permute(0, 2, 3, 1)).permute(0, 3, 1, 2)
    return result


def channels_innermost(x: Tensor) -> Tensor:
    """Changes no value. Training is several times slower wherever two layouts meet."""
    return x.contiguous(memory_format=torch.channels_last)


def channel_attention(rows: Tensor, columns: Tensor, values: Tensor, scale: Tensor) -> Tensor:
    """Each argument is heads x channels x pixels."""
    # Added, not clamped: a clamp exports a float64 constant, which onnxruntime-web cannot load.
    rows, columns = (
        each / ((each * each).sum(dim=-1, keepdim=True) + 1e-24).sqrt() for each in (rows, columns)
    )
    return (rows @ columns.transpose(-2, -1) * scale).softmax(dim=-1) @ values


class ChannelNorm(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width, eps=1e-3)

    def forward(self, x: Tensor) -> Tensor:
        return across_channels(self.norm, x)


class Modulation(nn.Module):
    """FiLM. The condition is one vector a frame, or a map for spatial FiLM."""

    def __init__(self, condition: int, width: int) -> None:
        super().__init__()
        self.width = width
        self.film = quiet_conv(condition, 2 * width)

    def forward(self, x: Tensor, condition: Tensor) -> Tensor:
        return modulate(x, self.film(condition), self.width)


class ResidualBlock(nn.Module):
    def __init__(self, width: int, condition: int = 0) -> None:
        super().__init__()
        self.width = width
        self.first = nn.Conv2d(width, width, 3, padding=1)
        self.second = quiet_conv(width, width, 3)
        self.film = quiet_conv(condition, 2 * width) if condition else None

    def forward(self, features: Tensor, condition: Tensor | None = None) -> Tensor:
        hidden = self.first(features)
        if self.film is not None:
            hidden = modulate(hidden, self.film(condition), self.width)
        result: Tensor = features + self.second(functional.relu(hidden))
        return result


def residual_blocks(width: int, depth: int) -> nn.Sequential:
    return nn.Sequential(*(ResidualBlock(width) for _ in range(depth)))
