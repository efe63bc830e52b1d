import gzip
from pathlib import Path

import numpy as np
import pytest
import torch
from make_fixtures import FIXTURES, colour_case
from torch.utils.flop_counter import FlopCounterMode

from evlux_training.checkpoints import read_checkpoint, system_of
from evlux_training.data import events
from evlux_training.data.colour_events import colour_grid
from evlux_training.data.pairs import bright_pair
from evlux_training.data.sources import load_sources, load_test_sources
from evlux_training.data.synthesis import synthesise
from evlux_training.evaluation.exported import ExportedModel
from evlux_training.export import export
from evlux_training.graphs import sample_sources
from evlux_training.losses import saturation_loss
from evlux_training.systems.evlux import Evlux, Evlux02
from evlux_training.trainer import Run, train
from evlux_training.training_data import image_data

IMAGES = Path(__file__).parents[4] / "shared/data/images"


@pytest.mark.parametrize("system", ["evlux", "refm"])
def test_a_resumed_run_equals_an_unbroken_one(system, sources, tmp_path):
    run, data = Run(system, "compact", 3, 2, seed=1, batch=2, patch=32), image_data(sources)
    train(run, data, tmp_path / "unbroken.pt")
    train(run, data, tmp_path / "resumed.pt", stop_at=2)
    halfway = read_checkpoint(tmp_path / "resumed.pt")["network"]
    train(run._replace(workers=1), data, tmp_path / "resumed.pt")
    unbroken, resumed = (
        read_checkpoint(tmp_path / f"{n}.pt")["network"] for n in ("unbroken", "resumed")
    )
    assert all(torch.equal(unbroken[name], resumed[name]) for name in unbroken)
    assert not all(torch.equal(unbroken[name], halfway[name]) for name in unbroken)
    with pytest.raises(SystemExit, match=r"seed 1 whose phases end at steps \[\d"):
        train(run._replace(steps=90), data, tmp_path / "resumed.pt")


def test_a_checkpoint_of_release_02_exports_and_starts_a_run(sources, tmp_path):
    old = Evlux02().state_dict()
    # The first release's checkpoints name no system.
    torch.save({"network": old, "step": 5, "ends": [3, 5], "seconds": 1}, tmp_path / "old.pt")
    assert sum(weight.numel() for weight in old.values()) == 425_817
    export(tmp_path / "old.pt", tmp_path / "old")
    assert ExportedModel(tmp_path / "old").run(sources.photos[0], None, 0.4)["output"].std() > 0

    run, data = Run("evlux", "compact", 0, 400, batch=2, patch=32), image_data(sources)
    with pytest.raises(SystemExit, match="--start"):
        train(run, data, tmp_path / "old.pt")
    train(run._replace(start=str(tmp_path / "old.pt")), data, tmp_path / "new.pt", stop_at=1)
    new = system_of(read_checkpoint(tmp_path / "new.pt")).state_dict()
    assert torch.allclose(new["encoder.stem.weight"], old["encoder.stem.weight"], atol=1e-3)
    with pytest.raises(SystemExit, match="another system"):
        train(run._replace(system="refm", start=str(tmp_path / "old.pt")), data, tmp_path / "x.pt")


def test_a_checkpoint_of_release_03_opens_with_its_own_reach(sources, tmp_path):
    old = {name: w for name, w in Evlux().state_dict().items() if "district" not in name}
    torch.save({"network": old, "step": 5, "ends": [0, 5], "seconds": 1}, tmp_path / "old.pt")
    gating = system_of(read_checkpoint(tmp_path / "old.pt")).encoder.gating
    voxels, features = torch.randn(1, 64, 128, 128).round(), torch.randn(1, 32, 64, 64)
    # Release 0.3 saw two cells to each side, so nothing this far away reached the corner.
    changed = voxels.clone()
    changed[..., 40:] = 0
    first, second = (gating(each, features)[2][..., 0] for each in (voxels, changed))
    assert torch.equal(first, second)
    assert all(
        torch.equal(w, old[f"encoder.gating.{n}"])
        for n, w in gating.named_parameters()
        if "district" not in n
    )
    today = Evlux().encoder.gating
    assert not torch.equal(*(today(each, features)[2][..., 0] for each in (voxels, changed)))
    with pytest.raises(SystemExit, match=r"release 0\.3.*--start"):
        train(Run("evlux", "compact", 0, 5), image_data(sources), tmp_path / "old.pt")


def test_a_cast_of_another_hue_does_not_pass_for_saturation():
    def loss(output, target):
        pictures = (torch.tensor(c).view(1, 3, 1, 1).expand(1, 3, 8, 8) for c in (output, target))
        return saturation_loss(*pictures, torch.ones(1)).item()

    sky, pale, grey, green = (0.4, 0.4, 0.7), (0.45, 0.45, 0.6), (0.5, 0.5, 0.5), (0.4, 0.7, 0.4)
    assert 0 == loss(sky, sky) < loss(pale, sky) < loss(grey, sky) < loss(green, sky)
    assert loss(pale, grey) > 0.1


@pytest.mark.parametrize(("blown_rows", "red"), [(0, 130), (3, 142)])
def test_an_over_exposed_pair_makes_up_for_the_colour_that_is_blown_out(blown_rows, red):
    clean = np.full((128, 128, 3), (130, 100, 70), dtype=np.uint8)
    image = clean + 60
    image[np.arange(128) % 6 < blown_rows] = 255
    _, target = bright_pair([(image, clean)], np.random.default_rng(1), is_reworked=True)
    assert target[0, 0].tolist() == pytest.approx([red, 100, 200 - red], abs=1)


def test_colour_events_follow_an_edge_a_pixel_at_a_time():
    frames = [np.full((8, 8, 3), 10, dtype=np.uint8) for _ in range(2)]
    frames[0][:, :2, 1], frames[1][:, :6, 1] = 50, 50
    grid = colour_grid([None, None, *frames, None], threshold=2)
    # Green turns on in the third interval, in each column a quarter of it later.
    assert grid[4, :, 7].tolist() == [0, 0, 0.875, 0.625, 0.375, 0.125, 0, 0]
    assert grid[4, :, 8].tolist() == [0, 0, 0.125, 0.375, 0.625, 0.875, 0, 0]
    assert grid.sum() == 8 * 4


def test_the_grids_that_the_app_is_tested_against_are_the_trainers():
    frames, grids = colour_case()
    assert (FIXTURES / "colour-frames.rgb").read_bytes() == frames
    stored = gzip.decompress((FIXTURES / "colour-grids.f32.gz").read_bytes())
    assert np.allclose(*(np.frombuffer(each, np.float32) for each in (stored, grids)), atol=1e-6)


def test_a_padded_346_by_260_frame_costs_at_most_5_gflop():
    with FlopCounterMode(display=False) as counter:
        plan = Evlux().plan()
        plan.run(sample_sources(plan, 264, 352))
    assert 1e9 < counter.get_total_flops() <= 5e9


def test_a_passing_edge_fires_once_a_threshold():
    photo = np.full((8, 16, 3), 60, dtype=np.uint8)
    photo[:, 8:] = 200
    motion = events.Motion(np.tile(np.float32([4, 0]), (8, 16, 1)))
    sensor = events.Sensor(mismatch=0.0, noise_per_pixel=0.0)
    counts = events.simulate(photo, 0, 0, motion, sensor, np.random.default_rng(0)).sum(axis=-1)
    dark, bright = np.log((np.array([60, 200]) / 255) ** 1.6 + 0.002)
    assert counts[3].tolist() == [0] * 6 + [int((bright - dark) / 0.25)] * 4 + [0] * 6


def test_synthesised_events_are_binned_from_the_first_to_the_last():
    levels = [(10, 10), (15, 10), (13, 18)]
    frames = [np.array([pair], dtype=np.uint8)[..., None].repeat(3, axis=2) for pair in levels]
    fired = [
        {int(place): int(cells[place]) for place in cells.nonzero()[0]}
        for cells in synthesise(frames, threshold=2)[0]
    ]
    # At 1/4, 3/4 and 3/2, and at 9/8, 11/8, 13/8 and 15/8 of an interval. The last is in no bin.
    assert fired == [{0: 1, 19: 1, 49: -1}, {34: 1, 44: 1, 54: 1}]


def test_a_filmed_frame_lies_where_the_events_say():
    photo = np.full((40, 80, 3), 40, dtype=np.uint8)
    photo[:, 40:] = 220
    sensor = events.Sensor(bayer=False, mismatch=0.0, noise_per_pixel=0.0)
    rng = np.random.default_rng(0)
    for _ in range(20):
        frame_time, speed = rng.random(), rng.uniform(6, 12)
        flow = np.tile(np.float32([speed, 0]), (8, 40, 1))
        motion = events.Motion(flow, frame_time, start_x=rng.uniform(-0.5, 0.5), shutter=0.1)
        edge = np.argmax(events.film(photo, 16, 20, motion)[4, :, 0] > 130)
        grid = events.simulate(photo, 16, 20, motion, sensor, rng)[4]
        columns, bins = grid.nonzero()
        # The edge sweeps left at this speed, and passes the frame's edge at the frame's time.
        assert np.mean(columns + speed * ((bins + 0.5) / 64 - frame_time)) == pytest.approx(
            edge, abs=1.3
        )


@pytest.mark.skipif(not IMAGES.exists(), reason="needs the image sets in ../shared/data")
def test_no_image_is_in_two_splits():
    def fingerprints(split):
        pairs = split.dark_pairs + split.bright_pairs
        images = split.photos + [i for p in pairs for i in p] + [clip[0] for clip in split.clips]
        return {hash(image.tobytes()) for image in images}

    splits = [fingerprints(load_sources(IMAGES, name)) for name in ("training", "validation")]
    splits.append(fingerprints(load_test_sources(IMAGES)))
    assert all(splits)
    assert len(set.union(*splits)) == sum(map(len, splits))
