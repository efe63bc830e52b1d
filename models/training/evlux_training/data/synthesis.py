"""The app's synthesis of events from the differences between frames: src/events/synthesis.ts."""

import numpy as np

from .sources import Pixels
from .voxels import Events

MOST_PER_PIXEL = 32


def synthesise(before: Pixels, after: Pixels, start: float, end: float, threshold: int) -> Events:
    """A pixel's events are spread evenly from `start` to `end`."""
    changes = after.sum(axis=-1, dtype=np.int16) - before.sum(axis=-1, dtype=np.int16)
    counts = np.minimum(np.abs(changes) // (3 * threshold), MOST_PER_PIXEL).ravel()
    pixels = np.repeat(np.arange(counts.size), counts)
    indices = np.arange(pixels.size) - (np.cumsum(counts) - counts)[pixels]
    times = start + (indices + 0.5) / counts[pixels] * (end - start)
    y, x = np.divmod(pixels, changes.shape[1])
    return np.stack([times, x, y, changes.ravel()[pixels] > 0], axis=1)


def synthesise_around(frames: list[Pixels], frame_time: float, threshold: int) -> Events:
    """From three frames, at the times 0, `frame_time` and 1."""
    before = synthesise(frames[0], frames[1], 0, frame_time, threshold)
    return np.concatenate([before, synthesise(frames[1], frames[2], frame_time, 1, threshold)])
