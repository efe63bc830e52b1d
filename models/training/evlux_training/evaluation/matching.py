"""The mean matching of src/imaging/mean-matching.ts."""

from collections.abc import Callable

import numpy as np

from ..data.sources import Floats

LARGEST_VALUE = 2
# Every 8-bit level falls exactly on a step.
STEPS_PER_UNIT = 255 * 64


def match_mean(values: Floats, method: str, brightness: float) -> Floats:
    if method == "none":
        return values
    values = values.clip(0, LARGEST_VALUE)
    counts = np.bincount(np.rint(values * STEPS_PER_UNIT).astype(np.int32).ravel())
    levels = np.flatnonzero(counts).astype(np.float32) / np.float32(STEPS_PER_UNIT)
    shares = counts[counts > 0] / values.size

    def shortfall(toned: Floats) -> float:
        return brightness - float(toned.clip(0, 1) @ shares)

    if method == "shift":
        return values.clip(0, 1) + np.float32(shortfall(levels))
    knobs: list[Callable[[Floats, float], Floats]] = [
        lambda x, amount: np.minimum(x, 1) ** np.float32(2 ** (-6 * amount)),
        lambda x, amount: x * np.float32(2 ** (9 * amount)),
    ]
    for knob in knobs[0 if method == "gamma" else 1 :]:
        if abs(shortfall(levels)) < 2e-4:
            break
        amount = 0.0
        for power in range(1, 23):
            amount += (1 if shortfall(knob(levels, amount)) > 0 else -1) / 2**power
        values, levels = knob(values, amount), knob(levels, amount)
    return values
