"""Writes the published networks as graphs without weights, each with its model.json."""

import argparse
import io
import json
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn
from torch.utils.flop_counter import FlopCounterMode

from ..export import OPSET
from .evlcd import evlcd_plan
from .plan import Plan, Step
from .see_net import see_net_plan

HEIGHT, WIDTH = 20, 28
HOLDER = "holder."
FIXED_SIZE = {"brightness", "size"}


class Traced(nn.Module):
    def __init__(self, holder: nn.Module, step: Step) -> None:
        super().__init__()
        self.holder = holder
        self.step = step

    def forward(self, *inputs: Tensor) -> Tensor | tuple[Tensor, ...]:
        return self.step.run(*inputs)


def _strip_weights(model: onnx.ModelProto, parameters: set[str]) -> None:
    """Each parameter becomes external data, located at its key in the checkpoint."""
    for tensor in model.graph.initializer:
        key = tensor.name.removeprefix(HOLDER)
        if key in parameters:
            tensor.ClearField("raw_data")
            tensor.data_location = onnx.TensorProto.EXTERNAL
            tensor.external_data.add(key="location", value=key)


def _write_graph(plan: Plan, step: Step, values: dict[str, Tensor], path: Path) -> None:
    holder = plan.network.get_submodule(step.module)
    inputs = [values[name] for name in step.inputs.split()]
    names = [f"in{index}" for index in range(len(inputs))]
    # Widths are fixed. Whatever else a tensor's size is, it follows from the frame's.
    free = {
        port: {axis: f"{port}_{axis}" for axis in _free_axes(value)}
        for port, name, value in zip(names, step.inputs.split(), inputs, strict=True)
        if name not in FIXED_SIZE
    }
    outputs = [f"out{index}" for index in range(len(step.outputs.split()))]
    buffer: Any = io.BytesIO()
    torch.onnx.export(
        Traced(holder, step).eval(),
        tuple(inputs),
        buffer,
        input_names=names,
        output_names=outputs,
        dynamic_axes=free,
        opset_version=OPSET,
        # Folding would bake the placeholder weights into new constants.
        do_constant_folding=False,
        dynamo=False,
    )
    model = onnx.load_from_string(buffer.getvalue())
    _strip_weights(model, {key for key, _ in holder.named_parameters()})
    path.write_bytes(model.SerializeToString())


def _free_axes(value: Tensor) -> list[int]:
    frame_sides = {side >> level for side in (HEIGHT, WIDTH) for level in range(3)}
    windows = HEIGHT * WIDTH // 16
    return [axis for axis, length in enumerate(value.shape) if length in {*frame_sides, windows}]


def _describe(step: Step, cost: float) -> dict[str, Any]:
    def ports(prefix: str, names: str) -> list[dict[str, str]]:
        return [{"name": f"{prefix}{i}", "value": value} for i, value in enumerate(names.split())]

    described = {"graph": f"{step.graph}.onnx", "cost": cost}
    weights = {"weights": f"{step.module}."} if step.module else {}
    return (
        described
        | weights
        | {"inputs": ports("in", step.inputs), "outputs": ports("out", step.outputs)}
    )


@torch.no_grad()
def export(plan: Plan, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    # The exporter merges parameters that hold equal values.
    torch.manual_seed(0)
    for parameter in plan.network.parameters():
        parameter.uniform_(-0.1, 0.1)
    values = {
        "image": torch.rand(1, 3, HEIGHT, WIDTH),
        "voxels": torch.rand(1, plan.manifest["events"]["bins"], HEIGHT, WIDTH),
        "size": torch.tensor([HEIGHT, WIDTH]).float().view(1, 2, 1, 1),
        "brightness": torch.full((1, 1, 1, 1), 0.4),
    }
    stages, written = [], set()
    for stage in plan.stages:
        steps = []
        for step in stage.steps:
            if step.graph not in written:
                _write_graph(plan, step, values, folder / f"{step.graph}.onnx")
                written.add(step.graph)
            with FlopCounterMode(display=False) as counter:
                values |= step.apply(values)
            steps.append(
                _describe(step, round(counter.get_total_flops() / (1000 * HEIGHT * WIDTH)))
            )
        stages.append({"steps": steps, "keeps": stage.keeps.split(), "repeat": stage.repeat})
    provenance = {"weights": "user", "description": "The published architecture at full size."}
    manifest = {"formatVersion": 1, **plan.manifest, "provenance": provenance, "output": "output"}
    (folder / "model.json").write_text(json.dumps(manifest | {"stages": stages}) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, help="the folder that gets a subfolder a network")
    models = parser.parse_args().models
    for plan in (see_net_plan(is_wide=False), see_net_plan(is_wide=True), evlcd_plan()):
        export(plan, models / plan.manifest["id"])


if __name__ == "__main__":
    main()
