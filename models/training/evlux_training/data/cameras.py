"""Random motions and sensors for the simulator, from a well-behaved camera to a real one."""

import numpy as np

from .events import Motion, Sensor
from .exposure import log_uniform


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


def _sometimes(rng: np.random.Generator, chance: float, low: float, high: float) -> float:
    return rng.uniform(low, high) if rng.random() < chance else 0.0


def wild_motion(rng: np.random.Generator, size: int) -> Motion:
    """A hand-held or mounted camera, a frame anywhere in its window, and an open shutter."""
    length = rng.uniform(1, 9) if rng.random() < 0.55 else log_uniform(rng, 0.08, 28)
    flow = straight_motion(rng, size, size, length).flow
    places = np.stack(np.meshgrid(*[np.linspace(-1, 1, size, dtype=np.float32)] * 2), axis=-1)
    if rng.random() < 0.35:  # rotation, zoom and shear
        flow += places @ rng.normal(0, 0.12 * length, (2, 2)).astype(np.float32)
    if rng.random() < 0.25:  # a nearer object, or one that moves by itself
        outside = np.linalg.norm(places - rng.uniform(-1, 1, 2), axis=-1) > rng.uniform(0.4, 1.3)
        flow[outside] *= rng.uniform(-0.3, 0.7)
    times = [0.5, rng.uniform(0.35, 0.65), rng.random(), rng.uniform(0, 0.08), rng.uniform(0.92, 1)]
    bend = rng.normal(0, 0.5 * length, 2) * (rng.random() < 0.4)
    shake = rng.normal(0, 0.2 * min(length, 8), 2) * (rng.random() < 0.2)
    return Motion(
        flow,
        frame_time=float(rng.choice(times, p=[0.3, 0.22, 0.1, 0.22, 0.16])),
        bend_x=float(bend[0]),
        bend_y=float(bend[1]),
        shake_x=float(shake[0]),
        shake_y=float(shake[1]),
        shake_rate=rng.uniform(3, 9),
        shake_phase=rng.uniform(0, 2 * np.pi),
        start_x=rng.uniform(-0.5, 0.5),
        start_y=rng.uniform(-0.5, 0.5),
        shutter=_sometimes(rng, 0.5, 0.05, 0.4) if rng.random() < 0.88 else rng.uniform(0.4, 1),
    )


def wild_sensor(rng: np.random.Generator, is_grey: bool) -> Sensor:
    """Wide enough to cover real recordings; `python -m evlux_training.calibrate` compares."""
    threshold = log_uniform(rng, 0.16, 0.68)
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
        refractory=_sometimes(rng, 0.4, 0, 0.12),
        jitter=_sometimes(rng, 0.7, 0, 0.06),
        flicker=_sometimes(rng, 0.1, 0, 0.2),
        lamp_share=_sometimes(rng, 0.06, 0.01, 0.2),
    )
