"""What colour a network should give to a blown-out part of a frame."""

import numpy as np
from scipy.ndimage import uniform_filter

from ..networks.tint import BRIGHT, CLEAR_TINT, HIGHLIGHT, HIGHLIGHTS, NEARLY_WHITE, WHITE
from .sources import Floats, Pixels, to_floats

NEIGHBOURHOOD = 49
# Less than the frame's clear tint, since a neighbourhood's other pixels dilute its highlights.
CLEAR_LOCAL_TINT = 1 / 255


def _ramp(levels: Floats, first: int, last: int) -> Floats:
    return ((levels - first) / (last - first)).clip(0, 1)


def _colour(picture: Floats) -> Floats:
    colour: Floats = picture - picture.mean(axis=-1, keepdims=True)
    return colour


def neutral_where_blown(target: Floats, image: Pixels, frame_tints: Floats) -> Floats:
    """A white pixel keeps its hue only if highlights near it, or the frame's, show that hue.

    Nothing else tells its colour, and a guess would paint walls and paper blue.
    """
    darkest = np.minimum(np.minimum(image[..., :1], image[..., 1:2]), image[..., 2:])
    if darkest.max() <= NEARLY_WHITE:
        return target
    levels = darkest.astype(np.float32)
    blown = _ramp(levels, NEARLY_WHITE, WHITE)
    tints = _colour(to_floats(image)) * _ramp(levels, BRIGHT, HIGHLIGHT) * (1 - blown)
    around = uniform_filter(tints, (NEIGHBOURHOOD, NEIGHBOURHOOD, 1))
    colour = _colour(target)
    hue = colour / (np.linalg.norm(colour, axis=-1, keepdims=True) + 1e-4)
    shown = np.maximum(
        (around * hue).sum(axis=-1, keepdims=True) / CLEAR_LOCAL_TINT,
        (hue @ frame_tints[HIGHLIGHTS, 0]) / CLEAR_TINT,
    ).clip(0, 1)
    neutral: Floats = target - blown * (1 - shown) * colour
    return neutral
