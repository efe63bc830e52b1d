"""What every source of training data gives, and how patches become a batch."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader

from ..plan import Values
from .sources import Floats, Pixels
from .voxels import Voxels


class Patch(NamedTuple):
    """The pictures and grids are H x W x C. The rest describes the whole frame."""

    image: Floats
    voxels: Voxels
    target: Floats
    statistics: Floats
    moments: Floats
    brightness: float
    weight: float = 1.0
    # LLVE-SEG's first stage learns the grid of the well-lit frames.
    target_voxels: Voxels | None = None


class PatchSource(Protocol):
    def draw(self, step: int, count: int, size: int) -> list[Patch]: ...


class Batch(NamedTuple):
    sources: Values
    target: Tensor
    weight: Tensor
    target_voxels: Tensor | None

    def to(self, device: torch.device) -> "Batch":
        sources = {name: value.to(device) for name, value in self.sources.items()}
        grids = None if self.target_voxels is None else self.target_voxels.to(device)
        return Batch(sources, self.target.to(device), self.weight.to(device), grids)


def crop(image: Pixels, top: int, left: int, size: int) -> Pixels:
    top = min(max(top, 0), image.shape[0] - size)
    left = min(max(left, 0), image.shape[1] - size)
    return image[top : top + size, left : left + size]


def in_view(planes: Tensor, view: int) -> Tensor:
    """Views 1 to 3 mirror across, down and both ways; 4 to 7 then swap the axes."""
    flipped = planes.flip([axis for bit, axis in ((1, 3), (2, 2)) if view & bit])
    return flipped.transpose(2, 3) if view & 4 else flipped


def to_batch(patches: list[Patch], view: int) -> Batch:
    def stacked(field: str) -> Tensor:
        return torch.from_numpy(np.stack([getattr(patch, field) for patch in patches]))

    def planes(field: str) -> Tensor:
        upright = stacked(field).permute(0, 3, 1, 2)
        viewed = in_view(upright, view) if view else upright
        return viewed.contiguous(memory_format=torch.channels_last)

    image = planes("image")
    sources = {
        "image": image,
        "voxels": planes("voxels").bfloat16(),
        "statistics": stacked("statistics"),
        "moments": stacked("moments"),
        "brightness": stacked("brightness").float().view(-1, 1, 1, 1),
        "size": image.new_tensor(image.shape[2:]).view(1, 2, 1, 1),
    }
    has_grids = all(patch.target_voxels is not None for patch in patches)
    target_voxels = planes("target_voxels") if has_grids else None
    return Batch(sources, planes("target"), stacked("weight").float(), target_voxels)


def made_ahead(make: Callable[[int], Batch], steps: range, workers: int) -> Iterable[Batch]:
    # DataLoader's types know neither a range as a data set, nor batches that come whole.
    numbers: Any = steps
    collate: Any = make
    # Forked, because the workers share the loaded images and `make` cannot be pickled.
    context = "fork" if workers else None
    return DataLoader(
        numbers, None, num_workers=workers, collate_fn=collate, multiprocessing_context=context
    )
