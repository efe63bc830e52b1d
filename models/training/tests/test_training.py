from pathlib import Path

import numpy as np
import onnxruntime
import pytest
import torch
from torch.utils.flop_counter import FlopCounterMode

from evlux_training.checkpoints import load_network
from evlux_training.data import events
from evlux_training.data.sources import Sources, load_sources, load_test_sources
from evlux_training.export import export
from evlux_training.networks.evlux import BINS, Evlux
from evlux_training.train import phases_of, train

IMAGES = Path(__file__).parents[4] / "shared/data/images"


@pytest.fixture(scope="module")
def sources():
    rng = np.random.default_rng(0)
    photo = rng.integers(40, 200, (20, 20, 3), dtype=np.uint8).repeat(8, 0).repeat(8, 1)
    return Sources([(photo // 8, photo)], [(photo + 55, photo)], [photo])


def restore(network, image, voxels, brightness):
    with torch.no_grad():
        return network(
            image, voxels, network.statistics(image), torch.full((1, 1, 1, 1), brightness)
        )


def test_a_resumed_run_equals_an_unbroken_one(sources, tmp_path):
    train(sources, tmp_path / "unbroken.pt", phases_of(3, 2), seed=1, stop_at=5)
    train(sources, tmp_path / "resumed.pt", phases_of(3, 2), seed=1, stop_at=2)
    halfway = load_network(tmp_path / "resumed.pt").state_dict()
    train(sources, tmp_path / "resumed.pt", phases_of(3, 2), seed=1, stop_at=5)
    unbroken = load_network(tmp_path / "unbroken.pt").state_dict()
    resumed = load_network(tmp_path / "resumed.pt").state_dict()
    assert all(torch.equal(unbroken[name], resumed[name]) for name in unbroken)
    assert not any(torch.equal(unbroken[name], halfway[name]) for name in unbroken)
    with pytest.raises(SystemExit, match=r"seed 1 whose phases end at steps \[3, 5\]"):
        train(sources, tmp_path / "resumed.pt", phases_of(9, 2), seed=1, stop_at=9)


def test_the_exported_graphs_match_pytorch_at_another_size(tmp_path):
    torch.manual_seed(0)
    network = Evlux().eval()
    export(network, tmp_path)
    image, voxels = 0.1 * torch.rand(1, 3, 56, 40), torch.randint(-1, 2, (1, BINS, 56, 40)).float()
    values = {"image": image.numpy(), "voxels": voxels.numpy()}
    values["brightness"] = np.full((1, 1, 1, 1), 0.55, dtype=np.float32)
    for stage in ("statistics", "encode", "decode"):
        session = onnxruntime.InferenceSession(tmp_path / f"{stage}.onnx")
        feeds = {port.name: values[port.name] for port in session.get_inputs()}
        values[session.get_outputs()[0].name] = session.run(None, feeds)[0]
    assert np.abs(values["output"] - restore(network, image, voxels, 0.55).numpy()).max() < 1e-4


def test_a_padded_346_by_260_frame_costs_at_most_5_gflop():
    with FlopCounterMode(display=False) as counter:
        restore(Evlux(), torch.rand(1, 3, 264, 352), torch.zeros(1, BINS, 264, 352), 0.4)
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
    grid = events.synthesise(frames, threshold=2)[0, 0]
    assert {int(place): grid[place] for place in grid.nonzero()[0]} == {8: 1, 24: 1, 48: -1}


@pytest.mark.skipif(not IMAGES.exists(), reason="needs the image sets in ../shared/data")
def test_no_image_is_in_two_splits():
    def fingerprints(split):
        pairs = split.dark_pairs + split.bright_pairs
        return {hash(image.tobytes()) for image in split.photos + [i for p in pairs for i in p]}

    splits = [fingerprints(load_sources(IMAGES, name)) for name in ("training", "validation")]
    splits.append(fingerprints(load_test_sources(IMAGES)))
    assert all(splits)
    assert len(set.union(*splits)) == sum(map(len, splits))
