"""SEE-Net (Lu et al.), under its published parameter names.

Features are N x H x W x C on a grid padded to whole windows. `inside` marks the real pixels: the
published network pads with zeros after each normalisation, which multiplying by it reproduces.
"""

from itertools import cycle
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

BINS = 64
WINDOW = 4
SHIFT = 2
MASKED = -100.0


class Size(NamedTuple):
    """The defaults are the published network's."""

    width: int = 96
    decoder_layers: int = 5
    heads: int = 8
    # The blocks in W1, S1 and S2.
    depths: tuple[int, int, int] = (4, 4, 4)
    mlp_ratio: int = 4
    rounds: int = 10


PUBLISHED = Size()
WIDE = Size(width=128, decoder_layers=7)


def pixelwise(layer: nn.Module, *parts: Tensor) -> Tensor:
    """A 1 x 1 convolution of the parts' concatenation, without making that wide tensor."""
    assert isinstance(layer, nn.Conv2d)
    weights = torch.split(layer.weight.flatten(1), [int(part.shape[-1]) for part in parts], dim=1)
    total = functional.linear(parts[0], weights[0], layer.bias)
    for part, weight in zip(parts[1:], weights[1:], strict=True):
        total = total + functional.linear(part, weight)
    return total


def to_windows(grid: Tensor, shift: int) -> Tensor:
    if shift:
        grid = torch.roll(grid, (-shift, -shift), (1, 2))
    channels = int(grid.shape[3])
    rows = grid.reshape(-1, WINDOW, grid.shape[2] // WINDOW, WINDOW * channels)
    return rows.transpose(1, 2).reshape(-1, WINDOW * WINDOW, channels)


def from_windows(windows: Tensor, like: Tensor, shift: int) -> Tensor:
    rows = windows.reshape(-1, like.shape[2] // WINDOW, WINDOW, WINDOW * int(like.shape[3]))
    grid = rows.transpose(1, 2).reshape(like.shape)
    return torch.roll(grid, (shift, shift), (1, 2)) if shift else grid


def places_of(like: Tensor) -> tuple[Tensor, Tensor]:
    """Each pixel's row and column."""
    ones = like[..., :1].detach().float() * 0 + 1
    return ones.cumsum(dim=1) - 1, ones.cumsum(dim=2) - 1


def position_code(like: Tensor, size: Tensor) -> Tensor:
    """The place in the Bayer pattern and in the frame."""
    row, column = places_of(like[:1])
    parities = [place - 2 * torch.floor(place / 2) for place in (row, column)]
    return torch.cat([*parities, row / size[:, :1], column / size[:, 1:]], dim=3)


def window_masks(like: Tensor, size: Tensor) -> tuple[Tensor, Tensor]:
    """Gives `inside` and the shifted windows' mask."""
    row, column = places_of(like)
    inside = (size[:, :1] - row).clamp(0, 1) * (size[:, 1:] - column).clamp(0, 1)
    # Within a shifted window, pixels that wrapped round may not attend to those that did not.
    wrapped = (SHIFT - row).clamp(0, 1) + 2 * (SHIFT - column).clamp(0, 1)
    bands = to_windows(wrapped, SHIFT)
    mask = MASKED * (bands - bands.transpose(1, 2)).abs().clamp(max=1)[:, None]
    return inside.type_as(like), mask.type_as(like)


class Embedding(nn.Module):
    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.bayer_emb_1 = nn.Conv2d(inputs, width, 1)
        self.bayer_emb_2 = nn.Conv2d(inputs + width, width, 1)

    def forward(self, code: Tensor) -> Tensor:
        return pixelwise(self.bayer_emb_2, code, pixelwise(self.bayer_emb_1, code))


class WindowAttention(nn.Module):
    relative_position_index: Tensor

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.width, self.heads = width, heads
        self.relative_position_bias_table = nn.Parameter(torch.zeros((2 * WINDOW - 1) ** 2, heads))
        tokens = torch.arange(WINDOW * WINDOW)
        places = (2 * WINDOW - 1) * (tokens // WINDOW) + tokens % WINDOW
        self.register_buffer("relative_position_index", places[:, None] - places + places[-1])
        self.q = nn.Linear(width, width)
        self.kv = nn.Linear(width, 2 * width)
        self.proj = nn.Linear(width, width)

    def forward(self, asking: Tensor, answering: Tensor, mask: Tensor | None) -> Tensor:
        def by_head(tokens: Tensor) -> Tensor:
            return tokens.reshape(
                -1, WINDOW * WINDOW, self.heads, self.width // self.heads
            ).transpose(1, 2)

        key, value = (
            by_head(functional.linear(answering, weight, bias))
            for weight, bias in zip(
                torch.split(self.kv.weight, self.width),
                torch.split(self.kv.bias, self.width),
                strict=True,
            )
        )
        query = by_head(self.q(asking) * (self.width // self.heads) ** -0.5)
        bias = self.relative_position_bias_table[self.relative_position_index].permute(2, 0, 1)
        scores = query @ key.transpose(2, 3) + bias.type_as(query)
        mixed = (scores if mask is None else scores + mask).softmax(dim=-1) @ value
        result: Tensor = self.proj(mixed.transpose(1, 2).reshape(-1, WINDOW * WINDOW, self.width))
        return result


class Mlp(nn.Module):
    def __init__(self, width: int, ratio: int) -> None:
        super().__init__()
        self.width, self.ratio = width, ratio
        self.fc1 = nn.Linear(width, ratio * width)
        self.fc2 = nn.Linear(ratio * width, width)

    def forward(self, tokens: Tensor) -> Tensor:
        # In parts: whole, the hidden layer of a 346 x 260 frame overflows a default GPU binding.
        total: Tensor = self.fc2.bias.type_as(tokens)
        for start in range(0, self.ratio * self.width, self.width):
            part = slice(start, start + self.width)
            hidden = functional.linear(tokens, self.fc1.weight[part], self.fc1.bias[part])
            total = total + functional.linear(functional.gelu(hidden), self.fc2.weight[:, part])
        return total


class SwinBlock(nn.Module):
    def __init__(self, size: Size, shift: int) -> None:
        super().__init__()
        width = size.width
        self.shift = shift
        self.norm1, self.attn1 = nn.LayerNorm(width), WindowAttention(width, size.heads)
        self.norm2, self.norm_kv = nn.LayerNorm(width), nn.LayerNorm(width)
        self.attn2 = WindowAttention(width, size.heads)
        self.norm3, self.mlp = nn.LayerNorm(width), Mlp(width, size.mlp_ratio)

    def forward(
        self, x: Tensor, events: Tensor, inside: Tensor, mask: Tensor | None = None
    ) -> Tensor:
        tokens, events, inside = (to_windows(grid, self.shift) for grid in (x, events, inside))
        normalised = self.norm1(tokens) * inside
        tokens = tokens + self.attn1(normalised, normalised, mask)
        tokens = tokens + self.attn2(
            self.norm2(tokens) * inside, self.norm_kv(events) * inside, mask
        )
        return from_windows(tokens + self.mlp(self.norm3(tokens)), x, self.shift)


class ExposureDecoder(nn.Module):
    """A per-pixel MLP, and the only part that sees B."""

    def __init__(self, width: int, layers: int, outputs: int) -> None:
        super().__init__()
        self.light_emb_conv = Embedding(1, width)
        widths = [width] * (layers - 1) + [outputs]
        decoder = {str(2 * i): nn.Conv2d(width, out, 1, bias=False) for i, out in enumerate(widths)}
        self.inr_decoder = nn.ModuleDict({"decoder": nn.ModuleDict(decoder)})

    @torch.no_grad()
    def start_transparent(self) -> None:
        """So that a signal crosses all the layers from the first step of training."""
        *hidden_layers, last = self.inr_decoder.parameters()
        for weight in hidden_layers:
            weight.mul_(0.2).add_(torch.eye(len(weight))[:, :, None, None])
        for parameter in (last, *self.light_emb_conv.bayer_emb_2.parameters()):
            parameter.mul_(0.1)

    def decode(self, features: Tensor, brightness: Tensor) -> Tensor:
        prompt = functional.relu(self.light_emb_conv(brightness))
        *hidden_layers, last = self.inr_decoder["decoder"].children()
        for layer in hidden_layers:
            features = functional.relu(pixelwise(layer, features + prompt) + prompt)
        return pixelwise(last, features + prompt).permute(0, 3, 1, 2)


class SeeNet(ExposureDecoder):
    """Its methods are the pieces that the app runs in turn; see published/see_net.py."""

    def __init__(
        self, size: Size, pixel_width: int | None = None, inputs: int = 3, outputs: int = 3
    ) -> None:
        """The heads and the decoder are `pixel_width` wide, where that is not the loop's width."""
        width = pixel_width or size.width
        super().__init__(width, size.decoder_layers, outputs)
        self.position_embedding = Embedding(4, width)
        self.image_head = nn.Conv2d(inputs + width, width, 1, bias=False)
        self.event_head = nn.ModuleDict(
            {
                "0": nn.Conv2d(BINS + width, width, 1, bias=False),
                "2": nn.Conv2d(width, width, 1, bias=False),
            }
        )
        shifts = cycle((0, SHIFT))

        def swin_layer(depth: int) -> nn.ModuleDict:
            blocks = nn.ModuleList(SwinBlock(size, next(shifts)) for _ in range(depth))
            return nn.ModuleDict({"model": nn.ModuleDict({"blocks": blocks})})

        names = ("W1", "S1", "S2")
        self.scn_1 = nn.ModuleDict(dict(zip(names, map(swin_layer, size.depths), strict=True)))

    def embed(self, image: Tensor, voxels: Tensor, size: Tensor) -> tuple[Tensor, Tensor]:
        """Gives the first features and the event features."""
        image, voxels = image.permute(0, 2, 3, 1), voxels.permute(0, 2, 3, 1)
        position = self.position_embedding(position_code(image, size))
        events = torch.sigmoid(pixelwise(self.event_head["0"], voxels, position))
        events = torch.sigmoid(pixelwise(self.event_head["2"], events))
        return pixelwise(self.image_head, image, position) * events, events

    def heads(self, image: Tensor, voxels: Tensor, size: Tensor) -> tuple[Tensor, ...]:
        x, events = self.embed(image, voxels, size)
        return x, events, *window_masks(events, size)

    def layer(self, name: str, x: Tensor, events: Tensor, inside: Tensor, mask: Tensor) -> Tensor:
        for block in self.scn_1.get_submodule(f"{name}.model.blocks").children():
            x = block(x, events, inside, mask if block.shift else None)
        return x

    def one_round(
        self, features: Tensor, z: Tensor, events: Tensor, inside: Tensor, mask: Tensor
    ) -> Tensor:
        x = self.layer("S1", features, events, inside, mask) * events * events
        return functional.hardswish(features - self.layer("S2", x, events, inside, mask) + z)
