"""The voxel rules of src/events, for grids that are H x W x channels."""

from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from .sources import Floats

# The columns are t, x, y, p.
type Events = NDArray[np.float64]

NO_EVENTS: Events = np.zeros((0, 4))
STEPS_PER_EXPOSURE_BIN = 4
LARGEST_EXPONENT = 8
WINDOW_OF_RULE = {"sign": "around", "sum": "around", "anchored": "around", "colour": "five"}


class Timing(NamedTuple):
    """A frame's event window and instant, and the length of its exposure about that instant."""

    start: float = 0.0
    end: float = 1.0
    instant: float = 0.5
    exposure: float = 0.0


class GridSpec(NamedTuple):
    """The `events` of a model.json."""

    rule: str
    bins: int
    window: str
    scale: float = 1
    padding: str = "zeros"
    exposure: dict[str, Any] | None = None
    counts: bool = False

    @property
    def channels(self) -> int:
        exposed = self.exposure["bins"] + len(self.exposure["thresholds"]) if self.exposure else 0
        return self.bins + exposed + 2 * self.counts


def grid_spec(events: dict[str, Any]) -> GridSpec:
    spec = GridSpec(**events)
    if WINDOW_OF_RULE.get(spec.rule) != spec.window:
        known = ", ".join(f"{rule} over {window}" for rule, window in WINDOW_OF_RULE.items())
        raise SystemExit(f"The trainer has no rule {spec.rule} over {spec.window}, only {known}.")
    return spec


@numba.njit(cache=True)
def _binned(
    events: Events, height: int, width: int, start: float, end: float, bins: int, signed: bool
) -> Floats:
    """Equal bins from `start` to `end`. An event at `end` falls in one more, after them."""
    sums = np.zeros((height, width, bins + 1), dtype=np.float32)
    for row in range(len(events) if end > start else 0):
        time, x, y = events[row, 0], events[row, 1], events[row, 2]
        if start <= time <= end and 0 <= x < width and 0 <= y < height:
            place = int((time - start) * bins / (end - start))
            sums[int(y), int(x), place] += 1 if events[row, 3] > 0 or not signed else -1
    return sums


def _about(
    events: Events, shape: tuple[int, int], instant: float, reach: float, bins: int, signed: bool
) -> Floats:
    sums = _binned(events, *shape, instant - reach, instant + reach, bins, signed)
    sums[..., -2] += sums[..., -1]
    return sums[..., :-1]


def running_sums(bins: int) -> Floats:
    """The matrix from each bin's sum to the sum from the middle to each of the bins + 1 edges."""
    before = np.arange(bins)[:, None] < np.arange(bins + 1)
    return before.astype(np.float32) - before[:, [bins // 2]]


def _anchored_sums(sums: Floats, bins: int) -> Floats:
    edges = running_sums(sums.shape[2])[:, :: sums.shape[2] // bins]
    return sums @ np.delete(edges, bins // 2, axis=1)


def _anchored(events: Events, timing: Timing, spec: GridSpec, shape: tuple[int, int]) -> Floats:
    instant, half = timing.instant, timing.exposure / 2
    reach = max(instant - timing.start, timing.end - instant, half)
    grid = np.zeros((*shape, spec.channels), dtype=np.float32)
    window = _about(events, shape, instant, reach, spec.bins, True)
    grid[..., : spec.bins] = _anchored_sums(window, spec.bins)
    if spec.exposure and half:
        bins, steps = spec.exposure["bins"], STEPS_PER_EXPOSURE_BIN * spec.exposure["bins"]
        sums, edges = _about(events, shape, instant, half, steps, True), running_sums(steps)
        grid[..., spec.bins : spec.bins + bins] = _anchored_sums(sums, bins)
        middles = sums @ ((edges[:, :-1] + edges[:, 1:]) / 2)
        for channel, threshold in enumerate(spec.exposure["thresholds"], spec.bins + bins):
            logs = (threshold * middles).clip(-LARGEST_EXPONENT, LARGEST_EXPONENT)
            grid[..., channel] = np.log(np.exp(logs) @ np.full(steps, 1 / steps, np.float32))
    if spec.counts:
        grid[..., -2:] = _about(events, shape, instant, reach, 2, False)
    return grid


def grid_of(events: Events, timing: Timing, spec: GridSpec, shape: tuple[int, int]) -> Floats:
    """`events` are those of the window. Any that lie outside `shape` are left out."""
    if not len(events):
        return np.zeros((*shape, spec.channels), dtype=np.float32)
    if spec.rule == "anchored":
        return _anchored(events, timing, spec, shape) * np.float32(spec.scale)
    # As in SEE-Net, the bins run from the first event to the last, which itself falls in none.
    sums = _binned(events, *shape, events[:, 0].min(), events[:, 0].max(), spec.bins, True)[
        ..., :-1
    ]
    return sums.clip(-1, 1) if spec.rule == "sign" else sums * np.float32(spec.scale)
