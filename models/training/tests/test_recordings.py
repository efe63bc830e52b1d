import json
import os
import subprocess
import sys

import numpy as np
import pytest
import torch
from exported import ExportedModel
from PIL import Image

from evlux_training.checkpoints import read_checkpoint
from evlux_training.curricula import Phase
from evlux_training.data.recordings import read_window, see_600k
from evlux_training.data.voxels import GridSpec, Timing, grid_of
from evlux_training.export import export
from evlux_training.trainer import Run, train
from evlux_training.training_data import load_data

EPOCH, INTERVAL, SIDE = 1_700_000_000_000_000, 40_000, 16
SIGNS = GridSpec("sign", 64, "around")


def write_frame(path, index, gain):
    path.parent.mkdir(parents=True, exist_ok=True)
    scene = np.random.default_rng(0).integers(40, 160, (SIDE, SIDE, 3))
    Image.fromarray((np.roll(scene, index, axis=1) * gain).astype(np.uint8)).save(path)


def events_of(index, start):
    """Interval i fires column i, from the top down."""
    return np.array([[start + 2000 * y, index, y, 1] for y in range(SIDE)])


def write_see(root):
    lights = {
        "dark": ("low-light", 0.1),
        "glare": ("high-light", 1.5),
        "clean": ("normal-light", 1),
    }
    spans = {}
    for number, (name, (_, gain)) in enumerate(lights.items()):
        times = EPOCH + number * 10**7 + INTERVAL * np.arange(5)
        folder = root / "group" / name / "frame_event"
        for index, time in enumerate(times):
            write_frame(folder / f"{time}_0_0_{time}_{time + 5000}.png", index, gain)
            write_frame(folder / f"{time}_{time + INTERVAL}_vis.png", 9, 1)
            np.save(folder / f"{time}_{time + INTERVAL}.npy", events_of(index, time))
        first = times[2 if name == "clean" else 1]
        spans[name] = {"start_timestamp": int(first), "end_timestamp": int(times[4])}
    states = {name: {"exposure_state": state} for name, (state, _) in lights.items()}
    (root / "group/registrate_result.json").write_text(json.dumps(spans))
    (root / "group/exposure_state.json").write_text(json.dumps(states))


def draw(kind, root, spec=SIGNS, direction=None):
    return load_data(kind, root)(Phase(1, 0, None, None, direction, True), spec, 0).draw(
        0, 12, SIDE
    )


def fired_columns(patches):
    return {tuple(np.flatnonzero(patch.voxels.any(axis=(0, 2)))) for patch in patches}


def test_see_600k_pairs_by_position_within_the_registered_spans(tmp_path):
    write_see(tmp_path)
    dark, glare = see_600k(tmp_path)
    assert (dark.direction, glare.direction) == ("brightening", "darkening")
    assert [int(path.stem[:16]) - EPOCH for path in dark.inputs] == [40_000, 80_000, 120_000]
    assert [int(path.stem[:16]) % 10**7 for path in dark.references] == [80_000, 120_000, 160_000]
    patches = draw("see-600k", tmp_path, direction="darkening")
    assert all(patch.description.mean > patch.description.brightness for patch in patches)
    assert fired_columns(patches) == {(0, 1), (1, 2), (2, 3)}
    assert {patch.exposure for patch in patches} == {5000}
    assert read_window(dark, 0)[1].instant == EPOCH + INTERVAL + 2500


def test_a_damaged_file_is_skipped_but_missing_events_are_refused(tmp_path):
    write_see(tmp_path / "data")
    (tmp_path / "links").mkdir()
    (tmp_path / "links/group").symlink_to(tmp_path / "data/group")
    dark, _ = see_600k(tmp_path / "links")
    dark.inputs[0].write_bytes(b"cut short")
    with pytest.warns(UserWarning, match="is skipped"):
        assert len(draw("see-600k", tmp_path / "links", direction="brightening")) == 12
    for events in dark.inputs[0].parent.glob("*.npy"):
        events.unlink()
    with pytest.raises(SystemExit, match="no event files"):
        draw("see-600k", tmp_path / "links")


def test_sde_takes_a_frames_file_and_the_one_before(tmp_path):
    for index in (0, 1, 10):
        write_frame(tmp_path / f"scene/low/{index}.png", index, 0.1)
        write_frame(tmp_path / f"scene/normal/{index}.png", index, 1)
        np.savez(tmp_path / f"scene/low/{index}.npz", events_of(index, index * INTERVAL))
    np.savez(tmp_path / "scene/low/lowlight_event.npz", events_of(15, 0))
    assert fired_columns(draw("sde", tmp_path)) == {(0,), (0, 1), (1, 10)}
    with pytest.raises(SystemExit, match="no darkening pairs"):
        draw("sde", tmp_path, direction="darkening")


def test_paired_videos_get_synthetic_events(tmp_path):
    for index in range(5):
        write_frame(tmp_path / f"Input/pair1/{index}.png", index, 0.2)
        write_frame(tmp_path / f"GT/pair1/{index}.png", index, 1)
    assert all(patch.voxels.any() for patch in draw("videos", tmp_path))
    for patch in draw("videos", tmp_path, GridSpec("colour", 30, "five")):
        assert patch.voxels.shape == patch.target_voxels.shape == (SIDE, SIDE, 30)
        assert patch.voxels.any()
        assert not np.array_equal(patch.voxels, patch.target_voxels)
    (tmp_path / "GT/pair1/4.png").unlink()
    with pytest.raises(SystemExit, match=r"has 5 frames, but .* has 4"):
        draw("videos", tmp_path)


def test_the_voxel_rule_is_see_nets():
    events = np.array([[0, 0, 0, 1], [9, 0, 0, 1], [10, 0, 0, 0], [639, 1, 0, 0], [640, 1, 0, 1]])
    grid = grid_of(events + np.array([EPOCH, 0, 0, 0.0]), Timing(), SIGNS, (1, 2))
    assert {place: grid[place] for place in zip(*grid.nonzero(), strict=True)} == {
        (0, 0, 0): 1,
        (0, 0, 1): -1,
        (0, 1, 63): -1,
    }


def test_two_processes_train_a_paper_size_that_exports_as_a_users_model(tmp_path):
    write_see(tmp_path)
    options = "--system refm --size paper --data see-600k --steps 3 --batch 1 --patch 16"
    launch = "-m torch.distributed.run --standalone --local-addr 127.0.0.1 --nproc-per-node 2"
    command = [sys.executable, *launch.split(), "-m", "evlux_training.train", tmp_path]
    environment = os.environ | {
        "OMP_NUM_THREADS": "1",
        "CUDA_VISIBLE_DEVICES": "",
        "GLOO_SOCKET_IFNAME": "lo",
    }
    subprocess.run([*command, tmp_path / "two.pt", *options.split()], check=True, env=environment)
    alone = Run("refm", "paper", 3, data="see-600k", batch=1, patch=16)
    train(alone, load_data("see-600k", tmp_path), tmp_path / "one.pt")

    two, one = (read_checkpoint(tmp_path / name) for name in ("two.pt", "one.pt"))
    assert two["step"] == 3
    # The first process draws what a lone one does, so only the second's gradients set them apart.
    assert not torch.equal(
        two["network"]["event_detail.weight"], one["network"]["event_detail.weight"]
    )
    export(tmp_path / "two.pt", tmp_path / "model")
    model = ExportedModel(tmp_path / "model")
    assert model.manifest["id"] == "model"
    assert "trained by you for 3 steps on SEE-600K" in model.manifest["provenance"]["description"]
    assert np.isfinite(model.run(np.full((9, 13, 3), 20, np.uint8), None, 0.4)).all()
