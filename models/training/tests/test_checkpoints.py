import numpy as np
import pytest
import torch
from exported import ExportedModel
from release_checkpoints import FOLDER, write_old_checkpoint

from evlux_training.checkpoints import VERSION, adopt_weights, read_checkpoint
from evlux_training.export import export
from evlux_training.networks.event_mixer import BINS, PATTERNS
from evlux_training.systems.evlux import Evlux
from evlux_training.trainer import Run, train
from evlux_training.training_data import image_data


@pytest.mark.parametrize("system", ["evlux", "refm"])
def test_a_resumed_run_equals_an_unbroken_one(system, sources, tmp_path):
    run, data = Run(system, "compact", 10, seed=1, batch=2, patch=32), image_data(sources)
    train(run, data, tmp_path / "unbroken.pt")
    train(run, data, tmp_path / "resumed.pt", stop_at=3)
    halfway = read_checkpoint(tmp_path / "resumed.pt")["network"]
    train(run._replace(workers=1), data, tmp_path / "resumed.pt")
    unbroken, resumed = (
        read_checkpoint(tmp_path / f"{n}.pt")["network"] for n in ("unbroken", "resumed")
    )
    assert all(torch.equal(unbroken[name], resumed[name]) for name in unbroken)
    assert not all(torch.equal(unbroken[name], halfway[name]) for name in unbroken)
    with pytest.raises(SystemExit, match=r"seed 1 whose phases end at steps \[\d"):
        train(run._replace(steps=90), data, tmp_path / "resumed.pt")


def test_a_paper_size_of_release_041_exports_as_it_did_and_resumes(sources, tmp_path):
    old = write_old_checkpoint("refm", tmp_path / "old.pt")
    export(tmp_path / "old.pt", tmp_path / "model")
    model = ExportedModel(tmp_path / "model")
    output = model.run(sources.photos[0][:64:8, :96:8] // 4, None, 0.4)
    assert np.allclose(output, np.load(FOLDER / "refm-output.npy"), atol=1e-4)
    assert model.manifest["recipe"] == {"match": "none"}

    train(Run("refm", "paper", 4, batch=2, patch=16), image_data(sources), tmp_path / "old.pt")
    new = read_checkpoint(tmp_path / "old.pt")
    assert (old["step"], new["step"], new["ends"]) == (3, 5, old["ends"])
    assert new["version"] == VERSION
    name = "event_detail.weight"
    assert 0 < (new["network"][name] - old["network"][name]).abs().max() < 0.01


@pytest.mark.parametrize(
    ("system", "weight"),
    [("evlux", "encoder.eighth.first.weight"), ("event-scam", "merges.0.weight")],
)
def test_a_compact_size_of_release_041_starts_a_run(system, weight, sources, tmp_path):
    path = tmp_path / "old.pt"
    old = write_old_checkpoint(system, path)["network"]
    run, data = Run(system, "compact", 400, batch=2, patch=32), image_data(sources)
    for refused in (lambda: train(run, data, path), lambda: export(path, tmp_path / "model")):
        with pytest.raises(SystemExit, match="--start"):
            refused()
    train(run._replace(start=str(path)), data, tmp_path / "new.pt", stop_at=1)
    new = read_checkpoint(tmp_path / "new.pt")["network"]
    assert torch.allclose(new[weight], old[weight], atol=1e-3)
    with pytest.raises(SystemExit, match="another system"):
        train(run._replace(system="refm", start=str(path)), data, tmp_path / "other.pt")


def test_the_old_default_model_reads_the_same_events_after_its_migration(tmp_path):
    old = write_old_checkpoint("evlux", tmp_path / "old.pt")["network"]
    system = Evlux()
    adopt_weights(system, tmp_path / "old.pt")
    # One event in each of the four old bins that make up the last but two of today's.
    grid = torch.zeros(1, 28, 1, 1)
    grid[:, BINS - 3 : BINS] = 4
    before = torch.tanh(old["encoder.mix_bins.weight"][:, 52:56].sum(dim=1) / 2)
    assert torch.allclose(system.encoder.mixer(grid)[1][0, :PATTERNS], before, atol=1e-6)


def test_a_later_version_is_refused(tmp_path):
    torch.save({"version": VERSION + 1}, tmp_path / "later.pt")
    with pytest.raises(SystemExit, match="later release"):
        read_checkpoint(tmp_path / "later.pt")
