"""How a network is cut into graphs. One plan both runs in PyTorch and becomes a model.json."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from torch import Tensor, nn


@dataclass(frozen=True)
class Step:
    graph: str
    run: Callable[..., Tensor | tuple[Tensor, ...]]
    # Value names, separated by spaces.
    inputs: str
    outputs: str
    # The submodule whose weights it takes. Steps on modules of one shape share a graph.
    module: str = ""

    def apply(self, values: dict[str, Tensor]) -> dict[str, Tensor]:
        results = self.run(*(values[name] for name in self.inputs.split()))
        results = (results,) if isinstance(results, Tensor) else results
        return dict(zip(self.outputs.split(), results, strict=True))


@dataclass(frozen=True)
class Stage:
    steps: list[Step]
    # What the app keeps for later stages.
    keeps: str
    repeat: int = 1


@dataclass(frozen=True)
class Plan:
    network: nn.Module
    stages: list[Stage]
    # The rest of model.json.
    manifest: dict[str, Any]

    def run(self, sources: dict[str, Tensor]) -> Tensor:
        values = dict(sources)
        for stage in self.stages:
            for step in stage.steps * stage.repeat:
                values |= step.apply(values)
        return values["output"]
