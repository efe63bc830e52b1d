"""Writes a checkpoint as the three ONNX graphs that models/evlux/model.json names."""

import argparse
from pathlib import Path

import torch
from torch import Tensor, nn

from .checkpoints import load_network
from .networks.evlux import BINS, Evlux

# Under later opsets onnxruntime-web leaves more operators to the CPU.
OPSET = 17
FRAME_SIZED = {"image", "voxels", "features", "output"}


def _write(stage: nn.Module, inputs: dict[str, Tensor], output: str, path: Path) -> None:
    torch.onnx.export(
        stage,
        tuple(inputs.values()),
        path,
        input_names=list(inputs),
        output_names=[output],
        dynamic_axes={name: {2: "height", 3: "width"} for name in FRAME_SIZED & {*inputs, output}},
        opset_version=OPSET,
        dynamo=False,
    )


@torch.no_grad()
def export(network: Evlux, folder: Path) -> None:
    image, voxels = torch.rand(1, 3, 24, 32), torch.zeros(1, BINS, 24, 32)
    statistics = network.statistics(image)
    features = network.encoder(image, voxels, statistics)
    brightness = torch.full((1, 1, 1, 1), 0.4)
    _write(network.statistics, {"image": image}, "statistics", folder / "statistics.onnx")
    encode = {"image": image, "voxels": voxels, "statistics": statistics}
    _write(network.encoder, encode, "features", folder / "encode.onnx")
    decode = {"image": image, "features": features, "statistics": statistics}
    _write(network.decoder, decode | {"brightness": brightness}, "output", folder / "decode.onnx")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    export(load_network(arguments.checkpoint), arguments.folder)


if __name__ == "__main__":
    main()
