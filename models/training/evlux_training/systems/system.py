"""What the trainer and the exporter need of every system."""

from abc import ABC, abstractmethod
from typing import Any, Literal

import torch
from torch import Tensor, nn

from ..networks.levelling import curved, gain_for
from ..networks.statistics import FrameStatistics
from ..plan import Map, Plan, Stage, Step, stage_of

type Scale = Literal["compact", "paper"]

BINS = 64
SIGN_GRID = {"rule": "sign", "bins": BINS, "window": "around"}
PROMPT_CHANNELS = 3


def prompt_of(brightness: Tensor, frame: Tensor) -> Tensor:
    """B, and how far it is from the frame's own mean."""
    log_gain = torch.log(gain_for(brightness, frame))
    return torch.cat([brightness * 5 - 2, log_gain / 2, torch.tanh(2 * log_gain)], dim=1)


class System(nn.Module, ABC):
    """A compact system works on the levelled frame; see networks/levelling.py."""

    # Narrower layers train under AdamW.
    smallest_muon_side = 16

    def __init__(self, scale: Scale) -> None:
        super().__init__()
        self.scale = scale
        self.is_levelled = scale == "compact"
        self.statistics = FrameStatistics()
        # The value that the network corrects, and the matching for a paper that names none.
        self.base, self.match = ("base", "curve") if self.is_levelled else ("image", "none")

    @abstractmethod
    def stages(self) -> list[Stage]: ...

    @abstractmethod
    def traits(self) -> dict[str, Any]:
        """Its part of model.json."""

    def maps(self) -> list[Map]:
        """What shows best how the compact size works."""
        return []

    def plan(self) -> Plan:
        describe = Step("statistics", self.statistics, "image", "statistics")
        stages = [stage_of(describe, whole_frame=True), *self.stages()]
        if self.is_levelled:
            # Just before its first reader, so that what comes earlier does not wait for B.
            readers = [any("base" in s.inputs.split() for s in stage.steps) for stage in stages]
            if any(readers):
                base = stage_of(Step("curve", curved, "image curve", "base"))
                stages.insert(readers.index(True), base)
        traits = self.traits() | {"wholeFrameOnCpu": True}
        return Plan(self, stages, traits, self.maps() if self.is_levelled else [])
