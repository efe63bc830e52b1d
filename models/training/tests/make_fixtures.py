"""Remakes the files in e2e/fixtures that have to come from PyTorch or the trainer.

Run it as `PYTHONPATH=. python tests/make_fixtures.py`.
"""

import argparse
import collections
import contextlib
import datetime
import gzip
import runpy
from pathlib import Path

import numpy as np
import torch

from evlux_training.data.colour_events import colour_grid, five_around

EXAMPLE = Path(__file__).parents[1] / "examples/own_model.py"
FIXTURES = Path(__file__).parents[3] / "e2e/fixtures"


def run_example(folder):
    """Gives its output for pattern.rgb, cut to an even size, with one event and a B of 0.3."""
    with contextlib.chdir(folder):
        model = runpy.run_path(str(EXAMPLE))["model"]
    pattern = np.fromfile(FIXTURES / "pattern.rgb", dtype=np.uint8).reshape(13, 21, 3)[:12, :20]
    image = torch.from_numpy(pattern / 255).float().permute(2, 0, 1)[None]
    voxels = torch.zeros(1, 5, 12, 20)
    voxels[0, 0, 4, 7] = 1
    with torch.no_grad():
        return model(image, voxels, torch.tensor([0.3])).numpy()


def export_with_dynamo(folder):
    """Needs onnxscript. Stack traces are stripped, since they hold local paths."""
    with contextlib.chdir(folder):
        model = runpy.run_path(str(EXAMPLE))["model"]
    inputs = (torch.rand(1, 3, 64, 96), torch.zeros(1, 5, 64, 96), torch.tensor([0.4]))
    any_size = {2: torch.export.Dim.DYNAMIC, 3: torch.export.Dim.DYNAMIC}
    program = torch.onnx.export(model, inputs, dynamic_shapes=(any_size, any_size, None))
    for node in program.model.graph:
        node.metadata_props.clear()
    program.save(folder / "dynamo.onnx", external_data=True)


def save_awkward_checkpoint(path, protocol):
    counting = torch.arange(24.0)
    weights = collections.OrderedDict(
        plain=counting.view(2, 3, 4),
        view=counting[5:9],
        transposed=counting.view(4, 6).t(),
        half=torch.tensor([1.5, -0.25, 2**-20]).half(),
        bfloat=torch.tensor([3.0, -0.5]).bfloat16(),
        parameter=torch.nn.Parameter(torch.tensor([7.0]).double()),
    )
    optimizer = torch.optim.Adam([weights["parameter"]])
    weights["parameter"].sum().backward()
    optimizer.step()
    weights["parameter"].data.fill_(7)
    extras = {
        "best_psnr": np.float64(23.4),
        "history": np.arange(3),
        "config": argparse.Namespace(lr=1e-4, root=Path("data"), tags={"a"}, seed=2**70),
        "saved": datetime.date(2026, 1, 5),
        "optimizer": optimizer.state_dict(),
    }
    torch.save(extras | {"model": weights}, path, pickle_protocol=protocol)


def colour_case():
    """Five dark frames of 29 x 21 in motion, and the grids of the first and the third."""
    rng = np.random.default_rng(0)
    scene = rng.integers(0, 45, (16, 16, 3)).repeat(3, 0).repeat(3, 1)
    corners = [(9, 2), (8, 5), (8, 5), (11, 3), (6, 9)]
    frames = [scene[y : y + 21, x : x + 29] + rng.integers(0, 3, (21, 29, 3)) for y, x in corners]
    frames = [frame.astype(np.uint8) for frame in frames]
    grids = [colour_grid(five_around(frames, index), 2).transpose(2, 0, 1) for index in (0, 2)]
    return np.stack(frames).tobytes(), np.stack(grids).tobytes()


def write_colour_case():
    frames, grids = colour_case()
    (FIXTURES / "colour-frames.rgb").write_bytes(frames)
    (FIXTURES / "colour-grids.f32.gz").write_bytes(gzip.compress(grids, mtime=0))


if __name__ == "__main__":
    write_colour_case()
    np.save(FIXTURES / "numpy-grid.npy", np.arange(24, dtype=np.float32).reshape(2, 3, 4) / 4)
    np.save(
        FIXTURES / "numpy-events.npy",
        np.array([[1721524695620007, 345, 259, 1], [1721524695620009, 0, 7, 0]]),
    )
    run_example(FIXTURES).tofile(FIXTURES / "my-net-output.f32")
    export_with_dynamo(FIXTURES)
    for protocol in (2, 5):
        save_awkward_checkpoint(FIXTURES / f"awkward-{protocol}.pth", protocol)
