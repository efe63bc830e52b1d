"""The shipped files agree with each other. The app's own tests score them."""

import numpy as np
import onnx
import pytest
import torch
from exported import ExportedModel

from evlux_training.checkpoints import read_checkpoint, system_of
from evlux_training.data.voxels import grid_spec
from evlux_training.export import MODELS
from evlux_training.systems.catalogue import SYSTEMS
from evlux_training.validation.scoring import chroma


def test_the_eight_systems_graphs_are_under_25_mb():
    graphs = [f for model in SYSTEMS if model != "evlux" for f in (MODELS / model).glob("*.onnx")]
    assert 0 < sum(graph.stat().st_size for graph in graphs) < 25e6


def test_no_graph_takes_the_tanh_of_a_convolution():
    """WebGPU would fuse the two, and Metal's own tanh is NaN above about 44."""
    for path in MODELS.glob("*/*.onnx"):
        nodes = onnx.load(path, load_external_data=False).graph.node
        convolved = {node.output[0] for node in nodes if node.op_type == "Conv"}
        assert not any(n.op_type == "Tanh" and n.input[0] in convolved for n in nodes), path


@pytest.mark.parametrize("name", SYSTEMS)
def test_the_weights_to_start_from_are_those_in_the_graphs(name, sources):
    model, plan = ExportedModel(MODELS / name), system_of(read_checkpoint(MODELS / name)).plan()
    image = sources.photos[0][:64, :64] // 4
    voxels = np.random.default_rng(0).integers(
        2, size=(64, 64, grid_spec(model.manifest["events"]).channels)
    )
    given = model.sources(image, voxels, 0.4)
    with torch.no_grad():
        expected = plan.run(given)[0].permute(1, 2, 0).numpy()
    assert np.abs(model.run(image, voxels, 0.4) - expected).max() < 1e-3


def test_chroma_is_cielabs():
    assert chroma(np.full((2, 2, 3), (255, 0, 0), np.uint8)) == pytest.approx(104.55, abs=0.01)
