import json

import numpy as np
import pytest
import torch
from exported import ExportedModel
from torch.nn import functional

from evlux_training.checkpoints import read_checkpoint, system_of
from evlux_training.data.voxels import grid_spec
from evlux_training.export import MODELS, export
from evlux_training.networks.event_guidance import adaptive_pool
from evlux_training.networks.state_space import scan
from evlux_training.systems.catalogue import SYSTEMS
from evlux_training.trainer import Run, train
from evlux_training.training_data import image_data

PUBLISHED_MILLIONS = {
    "see-net": 1.894,
    "event-scam": 10.24,
    "event-restormer": 54.21,
    "event-fuse": 1.16,
    "evlcd": 15.85,
    "refm": 3.06,
    # Each of its two networks.
    "see-splitnet": 2 * 3.38,
    "llve-seg": 3.51,
}


@pytest.mark.parametrize(("name", "millions"), PUBLISHED_MILLIONS.items())
def test_the_paper_size_is_within_15_percent_of_the_published_one(name, millions):
    with torch.device("meta"):
        count = sum(parameter.numel() for parameter in SYSTEMS[name]("paper").parameters())
    assert count == pytest.approx(millions * 1e6, rel=0.15)


def largest_export_error(system, model, height, width, brightness):
    rng = np.random.default_rng(height)
    image = rng.integers(0, 90, (height, width, 3), dtype=np.uint8)
    spec = grid_spec(model.manifest["events"])
    signs = [0, 0, 0, 1, 1 if spec.rule == "colour" else -1]
    voxels = rng.choice(signs, (height, width, spec.channels)) * spec.scale
    direction = "brightening" if brightness > 0.18 else "darkening"
    with torch.no_grad():
        expected = system.plan().run(model.sources(image, voxels, brightness), direction)
    output = model.run(image, voxels, brightness, direction)
    return np.abs(output - expected[0, :, :height, :width].permute(1, 2, 0).numpy()).max()


@pytest.mark.parametrize(
    ("name", "scale"),
    [(name, "compact") for name in SYSTEMS]
    + [pytest.param(name, "paper", marks=pytest.mark.slow) for name in PUBLISHED_MILLIONS],
)
def test_a_system_trains_all_its_weights_and_its_export_matches_pytorch(
    name, scale, sources, tmp_path
):
    run = Run(name, scale, steps=10, batch=2, patch=32 if scale == "compact" else 16)
    train(run, image_data(sources), tmp_path / "run.pt")
    saved = read_checkpoint(tmp_path / "run.pt")
    states = [state for part in saved["optimisers"] for state in part["state"].values()]
    system = system_of(saved)
    assert len(states) == len(list(system.parameters()))

    export(tmp_path / "run.pt", tmp_path / "model")
    model = ExportedModel(tmp_path / "model")
    shipped = json.loads((MODELS / name / "model.json").read_text())
    if scale == "compact":
        for key in ("events", "recipe", "sizeMultiple"):
            assert model.manifest[key] == shipped[key]
    for height, width, brightness in ((37, 53, 0.5), (131, 21, 0.1)):
        assert largest_export_error(system, model, height, width, brightness) < 1e-4


@pytest.mark.parametrize("name", PUBLISHED_MILLIONS)
def test_the_paper_size_runs(name):
    plan = SYSTEMS[name]("paper").plan()
    sources = {
        "image": torch.rand(1, 3, 16, 16),
        "voxels": torch.rand(1, plan.manifest["events"]["bins"], 16, 16),
        "size": torch.full((1, 2, 1, 1), 16.0),
        "brightness": torch.full((1, 1, 1, 1), 0.4),
    }
    with torch.no_grad():
        output = plan.run(sources)
    assert output.shape == (1, 3, 16, 16)
    assert output.isfinite().all()


@pytest.mark.parametrize("length", [1, 2, 7, 32, 45])
def test_the_scan_equals_the_recurrence(length):
    torch.manual_seed(length)
    decay, drive = torch.rand(2, length, 3, 1), torch.randn(2, length, 3, 1)
    state, states = torch.zeros(2, 3, 1), []
    for time in range(length):
        state = decay[:, time] * state + drive[:, time]
        states.append(state)
    assert torch.allclose(scan(decay, drive, 64), torch.stack(states, dim=1), atol=1e-5)


@pytest.mark.parametrize("shape", [(5, 9), (32, 32), (65, 87), (100, 33)])
def test_pooling_by_matrices_equals_adaptive_pooling(shape):
    x = torch.rand(2, 3, *shape)
    assert torch.allclose(adaptive_pool(x), functional.adaptive_avg_pool2d(x, 32), atol=1e-5)
