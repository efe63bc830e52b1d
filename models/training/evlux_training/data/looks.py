"""Makes a photo look like an event camera's own frame, which is soft, dim, and often grey."""

import numpy as np
from PIL import Image, ImageFilter

from .exposure import log_uniform
from .sources import Floats, Pixels

LEVELS: Floats = np.linspace(0, 1, 256, dtype=np.float32)


def through_lens(photo: Pixels, rng: np.random.Generator) -> Pixels:
    """Larger and softer shapes, for the frame and the events alike."""
    image = Image.fromarray(photo)
    if rng.random() < 0.65:
        share = max(log_uniform(rng, 1, 3.2) for _ in range(2)) ** -0.8
        left, top = (rng.random() * side * (1 - share) for side in image.size)
        box = left, top, left + share * image.width, top + share * image.height
        image = image.resize(image.size, Image.Resampling.BICUBIC, box)
    if rng.random() < 0.3:
        image = image.filter(ImageFilter.GaussianBlur(rng.uniform(0.4, 1.3)))
    return np.array(image)


def random_response(photo: Pixels, rng: np.random.Generator) -> Floats:
    """The frame's value for each of the photo's levels. The events see what lies beyond [0, 1]."""
    curve = LEVELS ** (rng.uniform(1, 2.2) if rng.random() < 0.65 else 1)
    mean = log_uniform(rng, 0.16, 0.55) if rng.random() < 0.7 else log_uniform(rng, 0.04, 0.16)
    gain = min(mean / (float(curve[photo[::4, ::4]].mean()) + 1e-3), 3)
    black = rng.uniform(-0.1, 0.4) * mean * (rng.random() < 0.4)
    response: Floats = (gain * curve + black).astype(np.float32)
    return response


def lamplight(shape: tuple[int, int], rng: np.random.Generator, dimmest: float) -> Floats:
    """A night's light, H x W x 1: a few pools that burn out, and much that is all but black."""
    rows, columns = (np.linspace(0, 1, n, dtype=np.float32) for n in shape)
    light = np.full(shape, dimmest, dtype=np.float32)
    for _ in range(rng.integers(1, 4)):
        down, across = ((n - rng.random()) / rng.uniform(0.05, 0.25) for n in (rows, columns))
        light += log_uniform(rng, 0.5, 12) * np.outer(np.exp(-(down**2)), np.exp(-(across**2)))
    return light[..., None]
