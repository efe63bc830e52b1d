"""A simulated event camera. Its events' times run from 0 to 1 over the window."""

from typing import NamedTuple

import numba
import numpy as np

from .motion import NO_MOSAIC, Renderer, View
from .sources import Floats
from .voxels import Events

FEWEST_STEPS, MOST_STEPS = 8, 36
MOST_PER_PIXEL = 64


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
    # The share of a change that a black pixel has not followed after a twelfth of the window.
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


@numba.njit(cache=True, fastmath=True)
def _fire(logs: Floats, scales: Floats, starts: Floats, delays: Floats, sensor: Sensor) -> Events:
    steps, height, width = len(logs) - 1, *scales.shape
    events, count = np.empty((height * width * MOST_PER_PIXEL, 4)), 0
    for y in range(height):
        for x in range(width):
            on, off = sensor.on_threshold * scales[y, x], sensor.off_threshold * scales[y, x]
            level = logs[0, y, x]
            remembered = level + starts[y, x] * min(on, off)
            if sensor.is_under_way:
                remembered = level + abs(starts[y, x]) * (-on if logs[1, y, x] > level else off)
            lag = (sensor.lag * min(1.0, max(0.0, -level / 5))) ** (12 / steps) if sensor.lag else 0
            for step in range(steps):
                reached = logs[step + 1, y, x] * (1 - lag) + level * lag
                while reached - remembered >= on or remembered - reached >= off:
                    rising = reached > remembered
                    remembered += on if rising else -off
                    time = (step + (remembered - level) / (reached - level)) / steps + delays[y, x]
                    if 0 <= time < 1 and count < len(events):
                        events[count, 0], events[count, 1] = time, x
                        events[count, 2], events[count, 3] = y, rising
                        count += 1
                    missed = abs(reached - level) * steps * sensor.refractory
                    remembered += min(missed, abs(reached - remembered)) * (1 if rising else -1)
                level = reached
    return events[:count]


def noise_events(logs: Floats, sensor: Sensor, rng: np.random.Generator) -> Events:
    """`logs` is the log of each pixel's light."""
    area = logs.size
    pixels = rng.integers(area, size=rng.poisson(sensor.noise_per_pixel * area))
    if sensor.noise_tilt:
        odds = np.exp(sensor.noise_tilt * (logs.ravel() - logs.mean()), dtype=np.float64)
        pixels = rng.choice(area, pixels.size, p=odds / odds.sum())
    times, signs = rng.random(pixels.size), rng.random(pixels.size) < sensor.noise_on_share
    if sensor.burst_share:
        count, flashes = int(sensor.burst_share * pixels.size), rng.integers(1, 6)
        flash = rng.integers(flashes, size=count)
        times[:count] = 0.97 * rng.random(flashes)[flash] + 0.03 * times[:count]
        signs[:count] = (rng.random(flashes) < 0.5)[flash]
    parts = [(times, pixels, signs)]
    hot = rng.integers(area, size=int(sensor.hot_pixel_share * area))
    hot = hot.repeat(rng.integers(MOST_PER_PIXEL, size=hot.size))
    parts.append((rng.random(hot.size), hot, hot % 5 > 0))
    if sensor.lamp_share:
        lit = np.flatnonzero(logs >= np.quantile(logs, 1 - sensor.lamp_share))
        lit = lit.repeat(rng.integers(3, 45))
        times = rng.random(lit.size)
        wave = np.sin(rng.uniform(0, 7) + rng.uniform(13, 77) * times)
        fires = rng.random(lit.size) < np.abs(wave)
        parts.append((times[fires], lit[fires], wave[fires] > 0))
    times, pixels, signs = map(np.concatenate, zip(*parts, strict=True))
    y, x = np.divmod(pixels, logs.shape[1])
    return np.stack([times, x, y, signs], axis=1)


def simulate(view: View, sensor: Sensor, rng: np.random.Generator) -> Events:
    """In no order of time."""
    motion = view.motion
    shape = motion.flow.shape[:2]
    steps = int(np.clip(0.8 * motion.length(), FEWEST_STEPS, MOST_STEPS))
    times = np.linspace(0, 1, steps + 1, dtype=np.float32)
    table = np.linspace(0, 1, 256, dtype=np.float32) ** np.float32(sensor.gamma)
    renderer = Renderer(
        view, table, not sensor.bayer, max(motion.frame_time, 1 - motion.frame_time)
    )
    light = renderer.at(
        times - motion.frame_time, sensor.bayer_phase if sensor.bayer else NO_MOSAIC
    )
    logs = np.log(light[..., 0] + np.float32(sensor.dark_level))
    if sensor.flicker:
        phases = rng.uniform(0, 7) + rng.uniform(6, 24) * times
        logs += (sensor.flicker * np.sin(phases)).astype(np.float32)[:, None, None]
    scales = 1 + sensor.mismatch * rng.standard_normal(shape, dtype=np.float32)
    starts = sensor.start_spread * (1.9 * rng.random(shape, dtype=np.float32) - 0.95)
    delays = np.zeros(shape, dtype=np.float32)
    if sensor.jitter:
        delays += sensor.jitter * rng.standard_normal(shape, dtype=np.float32)
    fired = _fire(logs, scales.clip(0.3), starts, delays, sensor)
    return np.concatenate([fired, noise_events(logs[steps // 2], sensor, rng)])
