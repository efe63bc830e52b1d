"""A simulated event camera before a photo. Grids are H x W x 64 int8, each bin's polarity sum."""

from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from .sources import Floats, Pixels, is_grey, to_floats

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
    # Whether the motion began before the window, so that pixels are part of the way to an event.
    is_under_way: bool = False
    # How long a pixel is blind after an event, and how its clock is off, as shares of the window.
    refractory: float = 0.0
    jitter: float = 0.0
    # Noise follows the light to this power; below 0 it gathers in the shadows.
    noise_tilt: float = 0.0
    # The share of the noise that comes in a few flashes, as when a frame's shutter fires.
    burst_share: float = 0.0
    # The share of the pixels, the brightest, that a lamp on the mains keeps firing.
    lamp_share: float = 0.0


class Motion(NamedTuple):
    """`flow` is H x W x 2, in pixels over the window; the frame is taken at `frame_time`."""

    flow: Floats
    frame_time: float = 0.5
    bend_x: float = 0.0
    bend_y: float = 0.0
    shake_x: float = 0.0
    shake_y: float = 0.0
    shake_rate: float = 0.0
    shake_phase: float = 0.0
    # Off the photo's own pixels, whose sharpness would otherwise betray the frame's time.
    start_x: float = 0.0
    start_y: float = 0.0
    # The share of the window for which the frame is exposed.
    shutter: float = 0.0


@numba.njit(cache=True, fastmath=True)
def _drift(motion: Motion, time: float) -> tuple[float, float]:
    """What moves every pixel alike, `time` after the frame."""
    swing = np.sin(motion.shake_phase + motion.shake_rate * time) - np.sin(motion.shake_phase)
    return (
        motion.start_x + time * time * motion.bend_x + swing * motion.shake_x,
        motion.start_y + time * time * motion.bend_y + swing * motion.shake_y,
    )


@numba.njit(cache=True, fastmath=True, inline="always")
def _sample(planes: Floats, u: float, v: float, colour: int) -> float:
    u, v = min(max(u, 0.0), planes.shape[1] - 1.001), min(max(v, 0.0), planes.shape[0] - 1.001)
    j, i = int(u), int(v)
    upper = planes[i, j, colour] * (j + 1 - u) + planes[i, j + 1, colour] * (u - j)
    lower = planes[i + 1, j, colour] * (j + 1 - u) + planes[i + 1, j + 1, colour] * (u - j)
    value: float = upper + (lower - upper) * (v - i)
    return value


@numba.njit(cache=True, fastmath=True)
def _trace(planes: Floats, top: int, left: int, motion: Motion, sensor: Sensor) -> Floats:
    """The light that each pixel sees at each step, as (STEPS + 1) x H x W."""
    height, width = motion.flow.shape[:2]
    seen = np.empty((STEPS + 1, height, width), dtype=np.float32)
    for step in range(STEPS + 1):
        time = step / STEPS - motion.frame_time
        across, down = _drift(motion, time)
        for y in range(height):
            for x in range(width):
                colour = 0
                if sensor.bayer:
                    colour = ((y + (sensor.bayer_phase >> 1)) & 1) + ((x + sensor.bayer_phase) & 1)
                u = left + x + across + time * motion.flow[y, x, 0]
                v = top + y + down + time * motion.flow[y, x, 1]
                seen[step, y, x] = _sample(planes, u, v, colour)
    return seen


@numba.njit(cache=True, fastmath=True)
def _expose(planes: Floats, top: int, left: int, motion: Motion, times: Floats) -> Floats:
    height, width = motion.flow.shape[:2]
    total = np.zeros((height, width, planes.shape[2]), dtype=np.float32)
    for time in times:
        across, down = _drift(motion, time)
        for y in range(height):
            for x in range(width):
                u = left + x + across + time * motion.flow[y, x, 0]
                v = top + y + down + time * motion.flow[y, x, 1]
                for colour in range(planes.shape[2]):
                    total[y, x, colour] += _sample(planes, u, v, colour)
    return total / np.float32(len(times))


@numba.njit(cache=True, fastmath=True)
def _fire(
    logs: Floats, scales: Floats, starts: Floats, delays: Floats, sensor: Sensor, grid: Grid
) -> None:
    for y in range(grid.shape[0]):
        for x in range(grid.shape[1]):
            on, off = sensor.on_threshold * scales[y, x], sensor.off_threshold * scales[y, x]
            level = logs[0, y, x]
            remembered = level + starts[y, x] * min(on, off)
            if sensor.is_under_way:
                remembered = level + abs(starts[y, x]) * (-on if logs[1, y, x] > level else off)
            lag = sensor.lag * min(1.0, max(0.0, -level / 5))
            for step in range(STEPS):
                reached = logs[step + 1, y, x] * (1 - lag) + level * lag
                while reached - remembered >= on or remembered - reached >= off:
                    rising = reached > remembered
                    remembered += on if rising else -off
                    time = (step + (remembered - level) / (reached - level)) / STEPS + delays[y, x]
                    grid[y, x, min(max(int(time * BINS), 0), BINS - 1)] += 1 if rising else -1
                    missed = abs(reached - level) * STEPS * sensor.refractory
                    remembered += min(missed, abs(reached - remembered)) * (1 if rising else -1)
                level = reached


def _surroundings(photo: Pixels, top: int, left: int, motion: Motion) -> tuple[Pixels, int, int]:
    """All that the moving region can see, and the region's corner within that."""
    height, width = motion.flow.shape[:2]
    bend = max(abs(motion.bend_x), abs(motion.bend_y))
    shake = max(abs(motion.shake_x), abs(motion.shake_y))
    margin = 2 + int(np.abs(motion.flow).max() + bend + 2 * shake)
    first_row, first_column = max(top - margin, 0), max(left - margin, 0)
    region = photo[first_row : top + height + margin, first_column : left + width + margin]
    return region, top - first_row, left - first_column


def film(photo: Pixels, top: int, left: int, motion: Motion, after: float = 0) -> Pixels:
    """The frame taken `after` the motion's own, blurred for as long as the shutter is open."""
    region, top, left = _surroundings(photo, top, left, motion)
    count = min(1 + int(motion.shutter * np.abs(motion.flow).max() + 0.6), 8)
    times = after + motion.shutter * ((np.arange(count, dtype=np.float32) + 0.5) / count - 0.5)
    planes = region[..., : 1 if is_grey(region) else 3].astype(np.float32)
    frame = np.rint(_expose(planes, top, left, motion, times.astype(np.float32))).astype(np.uint8)
    return frame.repeat(3 // frame.shape[2], axis=2)


def _add_noise(grid: Grid, logs: Floats, sensor: Sensor, rng: np.random.Generator) -> None:
    area = logs.size
    noise = rng.integers(grid.size, size=rng.poisson(sensor.noise_per_pixel * area))
    if sensor.noise_tilt:
        odds = np.exp(sensor.noise_tilt * (logs.ravel() - logs.mean()), dtype=np.float64)
        pixels = rng.choice(area, noise.size, p=odds / odds.sum())
        noise = pixels * BINS + noise % BINS
    signs = np.where(rng.random(noise.size) < sensor.noise_on_share, 1, -1).astype(np.int8)
    if sensor.burst_share:
        count, flashes = int(sensor.burst_share * noise.size), rng.integers(1, 6)
        flash = rng.integers(flashes, size=count)
        bins = rng.integers(BINS, size=flashes)[flash] + rng.integers(2, size=count)
        noise[:count] += bins % BINS - noise[:count] % BINS
        signs[:count] = rng.choice([-1, 1], flashes)[flash]
    grid.reshape(-1)[noise] += signs
    hot = rng.integers(area, size=int(sensor.hot_pixel_share * area))
    grid.reshape(-1, BINS)[hot] += rng.random((hot.size, BINS)) < rng.random((hot.size, 1))
    if sensor.lamp_share:
        lit = logs >= np.quantile(logs, 1 - sensor.lamp_share)
        wave = np.sin(rng.uniform(0, 7) + rng.uniform(0.2, 1.2) * np.arange(BINS))
        fires = rng.random((int(lit.sum()), BINS)) < rng.uniform(0.05, 0.7) * np.abs(wave)
        grid[lit] += fires * np.sign(wave).astype(np.int8)


def simulate(
    photo: Pixels, top: int, left: int, motion: Motion, sensor: Sensor, rng: np.random.Generator
) -> Grid:
    """What a camera records of the region of `photo` whose corner is (top, left)."""
    shape = motion.flow.shape[:2]
    region, top, left = _surroundings(photo, top, left, motion)
    planes: Floats = (to_floats(np.arange(256, dtype=np.uint8)) ** sensor.gamma)[region]
    if not sensor.bayer:
        planes = (planes @ LUMA)[..., None]
    logs = np.log(_trace(planes, top, left, motion, sensor) + np.float32(sensor.dark_level))
    if sensor.flicker:
        phases = rng.uniform(0, 7) + rng.uniform(0.5, 2.5) * np.arange(STEPS + 1)
        logs += (sensor.flicker * np.sin(phases)).astype(np.float32)[:, None, None]
    scales = 1 + sensor.mismatch * rng.standard_normal(shape, dtype=np.float32)
    starts = sensor.start_spread * (1.9 * rng.random(shape, dtype=np.float32) - 0.95)
    delays = np.zeros(shape, dtype=np.float32)
    if sensor.jitter:
        delays += sensor.jitter * rng.standard_normal(shape, dtype=np.float32)
    grid = np.zeros((*shape, BINS), dtype=np.int8)
    _fire(logs, scales.clip(0.3), starts, delays, sensor, grid)
    _add_noise(grid, logs[STEPS // 2], sensor, rng)
    return grid
