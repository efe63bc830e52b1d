"""SEE-Net (Lu et al.), under its published parameter names.

Features are N x H x W x C on a grid padded to whole windows. `inside` marks the real pixels: the
published network pads with zeros after each normalisation, which multiplying by it reproduces.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

BINS = 64
WINDOW = 4
SHIFT = 2
HEADS = 8
MASKED = -100.0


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


class Embedding(nn.Module):
    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.bayer_emb_1 = nn.Conv2d(inputs, width, 1)
        self.bayer_emb_2 = nn.Conv2d(inputs + width, width, 1)

    def forward(self, code: Tensor) -> Tensor:
        return pixelwise(self.bayer_emb_2, code, pixelwise(self.bayer_emb_1, code))


class WindowAttention(nn.Module):
    relative_position_index: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.relative_position_bias_table = nn.Parameter(torch.zeros((2 * WINDOW - 1) ** 2, HEADS))
        tokens = torch.arange(WINDOW * WINDOW)
        places = (2 * WINDOW - 1) * (tokens // WINDOW) + tokens % WINDOW
        self.register_buffer("relative_position_index", places[:, None] - places + places[-1])
        self.q = nn.Linear(width, width)
        self.kv = nn.Linear(width, 2 * width)
        self.proj = nn.Linear(width, width)

    def forward(self, asking: Tensor, answering: Tensor, mask: Tensor | None) -> Tensor:
        def by_head(tokens: Tensor) -> Tensor:
            return tokens.reshape(-1, WINDOW * WINDOW, HEADS, self.width // HEADS).transpose(1, 2)

        key, value = (
            by_head(functional.linear(answering, weight, bias))
            for weight, bias in zip(
                torch.split(self.kv.weight, self.width),
                torch.split(self.kv.bias, self.width),
                strict=True,
            )
        )
        query = by_head(self.q(asking) * (self.width // HEADS) ** -0.5)
        bias = self.relative_position_bias_table[self.relative_position_index].permute(2, 0, 1)
        scores = query @ key.transpose(2, 3) + bias
        mixed = (scores if mask is None else scores + mask).softmax(dim=-1) @ value
        result: Tensor = self.proj(mixed.transpose(1, 2).reshape(-1, WINDOW * WINDOW, self.width))
        return result


class Mlp(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.fc1 = nn.Linear(width, 4 * width)
        self.fc2 = nn.Linear(4 * width, width)

    def forward(self, tokens: Tensor) -> Tensor:
        # In quarters: whole, the hidden layer of a 346 x 260 frame overflows a default GPU binding.
        total: Tensor = self.fc2.bias
        for start in range(0, 4 * self.width, self.width):
            part = slice(start, start + self.width)
            hidden = functional.linear(tokens, self.fc1.weight[part], self.fc1.bias[part])
            total = total + functional.linear(functional.gelu(hidden), self.fc2.weight[:, part])
        return total


class SwinBlock(nn.Module):
    def __init__(self, width: int, shift: int) -> None:
        super().__init__()
        self.shift = shift
        self.norm1, self.attn1 = nn.LayerNorm(width), WindowAttention(width)
        self.norm2, self.norm_kv = nn.LayerNorm(width), nn.LayerNorm(width)
        self.attn2 = WindowAttention(width)
        self.norm3, self.mlp = nn.LayerNorm(width), Mlp(width)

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


class SeeNet(nn.Module):
    """Its methods are the pieces that the app runs in turn; see published/see_net.py."""

    def __init__(self, width: int = 96, decoder_layers: int = 5) -> None:
        super().__init__()
        self.position_embedding = Embedding(4, width)
        self.image_head = nn.Conv2d(3 + width, width, 1, bias=False)
        self.event_head = nn.ModuleDict(
            {
                "0": nn.Conv2d(BINS + width, width, 1, bias=False),
                "2": nn.Conv2d(width, width, 1, bias=False),
            }
        )

        def swin_layer() -> nn.ModuleDict:
            blocks = nn.ModuleList(SwinBlock(width, SHIFT * (i % 2)) for i in range(4))
            return nn.ModuleDict({"model": nn.ModuleDict({"blocks": blocks})})

        self.scn_1 = nn.ModuleDict({name: swin_layer() for name in ("W1", "S1", "S2")})
        self.light_emb_conv = Embedding(1, width)
        widths = [width] * (decoder_layers - 1) + [3]
        decoder = {str(2 * i): nn.Conv2d(width, out, 1, bias=False) for i, out in enumerate(widths)}
        self.inr_decoder = nn.ModuleDict({"decoder": nn.ModuleDict(decoder)})

    def heads(self, image: Tensor, voxels: Tensor, size: Tensor) -> tuple[Tensor, ...]:
        """Gives the first features, the event features, `inside` and the shifted windows' mask."""
        image, voxels = image.permute(0, 2, 3, 1), voxels.permute(0, 2, 3, 1)
        ones = image[..., :1] * 0 + 1
        row, column = ones.cumsum(dim=1) - 1, ones.cumsum(dim=2) - 1
        height, width = size[:, :1], size[:, 1:]
        parities = [place - 2 * torch.floor(place / 2) for place in (row, column)]
        position = self.position_embedding(
            torch.cat([*parities, row / height, column / width], dim=3)
        )
        events = torch.sigmoid(pixelwise(self.event_head["0"], voxels, position))
        events = torch.sigmoid(pixelwise(self.event_head["2"], events))
        inside = (height - row).clamp(0, 1) * (width - column).clamp(0, 1)
        # Within a shifted window, pixels that wrapped round may not attend to those that did not.
        wrapped = (SHIFT - row).clamp(0, 1) + 2 * (SHIFT - column).clamp(0, 1)
        bands = to_windows(wrapped, SHIFT)
        mask = MASKED * (bands - bands.transpose(1, 2)).abs().clamp(max=1)[:, None]
        return pixelwise(self.image_head, image, position) * events, events, inside, mask

    def decode(self, features: Tensor, brightness: Tensor) -> Tensor:
        prompt = functional.relu(self.light_emb_conv(brightness))
        *hidden_layers, last = self.inr_decoder["decoder"].children()
        for layer in hidden_layers:
            features = functional.relu(pixelwise(layer, features + prompt) + prompt)
        return pixelwise(last, features + prompt).permute(0, 3, 1, 2)
