"""The voxel rules of src/events/voxels.ts, for grids that are H x W x bins."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

type Voxels = NDArray[Any]


class GridSpec(NamedTuple):
    """The `events` of a model.json."""

    rule: str
    bins: int
    window: str
    scale: float = 1
    padding: str = "zeros"


def from_sums(sums: Voxels, spec: GridSpec) -> Voxels:
    """`sums` holds polarity sums, in a multiple of the wanted number of bins."""
    if sums.shape[2] != spec.bins:
        merging = np.eye(spec.bins, dtype=np.float32).repeat(sums.shape[2] // spec.bins, axis=0)
        sums = sums @ merging
    return sums.clip(-1, 1) if spec.rule == "sign" else sums * np.float32(spec.scale)


def polarity_sums(events: NDArray[np.float64], height: int, width: int, bins: int) -> Voxels:
    """`events` has the columns t, x, y, p. As in SEE-Net, those at the last instant are dropped."""
    sums = np.zeros((height, width, bins), dtype=np.int16)
    if len(events):
        time, x, y, polarity = events.T
        edges = time.min() + np.arange(bins + 1) * ((time.max() - time.min()) / bins)
        places = np.searchsorted(edges, time, side="right") - 1
        kept = (places < bins) & (x >= 0) & (x < width) & (y >= 0) & (y < height)
        cells = y[kept].astype(int), x[kept].astype(int), places[kept]
        np.add.at(sums, cells, np.where(polarity[kept] > 0, 1, -1))
    return sums
