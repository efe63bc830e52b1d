"""What the two phases of training are made of."""

from typing import NamedTuple


class Mix(NamedTuple):
    # The shares of real dark, real bright, dark, mild and bright scenes.
    kinds: tuple[float, float, float, float, float]
    # The shares of no events and of simulated events for a degraded photo; the rest is synthesised.
    events: tuple[float, float]
    # The share of simulated events that come from a well-behaved camera in steady motion.
    steady_share: float


BROAD = Mix((0.28, 0.15, 0.35, 0.13, 0.09), (0.2, 0.72), 0.0)
# Under the broad mix alone the network learns to doubt events, and takes little from good ones.
EVENT_HEAVY = Mix((0.17, 0.07, 0.62, 0.08, 0.06), (0.12, 0.84), 0.8)
