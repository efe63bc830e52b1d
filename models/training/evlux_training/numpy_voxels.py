"""Times SEE-Net's voxel grid in NumPy, for `npm run bench`. Prints medians in milliseconds."""

import json
import timeit
from functools import partial

import numpy as np
from numpy.typing import NDArray

EVENTS, BINS, HEIGHT, WIDTH = 1_000_000, 64, 260, 346


def voxelise(events: NDArray[np.int64], is_tuned: bool) -> NDArray[np.float32]:
    """One np.add.at a bin. Tuned, it slices the sorted times, with types that NumPy adds fast."""
    t, x, y, p = events
    grid = np.zeros((BINS, HEIGHT, WIDTH), dtype=np.float32)
    edges = np.linspace(t[0], t[-1], BINS + 1)
    starts = np.searchsorted(t, edges)
    signs = (2 * p - 1).astype(np.float32 if is_tuned else p.dtype)
    for k, plane in enumerate(grid):
        inside = (
            slice(starts[k], starts[k + 1]) if is_tuned else (t >= edges[k]) & (t < edges[k + 1])
        )
        np.add.at(plane, (y[inside], x[inside]), signs[inside])
    return np.sign(grid)


def main() -> None:
    events = np.random.default_rng(0).integers([[80_000], [WIDTH], [HEIGHT], [2]], size=(4, EVENTS))
    events[0].sort()

    def median(is_tuned: bool) -> float:
        times = timeit.repeat(partial(voxelise, events, is_tuned), number=1, repeat=15)
        return 1000 * float(np.median(times))

    print(json.dumps({"usual": median(is_tuned=False), "tuned": median(is_tuned=True)}))


if __name__ == "__main__":
    main()
