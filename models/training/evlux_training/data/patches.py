"""What every source of training data gives, and how patches become a batch."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.utils.data import DataLoader

from ..networks.statistics import FrameStatistics, moments
from ..networks.tint import tints
from ..plan import Values
from .curve import Curve, curve_for
from .highlights import neutral_where_blown
from .sources import Floats, Pixels, to_floats
from .voxels import Events, GridSpec, Timing, grid_of

STATISTICS = FrameStatistics()


class Description(NamedTuple):
    """What a patch is told of its whole frame."""

    statistics: Floats
    moments: Floats
    tint: Floats
    brightness: float
    curve: Curve

    @property
    def mean(self) -> float:
        return float(self.moments[0, 0, 0])


def describe(image: Pixels, brightness: float) -> Description:
    planes = torch.from_numpy(to_floats(image[: len(image) // 4 * 4, : image.shape[1] // 4 * 4]))
    frame = planes.permute(2, 0, 1)[None].contiguous()
    numbers = STATISTICS(frame)[0].numpy(), moments(frame)[0].numpy(), tints(frame)[0].numpy()
    return Description(*numbers, brightness, curve_for(image, brightness))


class Take(NamedTuple):
    """`frames` are the previous one, the frame and the next. It stands in for any that it lacks."""

    frames: list[Pixels]
    events: Events
    timing: Timing
    target: Floats


class Patch(NamedTuple):
    """The pictures and grids are H x W x C, and `frames` are a take's."""

    frames: list[Pixels]
    voxels: Floats
    target: Floats
    description: Description
    weight: float = 1.0
    # How many times paler than the scene the target may be.
    paleness: float = 1.0
    # LLVE-SEG's first stage learns the grid of the well-lit frames.
    target_voxels: Floats | None = None
    # Its length, on the clock of the take.
    exposure: float = 0.0


def patch_of(
    take: Take, description: Description, spec: GridSpec, weight: float, paleness: float = 1
) -> Patch:
    voxels = grid_of(take.events, take.timing, spec, take.target.shape[:2])
    target = neutral_where_blown(take.target, take.frames[1], description.tint)
    return Patch(
        take.frames, voxels, target, description, weight, paleness, exposure=take.timing.exposure
    )


class PatchSource(Protocol):
    def draw(self, step: int, count: int, size: int) -> list[Patch]: ...


class Blend:
    """Takes `share` of the patches from the second source."""

    def __init__(self, first: PatchSource, second: PatchSource, share: float) -> None:
        self.first, self.second, self.share = first, second, share

    def draw(self, step: int, count: int, size: int) -> list[Patch]:
        some = int((step + 1) * count * self.share) - int(step * count * self.share)
        return self.first.draw(step, count - some, size) + self.second.draw(step, some, size)


class Batch(NamedTuple):
    sources: Values
    target: Tensor
    weight: Tensor
    paleness: Tensor
    target_voxels: Tensor | None

    def to(self, device: torch.device) -> "Batch":
        sources = {name: value.to(device) for name, value in self.sources.items()}
        grids = None if self.target_voxels is None else self.target_voxels.to(device)
        weights = self.weight.to(device), self.paleness.to(device)
        return Batch(sources, self.target.to(device), *weights, grids)


def crop[T: np.generic](image: NDArray[T], top: int, left: int, size: int) -> NDArray[T]:
    top = min(max(top, 0), image.shape[0] - size)
    left = min(max(left, 0), image.shape[1] - size)
    return image[top : top + size, left : left + size]


def in_view(planes: Tensor, view: int) -> Tensor:
    """Views 1 to 3 mirror across, down and both ways; 4 to 7 then swap the axes."""
    flipped = planes.flip([axis for bit, axis in ((1, 3), (2, 2)) if view & bit])
    return flipped.transpose(2, 3) if view & 4 else flipped


def to_batch(patches: list[Patch], view: int) -> Batch:
    def stacked(values: Iterable[Any]) -> Tensor:
        return torch.from_numpy(np.stack(list(values))).float()

    def planes(values: Iterable[Any]) -> Tensor:
        upright = stacked(values).permute(0, 3, 1, 2)
        viewed = in_view(upright, view) if view else upright
        return viewed.contiguous(memory_format=torch.channels_last)

    sources = {
        name: planes(patch.frames[index] for patch in patches) / 255
        for index, name in enumerate(("image-1", "image", "image+1"))
    }
    for name in Description._fields:
        numbers = stacked(getattr(patch.description, name) for patch in patches)
        sources[name] = numbers.view(len(patches), -1, 1, 1)
    sources["exposure"] = stacked(patch.exposure for patch in patches).view(-1, 1, 1, 1)
    sources["voxels"] = planes(patch.voxels for patch in patches)
    sources["size"] = torch.tensor(sources["image"].shape[2:]).float().view(1, 2, 1, 1)
    has_grids = all(patch.target_voxels is not None for patch in patches)
    return Batch(
        sources,
        planes(patch.target for patch in patches),
        stacked(patch.weight for patch in patches),
        stacked(patch.paleness for patch in patches),
        planes(patch.target_voxels for patch in patches) if has_grids else None,
    )


def made_ahead(make: Callable[[int], Batch], steps: range, workers: int) -> Iterable[Batch]:
    # DataLoader's types know neither a range as a data set, nor batches that come whole.
    numbers: Any = steps
    collate: Any = make
    # Forked, because the workers share the loaded images and `make` cannot be pickled.
    context = "fork" if workers else None
    return DataLoader(
        numbers, None, num_workers=workers, collate_fn=collate, multiprocessing_context=context
    )
