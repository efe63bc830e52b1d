"""The app's synthesis of events from the differences between frames."""

import numpy as np

from .events import BINS, Grid
from .sources import Pixels

MOST_PER_PIXEL = 32
# For each event of a pixel that fires 1, 2, ... times: that count, and its place in the interval.
COUNTS = np.repeat(np.arange(MOST_PER_PIXEL + 1), np.arange(MOST_PER_PIXEL + 1))
PLACES = np.concatenate([(np.arange(n) + 0.5) / n for n in range(1, MOST_PER_PIXEL + 1)])


def synthesise(frames: list[Pixels], threshold: int) -> Grid:
    """The grid of the events that src/events/synthesis.ts makes from two or three frames."""
    changes = np.diff([frame.sum(axis=-1, dtype=np.int16) for frame in frames], axis=0)
    counts = np.minimum(np.abs(changes) // (3 * threshold), MOST_PER_PIXEL)
    grid = np.zeros((*counts.shape[1:], BINS), dtype=np.int8)
    firing = [(interval, most) for interval, most in enumerate(counts.max(axis=(1, 2))) if most]
    if not firing:
        return grid
    # The bins run from the first event to the last, which itself falls in none.
    first, last = firing[0][0] + 0.5 / firing[0][1], firing[-1][0] + 1 - 0.5 / firing[-1][1]
    for interval, _ in firing if last > first else []:
        bins = np.floor((interval + PLACES - first) / (last - first) * BINS + 1e-9).astype(int)
        kept = (bins >= 0) & (bins < BINS)
        table = np.zeros((MOST_PER_PIXEL + 1, BINS), dtype=np.int8)
        np.add.at(table, (COUNTS[kept], bins[kept]), 1)
        grid += table[counts[interval]] * np.sign(changes[interval]).astype(np.int8)[..., None]
    return grid
