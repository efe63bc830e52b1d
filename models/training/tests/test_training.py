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
from evlux_training.data.sources import load_sources, load_test_sources
from evlux_training.data.synthesis import synthesise
from evlux_training.graphs import sample_sources
from evlux_training.systems.evlux import Evlux
from evlux_training.trainer import Run, train
from evlux_training.training_data import image_data

IMAGES = Path(__file__).parents[4] / "shared/data/images"


@pytest.mark.parametrize("system", ["evlux", "refm"])
def test_a_resumed_run_equals_an_unbroken_one(system, sources, tmp_path):
    run, data = Run(system, "compact", 3, 2, seed=1, batch=2, patch=32), image_data(sources)
    train(run, data, tmp_path / "unbroken.pt")
    train(run, data, tmp_path / "resumed.pt", stop_at=2)
    halfway = read_checkpoint(tmp_path / "resumed.pt")["network"]
    train(run, data, tmp_path / "resumed.pt")
    unbroken, resumed = (
        read_checkpoint(tmp_path / f"{n}.pt")["network"] for n in ("unbroken", "resumed")
    )
    assert all(torch.equal(unbroken[name], resumed[name]) for name in unbroken)
    assert not all(torch.equal(unbroken[name], halfway[name]) for name in unbroken)
    with pytest.raises(SystemExit, match=r"seed 1 whose phases end at steps \[\d"):
        train(run._replace(steps=90), data, tmp_path / "resumed.pt")


def test_a_checkpoint_that_names_no_system_is_the_default_models(tmp_path):
    torch.save({"network": Evlux().state_dict(), "step": 5, "ends": [3, 5]}, tmp_path / "run.pt")
    assert isinstance(system_of(read_checkpoint(tmp_path / "run.pt")), Evlux)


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


def test_synthesised_events_are_spread_over_their_interval():
    frames = [np.full((1, 1, 3), level, dtype=np.uint8) for level in (10, 15, 13)]
    grid = synthesise(frames, threshold=2)[0, 0]
    assert {int(place): grid[place] for place in grid.nonzero()[0]} == {8: 1, 24: 1, 48: -1}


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
