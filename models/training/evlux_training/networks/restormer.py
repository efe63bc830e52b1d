"""Restormer's block: attention across channels (MDTA), then a gated feed-forward (GDFN)."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .blocks import ChannelNorm, channel_attention, channels_innermost, conv, depthwise


class RestormerBlock(nn.Module):
    def __init__(self, width: int, heads: int, expansion: float) -> None:
        super().__init__()
        self.width, self.heads, self.hidden = width, heads, int(expansion * width)
        self.temperature = nn.Parameter(torch.ones(heads, 1, 1))
        self.queries = nn.Sequential(
            ChannelNorm(width), conv(width, 3 * width, 1), depthwise(3 * width)
        )
        self.attended = conv(width, width, 1)
        self.halves = nn.Sequential(
            ChannelNorm(width), conv(width, 2 * self.hidden, 1), depthwise(2 * self.hidden)
        )
        self.gated = conv(self.hidden, width, 1)

    def forward(self, x: Tensor) -> Tensor:
        query, key, value = (
            part.reshape(x.shape[0], self.heads, self.width // self.heads, -1)
            for part in torch.split(self.queries(x), self.width, dim=1)
        )
        mixed = channel_attention(query, key, value, self.temperature).reshape(x.shape)
        x = x + self.attended(channels_innermost(mixed))
        gate, values = torch.split(self.halves(x), self.hidden, dim=1)
        result: Tensor = x + self.gated(functional.gelu(gate) * values)
        return result
