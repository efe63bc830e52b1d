"""The blocks of EvLCD's U-Net, under their published parameter names."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from .blocks import Knee, across_channels, channel_attention, channels_innermost, conv, depthwise


class Size(NamedTuple):
    """The defaults are the published network's."""

    width: int = 48
    # From the top level to the bottom.
    attention_depths: tuple[int, int, int] = (2, 4, 4)
    guide_depths: tuple[int, int, int] = (2, 4, 6)
    ff_ratio: int = 4
    condition: int = 256
    colour_width: int = 32
    illumination_width: int = 24
    bins: int = 64
    scrambles: bool = True


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.split = width // 2
        self.conv1, self.conv2 = conv(width, width, 3, bias=True), conv(width, width, 3, bias=True)
        self.norm = nn.InstanceNorm2d(self.split, affine=True)
        self.eca_conv = nn.Conv1d(1, 1, 3, padding=1, bias=False)

    def forward(self, x: Tensor) -> Tensor:
        normalised, plain = self.conv1(x).split(self.split, dim=1)
        joined = torch.cat([channels_innermost(self.norm(normalised)), plain], dim=1)
        hidden = self.conv2(functional.leaky_relu(joined))
        gate = torch.sigmoid(self.eca_conv(hidden.mean(dim=(2, 3))[:, None]))
        return functional.leaky_relu(hidden * gate.reshape(-1, 2 * self.split, 1, 1) + x)


class Guide(nn.Module):
    """Its result is `img_blocks` of the features plus `guidance`, which never depends on B."""

    def __init__(self, width: int, depth: int) -> None:
        super().__init__()
        self.img_blocks = nn.Sequential(*(Residual(width) for _ in range(depth)))
        self.ev_blocks = nn.Sequential(*(Residual(width) for _ in range(depth)))
        self.ev_proj = nn.Sequential(conv(width, width, 3), Knee())

    def guidance(self, events: Tensor, mask: Tensor, level: int) -> Tensor:
        if level:
            mask = functional.interpolate(mask, scale_factor=0.5**level, mode="bilinear")
        result: Tensor = mask.type_as(events) * self.ev_proj(self.ev_blocks(events))
        return result


class Attention(nn.Module):
    def __init__(self, width: int, head_width: int, scrambles: bool) -> None:
        super().__init__()
        self.width, self.heads, self.scrambles = width, width // head_width, scrambles
        self.rescale = nn.Parameter(torch.ones(self.heads, 1, 1))
        self.to_q, self.to_k, self.to_v = (nn.Linear(width, width, bias=False) for _ in range(3))
        self.proj = nn.Linear(width, width)
        self.pos_emb = nn.Sequential(depthwise(width), nn.GELU(), depthwise(width))

    def forward(self, x: Tensor) -> Tensor:
        count, _, height, width = x.shape
        query, key, value = (
            functional.conv2d(x, layer.weight[:, :, None, None]).reshape(
                count, self.heads, self.width // self.heads, -1
            )
            for layer in (self.to_q, self.to_k, self.to_v)
        )
        mixed = channels_innermost(
            channel_attention(key, query, value, self.rescale).reshape(x.shape)
        )
        # The published network reads planar values back as interleaved; its weights expect that.
        if self.scrambles:
            value = value.reshape(count, height, width, self.width).permute(0, 3, 1, 2)
        projected = functional.conv2d(mixed, self.proj.weight[:, :, None, None], self.proj.bias)
        result: Tensor = x + projected + self.pos_emb(channels_innermost(value.reshape(x.shape)))
        return result


class FeedForward(nn.Module):
    def __init__(self, width: int, ratio: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        wide = ratio * width
        layers = conv(width, wide, 1), nn.GELU(), depthwise(wide), nn.GELU(), conv(wide, width, 1)
        self.fn = nn.ModuleDict({"net": nn.Sequential(*layers)})

    def forward(self, x: Tensor) -> Tensor:
        result: Tensor = x + self.fn["net"](across_channels(self.norm, x))
        return result


class AttentionStack(nn.Module):
    def __init__(self, width: int, depth: int, size: Size) -> None:
        super().__init__()
        self.blocks = nn.Sequential(
            *(
                nn.Sequential(
                    Attention(width, size.width, size.scrambles), FeedForward(width, size.ff_ratio)
                )
                for _ in range(depth)
            )
        )

    def forward(self, x: Tensor) -> Tensor:
        result: Tensor = self.blocks(x)
        return result


class Film(nn.Module):
    def __init__(self, condition: int, width: int) -> None:
        super().__init__()
        self.width = width
        self.proj = nn.Linear(condition, 2 * width)

    def forward(self, x: Tensor, condition: Tensor) -> Tensor:
        scale, shift = self.proj(condition)[:, :, None, None].split(self.width, dim=1)
        result: Tensor = x * (1 + scale) + shift
        return result


class Mdta(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.temperature = nn.Parameter(torch.ones(1, 1, 1))
        self.norm1 = nn.LayerNorm(width, eps=1e-6)
        self.q_pw, self.k_pw, self.v_pw = (conv(width, width, 1) for _ in range(3))
        self.q_dw, self.k_dw, self.v_dw = (depthwise(width) for _ in range(3))
        self.proj = conv(width, width, 1)
        self.norm2 = nn.LayerNorm(width, eps=1e-6)
        self.ffn_pw1, self.ffn_dw = conv(width, 2 * width, 1), depthwise(2 * width)
        self.ffn_pw2 = conv(2 * width, width, 1)

    def forward(self, x: Tensor) -> Tensor:
        normalised = across_channels(self.norm1, x)
        query = self.q_dw(self.q_pw(normalised)).flatten(2)
        key = self.k_dw(self.k_pw(normalised)).flatten(2)
        value = self.v_dw(self.v_pw(normalised)).flatten(2)
        mixed = channel_attention(query, key, value, self.temperature).reshape(x.shape)
        x = x + self.proj(channels_innermost(mixed))
        hidden = self.ffn_dw(self.ffn_pw1(across_channels(self.norm2, x)))
        result: Tensor = x + self.ffn_pw2(functional.gelu(hidden))
        return result
