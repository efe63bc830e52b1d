import csv
import json
import re
from pathlib import Path

import numpy as np
import pytest
import torch
from torch.nn import functional

from evlux_training.published.evlcd import evlcd_plan
from evlux_training.published.export import export
from evlux_training.published.see_net import see_net_plan

MODELS = Path(__file__).parents[2]
DATA = Path(__file__).parents[4] / "shared/data"
needs_data = pytest.mark.usefixtures("shared_data")


def seeded_evlcd_weights():
    with (DATA / "evlcd/state-dict.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    for seed, row in enumerate(rows):
        key, shape = row["key"], [int(length) for length in row["shape"].split("x")]
        values = np.random.RandomState(seed).uniform(-1, 1, shape)
        if key.endswith("bias"):
            values = 0.1 * values
        elif len(shape) == 1 or key.endswith(("rescale", "temperature")):
            values = 1 + 0.2 * values
        else:
            values = values / np.sqrt(np.prod(shape[1:]))
        yield key, torch.from_numpy(values).float()


def largest_error(plan, weights, golden):
    weights = {key.removeprefix("module."): value for key, value in weights}
    missing, unexpected = plan.network.load_state_dict(weights, strict=False)
    assert not missing
    assert all(re.search(plan.manifest["checkpoint"]["unused"], key) for key in unexpected)
    sources = {
        name: functional.pad(torch.from_numpy(golden[key])[None], (0, 2, 0, 2), "reflect")
        for name, key in (("image", "image"), ("voxels", "voxel"))
    }
    sources["size"] = torch.tensor([26.0, 34.0]).view(1, 2, 1, 1)
    sources["brightness"] = torch.full((1, 1, 1, 1), float(golden["B"][1]))
    with torch.no_grad():
        return np.abs(plan.run(sources)[0, :, :26, :34].numpy() - golden["outputs"][1]).max()


@needs_data
def test_see_net_reproduces_its_golden_case():
    weights = torch.load(DATA / "see-net/checkpoint.pth.tar")["state_dict"].items()
    assert largest_error(see_net_plan(False), weights, np.load(DATA / "see-net/golden.npz")) < 2e-5


@needs_data
def test_evlcd_reproduces_its_golden_case():
    golden = np.load(DATA / "evlcd/golden.npz")
    assert largest_error(evlcd_plan(), seeded_evlcd_weights(), golden) < 5e-5


@pytest.mark.parametrize(("is_wide", "count"), [(False, 1_894_080), (True, 3_378_368)])
def test_see_net_has_the_published_number_of_parameters(is_wide, count):
    assert sum(p.numel() for p in see_net_plan(is_wide).network.parameters()) == count


@pytest.mark.parametrize(
    "make_plan", [lambda: see_net_plan(False), lambda: see_net_plan(True), evlcd_plan]
)
def test_the_committed_graphs_are_what_the_exporter_writes(make_plan, tmp_path):
    plan = make_plan()
    export(plan, tmp_path)

    def contents(folder):
        graphs = {path.name: path.read_bytes() for path in folder.glob("*.onnx")}
        return graphs, json.loads((folder / "model.json").read_text())

    assert contents(tmp_path) == contents(MODELS / plan.manifest["id"])
