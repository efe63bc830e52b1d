"""Mamba's selective scan, along the rows and the columns of a feature map, both ways."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from .blocks import ChannelNorm, depthwise

# The app's limit on a frame's side.
LONGEST_SIDE = 8192
# Training on patches cannot teach a memory that is much longer than they are.
LEAST_RATE = 0.1


def scan(decay: Tensor, drive: Tensor, longest: int) -> Tensor:
    """h[t] = decay[t] h[t - 1] + drive[t] along axis 1, by doubling: WebGPU has no Scan."""
    # An exported graph has to serve every length.
    reach = longest if torch.onnx.is_in_onnx_export() else drive.shape[1]
    times = torch.arange(drive.shape[1], device=drive.device)
    # With the first decay at zero, whatever is read from before the start counts for nothing.
    decay = decay * times.clamp(max=1).type_as(decay)[:, None, None]
    for power in range(math.ceil(math.log2(reach))):
        earlier = (times - 2**power).clamp(min=0)
        drive = drive + decay * drive.index_select(1, earlier)
        decay = decay * decay.index_select(1, earlier)
    return drive


class SelectiveScan(nn.Module):
    """Takes and gives N x H x W x C. Each token chooses its own step, input map and output map."""

    def __init__(self, width: int, states: int, reduction: int) -> None:
        super().__init__()
        self.states, self.longest = states, LONGEST_SIDE // reduction
        self.step = nn.Linear(width, width)
        self.maps = nn.Linear(width, 2 * states)
        self.log_rates = nn.Parameter(torch.arange(1.0, states + 1).log()[:, None].repeat(1, width))
        self.direct = nn.Parameter(torch.ones(width))
        with torch.no_grad():
            self.step.bias.copy_(torch.linspace(-2, 0, width))

    def _both_ways(self, decay: Tensor, drive: Tensor) -> Tensor:
        times = torch.arange(drive.shape[1], device=drive.device)
        backward = drive.shape[1] - 1 - times
        decays, drives = (torch.cat([x, x.index_select(1, backward)]) for x in (decay, drive))
        # Zero-order hold from a settled state: each state is then a weighted mean of its inputs,
        # and is no larger at the end of a frame's row than at the end of a patch's.
        later = times.clamp(max=1).type_as(decay)[:, None, None]
        states = scan(decays, (1 - decays * later) * drives, self.longest)
        return states[: drive.shape[0]] + states[drive.shape[0] :].index_select(1, backward)

    def forward(self, x: Tensor) -> Tensor:
        step = functional.softplus(self.step(x))
        enter, leave = torch.split(self.maps(x)[..., None], self.states, dim=3)
        rates = step[:, :, :, None] * self.log_rates.exp().type_as(x)
        decay = torch.exp(-LEAST_RATE - rates).flatten(3)
        drive = (x[:, :, :, None] * enter).flatten(3)
        along_rows = self._both_ways(decay.transpose(1, 2), drive.transpose(1, 2)).transpose(1, 2)
        states = (self._both_ways(decay, drive) + along_rows).reshape(*x.shape[:3], self.states, -1)
        return (states * leave).sum(dim=3) + self.direct.type_as(x) * x


class StateSpaceBlock(nn.Module):
    def __init__(self, width: int, inner: int, states: int, reduction: int) -> None:
        """`reduction` is how many times smaller than the frame the features are."""
        super().__init__()
        self.norm = ChannelNorm(width)
        self.scanned = nn.Sequential(nn.Conv2d(width, inner, 1), depthwise(inner), nn.SiLU())
        self.scan = SelectiveScan(inner, states, reduction)
        self.gate = nn.Sequential(nn.Conv2d(width, inner, 1), nn.SiLU())
        self.exit = nn.Conv2d(inner, width, 1)

    def forward(self, x: Tensor) -> Tensor:
        normalised = self.norm(x)
        scanned = self.scan(self.scanned(normalised).permute(0, 2, 3, 1)).permute(0, 3, 1, 2)
        result: Tensor = x + self.exit(scanned * self.gate(normalised))
        return result
