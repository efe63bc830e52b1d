"""Random motions and sensors for the simulator, from a well-behaved camera to a real one."""

import numpy as np

from .events import Sensor
from .exposure import log_uniform
from .motion import Motion


def straight_motion(rng: np.random.Generator, height: int, width: int, length: float) -> Motion:
    angle = rng.uniform(0, 2 * np.pi)
    flow = np.empty((height, width, 2), dtype=np.float32)
    flow[:] = length * np.cos(angle), length * np.sin(angle)
    return Motion(flow)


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


def _sometimes(rng: np.random.Generator, chance: float, low: float, high: float) -> float:
    return rng.uniform(low, high) if rng.random() < chance else 0.0


def wild_motion(rng: np.random.Generator, size: int, length: float, frame_time: float) -> Motion:
    """A hand-held or mounted camera."""
    flow = straight_motion(rng, size, size, length).flow
    if rng.random() < 0.35:  # rotation, zoom and shear
        places = np.stack(np.meshgrid(*[np.linspace(-1, 1, size, dtype=np.float32)] * 2), axis=-1)
        flow += places @ rng.normal(0, 0.12 * length, (2, 2)).astype(np.float32)
    bend = rng.normal(0, 0.4 * min(length, 20), 2) * (rng.random() < 0.35)
    shake = rng.normal(0, 0.2 * min(length, 8), 2) * (rng.random() < 0.15)
    return Motion(
        flow,
        frame_time,
        bend_x=float(bend[0]),
        bend_y=float(bend[1]),
        shake_x=float(shake[0]),
        shake_y=float(shake[1]),
        shake_rate=rng.uniform(3, 9),
        shake_phase=rng.uniform(0, 2 * np.pi),
        start_x=rng.uniform(-0.5, 0.5),
        start_y=rng.uniform(-0.5, 0.5),
    )


def wild_sensor(rng: np.random.Generator, is_grey: bool) -> Sensor:
    """Wide enough to cover real recordings."""
    threshold = log_uniform(rng, 0.16, 0.62)
    imbalance = log_uniform(rng, 0.7, 1.4) if rng.random() < 0.75 else log_uniform(rng, 0.4, 9)
    return Sensor(
        bayer=not is_grey and rng.random() < 0.55,
        bayer_phase=int(rng.integers(4)) if rng.random() < 0.5 else 0,
        gamma=rng.uniform(1.4, 2.3),
        dark_level=log_uniform(rng, 0.0007, 0.04),
        on_threshold=threshold,
        off_threshold=threshold * imbalance,
        mismatch=rng.uniform(0.05, 0.3),
        noise_per_pixel=log_uniform(rng, 0.004, 0.9),
        noise_on_share=0.5 if rng.random() < 0.4 else rng.uniform(0.25, 1),
        burst_share=_sometimes(rng, 0.25, 0.1, 1),
        noise_tilt=rng.uniform(-1, 0.6) * (rng.random() < 0.6),
        hot_pixel_share=_sometimes(rng, 0.4, 0, 0.002),
        start_spread=1.0 if rng.random() < 0.8 else rng.random(),
        is_under_way=bool(rng.random() < 0.5),
        lag=_sometimes(rng, 0.4, 0, 0.75),
        refractory=_sometimes(rng, 0.4, 0, 0.08),
        jitter=_sometimes(rng, 0.7, 0, 0.045),
        flicker=_sometimes(rng, 0.1, 0, 0.2),
        lamp_share=_sometimes(rng, 0.06, 0.01, 0.2),
    )
