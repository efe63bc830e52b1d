"""Writes the published networks as graphs without weights, each with its model.json."""

import argparse
from pathlib import Path

import onnx
import torch
from torch import nn

from ..graphs import HOLDER, write_plan
from ..plan import Plan
from .evlcd import evlcd_plan
from .see_net import see_net_plan

PROVENANCE = {"weights": "user", "description": "The published architecture at full size."}


def _strip_weights(model: onnx.ModelProto, holder: nn.Module) -> None:
    """Each parameter becomes external data, located at its key in the checkpoint."""
    parameters = {key for key, _ in holder.named_parameters()}
    for tensor in model.graph.initializer:
        key = tensor.name.removeprefix(HOLDER)
        if key in parameters:
            tensor.ClearField("raw_data")
            tensor.data_location = onnx.TensorProto.EXTERNAL
            tensor.external_data.add(key="location", value=key)


@torch.no_grad()
def export(plan: Plan, folder: Path) -> None:
    # The exporter merges parameters that hold equal values.
    torch.manual_seed(0)
    for parameter in plan.network.parameters():
        parameter.uniform_(-0.1, 0.1)
    write_plan(plan, folder, {"provenance": PROVENANCE}, _strip_weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, help="the folder that gets a subfolder a network")
    models = parser.parse_args().models
    for plan in (see_net_plan(is_wide=False), see_net_plan(is_wide=True), evlcd_plan()):
        export(plan, models / plan.manifest["id"])


if __name__ == "__main__":
    main()
