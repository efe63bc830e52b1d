"""The parts of LLVE-SEG (Liu et al., 2023): event restoration, EIFT and EGDB."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .blocks import ResidualBlock, channels_innermost, conv, depthwise, residual_blocks, upsampler

GRID_CHANNELS = 30
GATE = 0.5
MASK_THRESHOLD = 0.9
POOLED_SIDE = 32
PATCH_SIDE = 4


class EventRestorer(nn.Module):
    """A U-Net from the low-light grid to each cell's probability (as a logit) and value."""

    def __init__(self, width: int, depth: int, stride: int) -> None:
        super().__init__()
        self.entry = nn.Conv2d(GRID_CHANNELS, width, stride, stride)
        self.before, self.after = residual_blocks(width, depth), residual_blocks(width, depth)
        self.below = nn.Sequential(
            nn.Conv2d(width, 2 * width, 2, 2),
            residual_blocks(2 * width, depth),
            upsampler(2 * width, width),
        )
        self.spread = upsampler(width, 2 * GRID_CHANNELS, stride)
        self.direct = conv(GRID_CHANNELS, 2 * GRID_CHANNELS, 1, bias=True)
        # Most cells are empty, and those that are not hold about half an event.
        starts = torch.tensor([-1.5, 0.5]).repeat_interleave(GRID_CHANNELS)
        self.direct.bias = nn.Parameter(starts)

    def forward(self, grid: Tensor) -> tuple[Tensor, Tensor]:
        x = self.before(self.entry(2 * grid))
        both = self.spread(self.after(x + self.below(x))) + self.direct(grid)
        logits, values = torch.split(both, GRID_CHANNELS, dim=1)
        return logits, values


def gated(logits: Tensor, values: Tensor) -> Tensor:
    return values * (torch.sigmoid(logits) >= GATE).type_as(values)


def _conv_block(width: int, is_dense: bool) -> nn.Sequential:
    spatial = conv(width, width, 3) if is_dense else depthwise(width)
    return nn.Sequential(conv(width, width, 1, bias=True), spatial, nn.LeakyReLU(0.1))


class FusionBlock(nn.Module):
    """Half an EIFT module: a cross-channel transform, then an element-wise product."""

    def __init__(self, width: int, is_dense: bool) -> None:
        super().__init__()
        self.f1, self.f2, self.f6 = (_conv_block(width, is_dense) for _ in range(3))
        self.f3, self.f4, self.f5 = (
            _conv_block(width, is_dense) if is_dense else conv(width, width, 1) for _ in range(3)
        )

    def forward(self, main: Tensor, modulating: Tensor) -> Tensor:
        guide = self.f2(modulating)
        rows, columns = self.f3(guide).flatten(2), self.f4(guide).flatten(2)
        # A mean over the pixels, not a sum, so that a frame behaves like a patch.
        share = 1 / (rows[:, :1].detach() * 0 + 1).sum(dim=2, keepdim=True)
        mixing = (rows @ columns.transpose(1, 2) * share).softmax(dim=1)
        transformed = (mixing.transpose(1, 2) @ self.f1(main).flatten(2)).reshape(main.shape)
        result: Tensor = main + torch.sigmoid(self.f5(channels_innermost(transformed))) * self.f6(
            guide
        )
        return result


class Eift(nn.Module):
    def __init__(self, width: int, is_dense: bool) -> None:
        super().__init__()
        self.on_events, self.on_image = FusionBlock(width, is_dense), FusionBlock(width, is_dense)

    def forward(self, image: Tensor, events: Tensor) -> tuple[Tensor, Tensor]:
        events = self.on_events(events, image)
        return self.on_image(image, events), events


def motion_mask(restored: Tensor, reduction: int) -> Tensor:
    strongest = restored[:, : GRID_CHANNELS // 2].amax(dim=1, keepdim=True).float()
    resized = functional.interpolate(strongest, scale_factor=1 / reduction, mode="bilinear")
    return (resized >= MASK_THRESHOLD).type_as(restored)


def _pooling_matrix(line: Tensor) -> Tensor:
    """POOLED_SIDE x n, for a line of n values. It is made in the graph, so that any n exports."""
    ends = (line.detach().float() * 0 + 1).cumsum(dim=0)
    edges = torch.arange(POOLED_SIDE + 1.0, device=line.device)[:, None] * ends[-1:] / POOLED_SIDE
    members = (ends > edges[:-1]).float() * (ends - 1 < edges[1:]).float()
    return members / members.sum(dim=1, keepdim=True)


def adaptive_pool(x: Tensor) -> Tensor:
    return _pooling_matrix(x[0, 0, :, 0]) @ x @ _pooling_matrix(x[0, 0, 0]).T


class GlobalBranch(nn.Module):
    def __init__(self, width: int, token_width: int, outputs: int) -> None:
        super().__init__()
        self.scale = token_width**-0.5
        self.token_width = token_width
        self.patches = nn.Conv2d(2 * width, token_width, PATCH_SIDE, PATCH_SIDE)
        self.queries = nn.Sequential(
            nn.LayerNorm(token_width), nn.Linear(token_width, 3 * token_width)
        )
        self.attended = nn.Linear(token_width, token_width)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(token_width),
            nn.Linear(token_width, 2 * token_width),
            nn.GELU(),
            nn.Linear(2 * token_width, token_width),
        )
        self.exit = nn.Linear(token_width, outputs)

    def forward(self, x: Tensor) -> Tensor:
        tokens = self.patches(adaptive_pool(x)).flatten(2).transpose(1, 2)
        query, key, value = torch.split(self.queries(tokens), self.token_width, dim=2)
        scores = query @ key.transpose(1, 2) * self.scale
        tokens = tokens + self.attended(scores.softmax(dim=-1) @ value)
        tokens = self.exit(tokens + self.feed_forward(tokens))
        side = POOLED_SIDE // PATCH_SIDE
        grid = tokens.transpose(1, 2).reshape(x.shape[0], -1, side, side)
        return functional.interpolate(grid, size=x.shape[2:], mode="bilinear")


class Egdb(nn.Module):
    """What moves goes through the local branch, and what is still through the global one."""

    def __init__(self, width: int, token_width: int, global_width: int) -> None:
        super().__init__()
        self.global_branch = GlobalBranch(width, token_width, global_width)
        self.local_branch = nn.Sequential(ResidualBlock(width), ResidualBlock(width))

    def forward(self, image: Tensor, events: Tensor, mask: Tensor) -> Tensor:
        still = self.global_branch(torch.cat([events, (1 - mask) * image], dim=1))
        return torch.cat([still, self.local_branch(mask * image)], dim=1)
