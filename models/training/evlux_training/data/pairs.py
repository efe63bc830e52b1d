"""Draws real pairs, as they are or reworked against washed-out colour."""

import numpy as np

from .exposure import log_uniform
from .framing import reframe
from .sources import Pair, Pixels, to_floats, to_pixels

# LOL's training references are about 0.6 times as saturated as their inputs.
SATURATION_BOOST = 1.7
BLOWN_LEVEL = 248
# In the training pairs, a frame loses about this share of its chroma for each that is blown out.
CHROMA_LOST = 0.8


def _scaled(image: Pixels, factor: float) -> Pixels:
    return to_pixels(to_floats(image) * np.float32(factor))


def _saturated(image: Pixels, factor: float) -> Pixels:
    values = to_floats(image)
    grey = values.mean(axis=-1, keepdims=True)
    return to_pixels(grey + np.float32(factor) * (values - grey))


def _draw(
    pairs: list[Pair], rng: np.random.Generator, smallest: float = 0.6, grey_share: float = 0.1
) -> list[Pixels]:
    return reframe(list(pairs[rng.integers(len(pairs))]), rng, smallest, grey_share)


def dark_pair(pairs: list[Pair], rng: np.random.Generator, is_reworked: bool) -> Pair:
    if not is_reworked:
        image, clean = _draw(pairs, rng)
        return _scaled(image, log_uniform(rng, 0.6, 1.2)) if rng.random() < 0.25 else image, clean
    # These pairs have a tone curve, which grey frames from a linear sensor must not get.
    image, clean = _draw(pairs, rng, smallest=0.35, grey_share=0)
    if rng.random() < 0.3:
        image, clean = (np.ascontiguousarray(each[..., ::-1]) for each in (image, clean))
    if rng.random() < 0.5:
        image = _scaled(image, log_uniform(rng, 0.6, 1.5))
    # Paler scenes too, or a frame with little colour would pass for a linear camera's.
    saturation = rng.uniform(0.5, 1) if rng.random() < 0.4 else 1
    return _saturated(image, saturation), _saturated(clean, saturation * SATURATION_BOOST)


def bright_pair(pairs: list[Pair], rng: np.random.Generator, is_reworked: bool) -> Pair:
    """Nothing tells the colour of a white pixel, so the colours that remain make up for it."""
    image, clean = _draw(pairs, rng)
    if not is_reworked:
        return image, clean
    blown = float((image[::3, ::3].min(axis=-1) >= BLOWN_LEVEL).mean())
    return image, _saturated(clean, 1 + CHROMA_LOST * blown)
