"""More kinds of well-exposed picture than the few hundred photos show.

Without them, a network takes a plain wall for a blown-out sky, and fine texture for noise.
"""

import numpy as np

from .exposure import log_uniform, power
from .framing import resized
from .sources import Floats, Pixels, is_grey, to_floats, to_pixels


def _with_plain_area(values: Floats, rng: np.random.Generator, has_colour: bool) -> Floats:
    """A wall, table or sky: one colour, gently shaded, on one side of a straight edge."""
    down, across = (np.linspace(-0.5, 0.5, n, dtype=np.float32) for n in values.shape[:2])

    def ramp() -> Floats:
        angle = rng.uniform(0, 2 * np.pi)
        slope: Floats = down[:, None] * float(np.sin(angle)) + across * float(np.cos(angle))
        return slope[..., None]

    inside = ((ramp() - rng.uniform(-0.2, 0.25)) * len(down) + 0.5).clip(0, 1)
    tint = rng.normal(0, log_uniform(rng, 0.01, 0.15) * has_colour, 3)
    colour = ((1.05 - 0.8 * rng.random() ** 2) * np.exp(tint)).astype(np.float32)
    grey = values.mean(axis=-1, keepdims=True)
    texture = (grey - grey.mean())[::-1] * (0.15 * rng.random() ** 2)
    plain = colour * (1 + rng.uniform(0, 0.25) * ramp() + texture)
    mixed: Floats = values + inside * (plain - values)
    return mixed


def varied(photo: Pixels, rng: np.random.Generator) -> Pixels:
    if rng.random() < 0.3:
        photo = resized(photo, rng.uniform(0.45, 0.9))
    values = to_floats(photo)
    if rng.random() < 0.5:
        grey = values.mean(axis=-1, keepdims=True)
        values = (grey + log_uniform(rng, 0.6, 1.9) * (values - grey)).clip(0, 1)
    if rng.random() < 0.6:
        black, white = rng.uniform(-0.08, 0.1), rng.uniform(0.85, 1.25)
        values = black + (white - black) * power(values, log_uniform(rng, 0.6, 1.6))
    if rng.random() < 0.4:
        values = _with_plain_area(values, rng, not is_grey(photo))
    return to_pixels(values)
