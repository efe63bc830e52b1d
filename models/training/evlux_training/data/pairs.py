"""Draws real pairs, varied so that a tone cannot hang on recognising a data set."""

import numpy as np

from .exposure import compressed, log_uniform, video_black
from .framing import reframe, resized
from .sources import Pair, to_pixels


def random_pair(pairs: list[Pair], rng: np.random.Generator, is_dark: bool) -> Pair:
    # Dark pairs have a camera's curve, which grey frames from a linear sensor must not get.
    pair = reframe(list(pairs[rng.integers(len(pairs))]), rng, 0.45, 0 if is_dark else 0.08)
    if rng.random() < 0.55:
        factor = log_uniform(rng, 0.4, 1.1)
        pair = [resized(each, factor) for each in pair]
    image, reference = pair
    if is_dark and rng.random() < 0.3:
        order = rng.permutation(3)
        image, reference = (np.ascontiguousarray(each[..., order]) for each in pair)
    if is_dark and rng.random() < 0.3:
        dither = rng.random(image.shape, dtype=np.float32) - 0.5
        image = to_pixels(
            (image + dither * (image > 0)) * np.float32(log_uniform(rng, 0.6, 1.4) / 255)
        )
    if is_dark and rng.random() < 0.2:
        tinted = to_pixels((image + video_black(rng)) / np.float32(255))
        image = compressed(tinted, int(rng.integers(60, 95)))
    elif rng.random() < 0.15:
        image = compressed(image, int(rng.integers(55, 98)))
    return image, reference
