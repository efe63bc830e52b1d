"""What the phases of training are made of."""

from typing import NamedTuple


class Kinds(NamedTuple):
    """One number for each kind of scene."""

    # Real pairs: LOL, and the darker and the brighter frames of exposure brackets.
    real_dark: float
    real_under: float
    real_over: float
    # Photos, darkened severely or mildly, over-exposed, or lit by a few lamps.
    dark: float
    mild: float
    bright: float
    night: float


class Mix(NamedTuple):
    kinds: Kinds
    # The shares of no events and of simulated events for a degraded photo; the rest is synthesised.
    events: tuple[float, float]
    # The share of degraded photos that are filmed by a camera as unruly as a real one.
    wild_share: float
    # The share of a batch that comes from real recordings, if there are any.
    recorded_share: float = 0
    # Whether frames are blurred over an exposure, with a sharp target.
    sharpens: bool = False
    # The share of plain colour photos that are degraded by a photo camera's curve.
    photo_camera_share: float = 0
    # The share of mild photos that are left as they are, and asked for at their own mean.
    untouched_share: float = 0
    # The share of photos that first get other tones and colours, finer detail or a plain area.
    varied_share: float = 0


DEFAULT = Mix(
    Kinds(0.1, 0.07, 0.17, 0.25, 0.26, 0.1, 0.05), (0.12, 0.83), 0.9, 0.11, True, 0.3, 0.14, 0.6
)
TONES = DEFAULT._replace(
    kinds=Kinds(0.14, 0.17, 0.19, 0.12, 0.32, 0.03, 0.03), wild_share=0.4, untouched_share=0.3
)
# The papers' systems are not told of an exposure, so they learn no sharpening.
BALANCED = Mix(Kinds(0.13, 0.08, 0.13, 0.43, 0.2, 0.03, 0), (0.14, 0.79), 0.1, 0.03)
BRIGHTENING = BALANCED._replace(kinds=Kinds(0.16, 0.1, 0.01, 0.49, 0.23, 0.01, 0))
DARKENING = BALANCED._replace(kinds=Kinds(0.01, 0, 0.55, 0.01, 0.16, 0.27, 0), recorded_share=0)
# LLVE-SEG makes its own events, and meets mostly dark frames.
EVENTLESS = Mix(Kinds(0.26, 0.2, 0.1, 0.18, 0.24, 0.02, 0), (1, 0), 0)
