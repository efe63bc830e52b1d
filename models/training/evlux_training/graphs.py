"""Writes a plan as ONNX graphs and the model.json that joins them."""

import io
import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.utils.flop_counter import FlopCounterMode

from .data.voxels import GridSpec
from .plan import Plan, Stage, Step, Values, clock, stage_of

# Under later opsets onnxruntime-web leaves more operators to the CPU.
OPSET = 17
HOLDER = "holder."
# In size multiples. Whatever axis differs between the two follows the frame's size.
SAMPLE_SIZES = ((5, 7), (3, 6))
FEWEST_HALVED = 10_000

type Finish = Callable[[onnx.ModelProto, nn.Module], None]


class Traced(nn.Module):
    def __init__(self, holder: nn.Module, step: Step) -> None:
        super().__init__()
        self.holder = holder
        self.step = step

    def forward(self, *inputs: Tensor) -> Tensor | tuple[Tensor, ...]:
        return self.step.run(*inputs)


def sample_sources(plan: Plan, height: int, width: int) -> Values:
    image = torch.rand(1, 3, height, width)
    return clock(image, 0, 1) | {
        "image": image,
        "image-1": torch.rand_like(image),
        "image+1": torch.rand_like(image),
        "voxels": torch.rand(1, GridSpec(**plan.manifest["events"]).channels, height, width),
        "curve": torch.tensor([2.0, 0.5, 0.1]).view(1, 3, 1, 1),
        "size": torch.tensor([height, width]).float().view(1, 2, 1, 1),
        "brightness": torch.full((1, 1, 1, 1), 0.4),
        "exposure": torch.zeros(1, 1, 1, 1),
    }


def _port_names(step: Step) -> tuple[list[str], list[str]]:
    inputs = step.inputs.split()
    return inputs, [f"next_{name}" if name in inputs else name for name in step.outputs.split()]


def _trace(plan: Plan, step: Step, samples: list[Values], strip: Finish | None) -> onnx.ModelProto:
    holder = plan.network.get_submodule(step.module)
    inputs, outputs = _port_names(step)
    free = {
        name: {
            axis: f"{name}_{axis}"
            for axis, lengths in enumerate(zip(*(s[name].shape for s in samples), strict=True))
            if lengths[0] != lengths[1]
        }
        for name in inputs
    }
    buffer: Any = io.BytesIO()
    torch.onnx.export(
        Traced(holder, step).eval(),
        tuple(samples[0][name] for name in inputs),
        buffer,
        input_names=inputs,
        output_names=outputs,
        dynamic_axes=free,
        opset_version=OPSET,
        # Folding would bake placeholder weights into new constants.
        do_constant_folding=strip is None,
        dynamo=False,
    )
    model = onnx.load_from_string(buffer.getvalue())
    # The exporter gives sides of different lengths one name, which misleads the runtime.
    for port in model.graph.output:
        for axis, side in enumerate(port.type.tensor_type.shape.dim):
            if side.dim_param:
                side.dim_param = f"{port.name}_{axis}"
    if strip:
        strip(model, holder)
    return model


def _in_fp16(step: Step) -> Step:
    def run(*inputs: Tensor) -> tuple[Tensor, ...]:
        with torch.autocast("cpu", torch.float16, cache_enabled=False):
            return tuple(each.float() for each in step.run(*inputs))

    return replace(step, graph=f"{step.graph}-fp16", run=run)


def _store_in_fp16(model: onnx.ModelProto) -> None:
    """Halves the large weights' bytes. The runtime widens them again as it loads the graph."""
    for weight in model.graph.initializer:
        values, name = onnx.numpy_helper.to_array(weight), weight.name
        if values.dtype == np.float32 and values.size >= FEWEST_HALVED:
            weight.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), f"{name}.fp16"))
            cast = onnx.helper.make_node("Cast", [weight.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)


def _ports(names: list[str], values: str) -> dict[str, Any]:
    return {
        name: name if name == value else {"name": name, "value": value}
        for name, value in zip(names, values.split(), strict=True)
    }


def _scheduling(stage: Stage) -> dict[str, Any]:
    fields = {"repeat": stage.repeat, "when": stage.when, "wholeFrame": stage.whole_frame}
    defaults = {"repeat": 1, "when": "always", "wholeFrame": False}
    return {key: value for key, value in fields.items() if value != defaults[key]}


@torch.no_grad()
def write_plan(
    plan: Plan, folder: Path, header: dict[str, Any], strip: Finish | None = None
) -> None:
    """`header` adds to model.json. `strip` takes the weights out of each graph."""
    folder.mkdir(parents=True, exist_ok=True)
    multiple = plan.manifest["sizeMultiple"]
    samples = [sample_sources(plan, h * multiple, w * multiple) for h, w in SAMPLE_SIZES]
    # For each graph: the step that it was traced from, and the inputs that it turned out to use.
    written: dict[str, tuple[Step, list[str]]] = {}

    def write(step: Step) -> onnx.ModelProto:
        model = _trace(plan, step, samples, strip)
        if step.offers_fp16:
            _store_in_fp16(model)
        (folder / f"{step.graph}.onnx").write_bytes(model.SerializeToString())
        return model

    def describe(step: Step) -> dict[str, Any]:
        if step.graph not in written:
            written[step.graph] = step, [port.name for port in write(step).graph.input]
            if step.offers_fp16:
                write(_in_fp16(step))
        traced, used = written[step.graph]
        inputs, outputs = _port_names(traced)
        with FlopCounterMode(display=False) as counter:
            samples[0] |= step.apply(samples[0])
        samples[1] |= step.apply(samples[1])
        return {
            "graph": f"{step.graph}.onnx",
            **({"fp16Graph": f"{_in_fp16(step).graph}.onnx"} if step.offers_fp16 else {}),
            **({"weights": f"{step.module}."} if step.module else {}),
            "cost": round(
                counter.get_total_flops() / (1000 * samples[0]["image"][0, 0].numel()), 1
            ),
            "inputs": [_ports(inputs, step.inputs)[name] for name in used],
            "outputs": list(_ports(outputs, step.outputs).values()),
        }

    stages = []
    shows = [{"value": m.value, "label": m.label, "as": m.kind} for m in plan.maps]
    maps = [stage_of(Step(m.value, m.run, m.inputs, m.value)) for m in plan.maps]
    for stage in [*plan.stages, *maps]:
        steps = [describe(step) for step in stage.steps]
        is_single = len(steps) == 1 and stage.keeps == stage.steps[0].outputs
        body = steps[0] if is_single else {"steps": steps, "keeps": stage.keeps.split()}
        stages.append(body | _scheduling(stage))
    manifest = {"formatVersion": 1, **plan.manifest, **header, "stages": stages, "output": "output"}
    manifest |= {"shows": shows} if shows else {}
    (folder / "model.json").write_text(json.dumps(manifest) + "\n")
