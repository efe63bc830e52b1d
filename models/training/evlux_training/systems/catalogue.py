"""Every system, by the id that the app knows it under."""

from collections.abc import Callable

from .event_fuse import EventFuse
from .event_restormer import EventRestormer
from .event_scam import EventScam
from .evlcd import EvLcdSystem
from .evlux import Evlux
from .llve_seg import LlveSeg
from .refm import Refm
from .see_net import SeeNetSystem, SplitNet
from .system import Scale, System

SYSTEMS: dict[str, Callable[[Scale], System]] = {
    "evlux": Evlux,
    "see-net": SeeNetSystem,
    "event-scam": EventScam,
    "event-restormer": EventRestormer,
    "event-fuse": EventFuse,
    "evlcd": EvLcdSystem,
    "refm": Refm,
    "see-splitnet": SplitNet,
    "llve-seg": LlveSeg,
}
