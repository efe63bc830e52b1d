"""What the phases of training are made of."""

from typing import NamedTuple


class Mix(NamedTuple):
    # The shares of real dark, real bright, dark, mild and bright scenes.
    kinds: tuple[float, float, float, float, float]
    # The shares of no events and of simulated events for a degraded photo; the rest is synthesised.
    events: tuple[float, float]
    # The share of simulated events, but for wild ones, from a good camera in steady motion.
    steady_share: float
    # The share of degraded photos that are filmed by a camera as unruly as a real one.
    wild_share: float = 0
    # A photo's patch is the busiest of this many.
    candidates: int = 1
    # Whether real pairs are changed to teach fuller colour; see pairs.py.
    reworks_pairs: bool = False
    # Mild photos resemble real dark pairs, which the lack of events must not give away.
    mild_like_pairs: bool = False


BROAD = Mix((0.28, 0.15, 0.35, 0.13, 0.09), (0.2, 0.72), 0.0)
# Under the broad mix alone the network learns to doubt events, and takes little from good ones.
EVENT_HEAVY = Mix(
    (0.21, 0.08, 0.55, 0.13, 0.03),
    (0.11, 0.82),
    0.95,
    wild_share=0.4,
    candidates=2,
    reworks_pairs=True,
    mild_like_pairs=True,
)
# A few minutes are too short for two phases, so the papers' systems get one in between.
BALANCED = Mix((0.22, 0.13, 0.48, 0.10, 0.07), (0.14, 0.79), 0.55)
BRIGHTENING = BALANCED._replace(kinds=(0.27, 0.01, 0.58, 0.13, 0.01))
DARKENING = BALANCED._replace(kinds=(0.01, 0.52, 0.01, 0.16, 0.30))
# LLVE-SEG makes its own events, and meets mostly dark frames.
EVENTLESS = Mix((0.47, 0.08, 0.25, 0.16, 0.04), (1, 0), 0)
