"""The mean matching of src/imaging/mean-matching.ts."""

from collections.abc import Callable

import numpy as np

from ..data.curve import BISECTIONS, TOLERANCE, Curve, lift_for, solve_curve
from ..data.sources import Floats

LARGEST_VALUE = 2
# Every 8-bit level falls exactly on a step.
STEPS_PER_UNIT = 255 * 64


def match_mean(values: Floats, method: str, brightness: float) -> Floats:
    if method == "none":
        return values
    values = values.clip(0, 1 if method == "curve" else LARGEST_VALUE)
    counts = np.bincount(np.rint(values * STEPS_PER_UNIT).astype(np.int32).ravel())
    levels = np.flatnonzero(counts).astype(np.float32) / np.float32(STEPS_PER_UNIT)
    shares = counts[counts > 0] / values.size
    if method == "curve":
        return solve_curve(levels, shares, brightness).apply(values)
    if method == "shift":
        return values.clip(0, 1) + np.float32(brightness - levels.clip(0, 1) @ shares)
    lift = lift_for(levels.clip(0, 1), shares, brightness)

    def shown(toned: Floats) -> Floats:
        return Curve(lift=lift).apply(toned)

    knobs: list[Callable[[Floats, float], Floats]] = [
        lambda x, amount: x ** np.float32(2 ** (-6 * amount)),
        lambda x, amount: x * np.float32(2 ** (9 * amount)),
    ]
    for knob in knobs[0 if method == "gamma" else 1 :]:
        if abs(brightness - shown(levels) @ shares) < TOLERANCE:
            break
        amount = 0.0
        for power in range(1, BISECTIONS + 1):
            amount += (1 if shown(knob(levels, amount)) @ shares < brightness else -1) / 2**power
        values, levels = knob(values, amount), knob(levels, amount)
    return shown(values)
