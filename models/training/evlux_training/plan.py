"""How a network is cut into graphs. One plan both runs in PyTorch and becomes a model.json."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from torch import Tensor, nn

type Values = dict[str, Tensor]
type Direction = Literal["brightening", "darkening"]


@dataclass(frozen=True)
class Step:
    graph: str
    run: Callable[..., Tensor | tuple[Tensor, ...]]
    # Value names, separated by spaces.
    inputs: str
    outputs: str
    # The submodule whose weights it takes. Steps on modules of one shape share a graph.
    module: str = ""
    # Whether a GPU also gets a graph that takes fp16 wherever training takes bfloat16. Both
    # graphs then store their large weights in fp16.
    offers_fp16: bool = False

    def apply(self, values: Values) -> Values:
        results = self.run(*(values[name] for name in self.inputs.split()))
        results = (results,) if isinstance(results, Tensor) else results
        return dict(zip(self.outputs.split(), results, strict=True))


@dataclass(frozen=True)
class Stage:
    steps: list[Step]
    # What the app keeps for later stages.
    keeps: str
    repeat: int = 1
    when: Direction | Literal["always"] = "always"
    whole_frame: bool = False


def stage_of(step: Step, repeat: int = 1, whole_frame: bool = False) -> Stage:
    return Stage([step], step.outputs, repeat, whole_frame=whole_frame)


def clock(like: Tensor, run: int, runs: int) -> Values:
    """What a repeated stage is told about its run."""
    times = {"time": run / runs, "timeStep": 1 / runs}
    return {name: like.new_full((1, 1, 1, 1), value) for name, value in times.items()}


@dataclass(frozen=True)
class Map:
    """A plane for the app's events pane. Its graph runs only while that shows it."""

    label: str
    # A mask runs from 0 to 1, and a signed map from -1 to 1.
    kind: Literal["mask", "signed"]
    run: Callable[..., Tensor]
    inputs: str

    @property
    def value(self) -> str:
        return self.label.lower().replace(" ", "-")


@dataclass(frozen=True)
class Plan:
    network: nn.Module
    stages: list[Stage]
    # The rest of model.json.
    manifest: dict[str, Any]
    maps: Sequence[Map] = ()

    def run(self, sources: Values, direction: Direction = "brightening") -> Tensor:
        """A patch brings its frame's statistics, so whole-frame stages are then left out."""
        values = dict(sources)
        for stage in self.stages:
            is_given = stage.whole_frame and set(stage.keeps.split()) <= set(sources)
            if is_given or stage.when not in ("always", direction):
                continue
            for run in range(stage.repeat):
                values |= clock(sources["image"], run, stage.repeat)
                for step in stage.steps:
                    values |= step.apply(values)
        return values["output"]
