"""LLVE-SEG's synthetic events: the twin of src/events/colour-events.ts, which explains the steps.

Every decision is made on integers, so that all implementations fire the same events.
"""

from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from .sources import Floats, Pixels

type Greys = NDArray[np.signedinteger[Any]]

FRAMES = 5
CHANNELS = 2 * 3 * FRAMES
DARK_THRESHOLD, NORMAL_THRESHOLD = 2, 5
DARK_MEAN = 0.2
BLOCK = 8


@numba.njit(cache=True, inline="always")
def _within(place: int, length: int) -> int:
    return min(max(place, 0), length - 1)


@numba.njit(cache=True)
def _mismatch(before: Greys, after: Greys, top: int, left: int, down: int, across: int) -> int:
    height, width = before.shape
    total = 0
    for y in range(top, min(top + BLOCK, height)):
        row = _within(y + down, height)
        for x in range(left, min(left + BLOCK, width)):
            total += abs(int(before[y, x]) - int(after[row, _within(x + across, width)]))
    return total


@numba.njit(cache=True)
def _motion(before: Greys, after: Greys, top: int, left: int) -> tuple[int, int]:
    down, across = 0, 0
    still = best = _mismatch(before, after, top, left, 0, 0)
    for reach in (4, 2, 1):
        centre_y, centre_x = down, across
        for y in range(centre_y - reach, centre_y + reach + 1, reach):
            for x in range(centre_x - reach, centre_x + reach + 1, reach):
                mismatch = _mismatch(before, after, top, left, y, x)
                if mismatch < best:
                    best, down, across = mismatch, y, x
    return (down, across) if 4 * best < 3 * still else (0, 0)


@numba.njit(cache=True, inline="always")
def _part(length: int, step: int, steps: int) -> int:
    distance = (2 * abs(length) * step + steps) // (2 * steps)
    return distance if length >= 0 else -distance


@numba.njit(cache=True)
def _fire(pair: Pixels, greys: Greys, interval: int, threshold: int, grid: Floats) -> None:
    height, width = grid.shape[:2]
    for top in range(0, height, BLOCK):
        for left in range(0, width, BLOCK):
            down, across = _motion(greys[0], greys[1], top, left)
            steps = max(abs(down), abs(across), 1)
            for y in range(top, min(top + BLOCK, height)):
                for x in range(left, min(left + BLOCK, width)):
                    for colour in range(3):
                        level = steps * int(pair[0, y, x, colour])
                        for step in range(1, steps + 1):
                            v, u = y - _part(down, step, steps), x - _part(across, step, steps)
                            old = pair[0, _within(v, height), _within(u, width), colour]
                            new = pair[
                                1, _within(v + down, height), _within(u + across, width), colour
                            ]
                            reached = (steps - step) * int(old) + step * int(new)
                            if abs(reached - level) >= threshold * steps:
                                first = (0 if reached > level else 3 * FRAMES) + colour * FRAMES
                                late = (step - 0.5) / steps
                                grid[y, x, first + interval] += 1 - late
                                grid[y, x, first + interval + 1] += late
                            level = reached


def threshold_at(mean: float) -> int:
    return DARK_THRESHOLD if mean < DARK_MEAN else NORMAL_THRESHOLD


def threshold_for(frame: Pixels) -> int:
    return threshold_at(float(frame.mean()) / 255)


def colour_grid(frames: list[Pixels | None], threshold: int) -> Floats:
    """H x W x 30, from five frames. One beyond the sequence's end is None."""
    middle = frames[FRAMES // 2]
    assert middle is not None
    grid = np.zeros((*middle.shape[:2], CHANNELS), dtype=np.float32)
    for interval in range(FRAMES - 1):
        before, after = frames[interval : interval + 2]
        if before is not None and after is not None:
            pair = np.stack([before, after])
            greys = pair[..., 0].astype(np.int16) + pair[..., 1] + pair[..., 2]
            _fire(pair, greys, interval, threshold, grid)
    return grid


def five_around(frames: list[Pixels], index: int) -> list[Pixels | None]:
    return [frames[i] if 0 <= i < len(frames) else None for i in range(index - 2, index + 3)]
