"""The curve of src/imaging/mean-matching.ts: a gain that rolls off, and a lift of black."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .sources import Floats, Pixels, to_floats

BLACK = 0.5 / 255
WHITE_SHARE = 0.999
# What is not black averages at most this share of the way from B to white.
HEADROOM = 0.3
MAX_LOG2_GAIN = 12
BISECTIONS = 22
TOLERANCE = 2e-4


class Curve(NamedTuple):
    gain: float = 1.0
    shoulder: float = 0.0
    lift: float = 0.0

    def apply(self, values: Floats) -> Floats:
        toned = np.minimum(self.gain * values / (1 + self.shoulder * values), 1)
        return (self.lift + (1 - self.lift) * toned).astype(np.float32)


def lift_for(levels: Floats, shares: NDArray[np.float64], brightness: float) -> float:
    mean, black = float(levels @ shares), float(shares[levels < BLACK].sum())
    if not black or brightness <= mean:
        return 0.0
    lift = brightness - HEADROOM * (1 - brightness) * (1 - black) / black
    return min(max(lift, 0.0), (brightness - mean) / (1 - mean))


def solve_curve(levels: Floats, shares: NDArray[np.float64], brightness: float) -> Curve:
    """`levels` rise within [0, 1], and `shares` of the picture have each."""
    white = float(levels[np.searchsorted(np.cumsum(shares), WHITE_SHARE - 1e-12)])
    lift = lift_for(levels, shares, brightness)

    def curve_at(amount: float) -> Curve:
        gain = 2 ** (MAX_LOG2_GAIN * amount)
        return Curve(gain, max(gain - (1 / white if white >= BLACK else 1), 0), lift)

    if abs(Curve(lift=lift).apply(levels) @ shares - brightness) < TOLERANCE:
        return Curve(lift=lift)
    amount = 0.0
    for power in range(1, BISECTIONS + 1):
        amount += (1 if curve_at(amount).apply(levels) @ shares < brightness else -1) / 2**power
    return curve_at(amount)


def curve_for(image: Pixels, brightness: float) -> Curve:
    counts = np.bincount(image.ravel(), minlength=256)
    return solve_curve(to_floats(np.arange(256, dtype=np.uint8)), counts / image.size, brightness)
