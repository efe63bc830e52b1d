"""Event grids for a still: a simulated camera, and the app's frame-difference synthesis.

Grids are H x W x 64 int8, each bin's polarity sum.
"""

from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from .exposure import log_uniform
from .sources import Floats, Pixels, to_floats

type Grid = NDArray[np.int8]

BINS = 64
STEPS = 12
LUMA = np.array([0.299, 0.587, 0.114], dtype=np.float32)


class Sensor(NamedTuple):
    """The defaults define the test events."""

    bayer: bool = True
    bayer_phase: int = 0
    gamma: float = 1.6
    dark_level: float = 0.002
    on_threshold: float = 0.25
    off_threshold: float = 0.25
    mismatch: float = 0.1
    noise_per_pixel: float = 0.25
    noise_on_share: float = 0.5
    hot_pixel_share: float = 0.0
    # How far from its last event a pixel may be when the window opens, in thresholds.
    start_spread: float = 0.0
    # The share of a change that a black pixel has not followed after one step.
    lag: float = 0.0
    flicker: float = 0.0


class Motion(NamedTuple):
    """`flow` is H x W x 2, in pixels over the window; the frame is taken at `frame_time`."""

    flow: Floats
    frame_time: float = 0.5
    bend_x: float = 0.0
    bend_y: float = 0.0


def straight_motion(rng: np.random.Generator, height: int, width: int, length: float) -> Motion:
    angle = rng.uniform(0, 2 * np.pi)
    flow = np.empty((height, width, 2), dtype=np.float32)
    flow[:] = length * np.cos(angle), length * np.sin(angle)
    return Motion(flow)


def random_motion(rng: np.random.Generator, size: int) -> Motion:
    length = rng.uniform(1.5, 9) if rng.random() < 0.7 else log_uniform(rng, 0.1, 24)
    flow = straight_motion(rng, size, size, length).flow
    places = np.stack(np.meshgrid(*[np.linspace(-1, 1, size, dtype=np.float32)] * 2), axis=-1)
    if rng.random() < 0.3:  # rotation, zoom and shear
        flow += places @ rng.normal(0, 0.25 * length, (2, 2)).astype(np.float32)
    if rng.random() < 0.15:  # an object that moves before a nearly still background
        outside = np.linalg.norm(places - rng.uniform(-1, 1, 2), axis=-1) > rng.uniform(0.5, 1.3)
        flow[outside] *= rng.uniform(-0.3, 0.3)
    frame_time = rng.choice([0.5, rng.uniform(0.4, 0.6), 0.0, 1.0], p=[0.7, 0.16, 0.07, 0.07])
    bend = rng.normal(0, 0.4 * length, 2) * (rng.random() < 0.25)
    return Motion(flow, float(frame_time), float(bend[0]), float(bend[1]))


def steady_sensor(rng: np.random.Generator) -> Sensor:
    threshold = log_uniform(rng, 0.19, 0.32)
    return Sensor(
        bayer=bool(rng.random() < 0.8),
        gamma=rng.uniform(1.45, 1.8),
        dark_level=log_uniform(rng, 0.0007, 0.008),
        on_threshold=threshold,
        off_threshold=threshold * log_uniform(rng, 0.93, 1.08),
        mismatch=rng.uniform(0.04, 0.14),
        noise_per_pixel=log_uniform(rng, 0.05, 0.5),
        start_spread=rng.random() * (rng.random() < 0.3),
    )


def random_sensor(rng: np.random.Generator) -> Sensor:
    threshold = log_uniform(rng, 0.15, 0.42)
    imbalance = log_uniform(rng, 0.85, 1.18) if rng.random() < 0.88 else log_uniform(rng, 0.5, 5)
    return Sensor(
        bayer=bool(rng.random() < 0.65),
        bayer_phase=int(rng.integers(4)) if rng.random() < 0.15 else 0,
        gamma=rng.uniform(1.3, 2.2),
        dark_level=log_uniform(rng, 0.0007, 0.02),
        on_threshold=threshold,
        off_threshold=threshold * imbalance,
        mismatch=rng.uniform(0.02, 0.2),
        noise_per_pixel=log_uniform(rng, 0.02, 1.0),
        noise_on_share=0.5 if rng.random() < 0.6 else rng.uniform(0.3, 1),
        hot_pixel_share=0.002 * rng.random() * (rng.random() < 0.3),
        start_spread=rng.random() * (rng.random() < 0.5),
        lag=rng.uniform(0, 0.8) * (rng.random() < 0.2),
        flicker=rng.uniform(0, 0.2) * (rng.random() < 0.06),
    )


@numba.njit(cache=True, fastmath=True)
def _trace(planes: Floats, top: int, left: int, motion: Motion, sensor: Sensor) -> Floats:
    """The light that each pixel sees at each step, as (STEPS + 1) x H x W."""
    height, width = motion.flow.shape[:2]
    last_row, last_column = planes.shape[0] - 1.001, planes.shape[1] - 1.001
    seen = np.empty((STEPS + 1, height, width), dtype=np.float32)
    for step in range(STEPS + 1):
        time = step / STEPS - motion.frame_time
        for y in range(height):
            for x in range(width):
                colour = 0
                if sensor.bayer:
                    colour = ((y + (sensor.bayer_phase >> 1)) & 1) + ((x + sensor.bayer_phase) & 1)
                u = left + x + time * (motion.flow[y, x, 0] + time * motion.bend_x)
                v = top + y + time * (motion.flow[y, x, 1] + time * motion.bend_y)
                u, v = min(max(u, 0.0), last_column), min(max(v, 0.0), last_row)
                j, i = int(u), int(v)
                upper = planes[i, j, colour] * (j + 1 - u) + planes[i, j + 1, colour] * (u - j)
                lower = planes[i + 1, j, colour] * (j + 1 - u) + planes[i + 1, j + 1, colour] * (
                    u - j
                )
                seen[step, y, x] = upper + (lower - upper) * (v - i)
    return seen


@numba.njit(cache=True, fastmath=True)
def _fire(logs: Floats, scales: Floats, starts: Floats, sensor: Sensor, grid: Grid) -> None:
    for y in range(grid.shape[0]):
        for x in range(grid.shape[1]):
            on, off = sensor.on_threshold * scales[y, x], sensor.off_threshold * scales[y, x]
            level = logs[0, y, x]
            remembered = level + starts[y, x] * min(on, off)
            lag = sensor.lag * min(1.0, max(0.0, -level / 5))
            for step in range(STEPS):
                reached = logs[step + 1, y, x] * (1 - lag) + level * lag
                while reached - remembered >= on or remembered - reached >= off:
                    rising = reached > remembered
                    remembered += on if rising else -off
                    time = (step + (remembered - level) / (reached - level)) / STEPS
                    grid[y, x, min(max(int(time * BINS), 0), BINS - 1)] += 1 if rising else -1
                level = reached


def simulate(
    photo: Pixels, top: int, left: int, motion: Motion, sensor: Sensor, rng: np.random.Generator
) -> Grid:
    """What a camera records of the region of `photo` whose corner is (top, left)."""
    height, width = motion.flow.shape[:2]
    margin = 2 + int(np.abs(motion.flow).max() + max(abs(motion.bend_x), abs(motion.bend_y)))
    first_row, first_column = max(top - margin, 0), max(left - margin, 0)
    region = photo[first_row : top + height + margin, first_column : left + width + margin]
    planes: Floats = (to_floats(np.arange(256, dtype=np.uint8)) ** sensor.gamma)[region]
    if not sensor.bayer:
        planes = (planes @ LUMA)[..., None]
    seen = _trace(planes, top - first_row, left - first_column, motion, sensor)
    logs = np.log(seen + np.float32(sensor.dark_level))
    if sensor.flicker:
        phases = rng.uniform(0, 7) + rng.uniform(0.5, 2.5) * np.arange(STEPS + 1)
        logs += (sensor.flicker * np.sin(phases)).astype(np.float32)[:, None, None]
    scales = 1 + sensor.mismatch * rng.standard_normal((height, width), dtype=np.float32)
    starts = sensor.start_spread * (1.9 * rng.random((height, width), dtype=np.float32) - 0.95)
    grid = np.zeros((height, width, BINS), dtype=np.int8)
    _fire(logs, scales.clip(0.3), starts, sensor, grid)

    noise = rng.integers(grid.size, size=rng.poisson(sensor.noise_per_pixel * height * width))
    signs = np.where(rng.random(noise.size) < sensor.noise_on_share, 1, -1).astype(np.int8)
    grid.reshape(-1)[noise] += signs
    hot = rng.integers(height * width, size=int(sensor.hot_pixel_share * height * width))
    grid.reshape(-1, BINS)[hot] += rng.random((hot.size, BINS)) < rng.random((hot.size, 1))
    return grid


def _spread_table(bins: int) -> Grid:
    """Row n marks the bins of n events spread evenly over `bins` bins."""
    table = np.zeros((33, bins), dtype=np.int8)
    for count in range(1, 33):
        table[count, ((np.arange(count) + 0.5) / count * bins).astype(int)] = 1
    return table


SPREAD_TABLES = {intervals: _spread_table(BINS // intervals) for intervals in (1, 2)}


def synthesise(frames: list[Pixels], threshold: int) -> Grid:
    """The grid of the events that src/events/synthesis.ts makes from two or three frames."""
    sums = np.stack([frame.sum(axis=-1, dtype=np.int16) for frame in frames])
    table = SPREAD_TABLES[len(frames) - 1]
    parts = [
        table[np.minimum(np.abs(step) // (3 * threshold), 32)] * np.sign(step)[..., None]
        for step in np.diff(sums, axis=0)
    ]
    return np.concatenate(parts, axis=-1).astype(np.int8)
