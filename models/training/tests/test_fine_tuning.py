import re
import sys

import numpy as np
import pytest
import torch
from PIL import Image

from evlux_training import train
from evlux_training.checkpoints import read_checkpoint
from evlux_training.data.events import Sensor, simulate
from evlux_training.data.motion import Motion, View
from evlux_training.data.real_events import load_recordings
from evlux_training.data.recordings import read_events
from evlux_training.export import MODELS

EPOCH, INTERVAL, FRAMES = 1_700_000_000_000_000, 40_000, 10


def write_recording(folder, photo):
    (folder / "frames").mkdir(parents=True)
    for index in range(FRAMES):
        Image.fromarray(photo[:48, index : index + 48]).save(folder / f"frames/{index}.png")
    view = View(photo, 0, 0, Motion(np.tile(np.float32([FRAMES, 0]), (48, 48, 1)), 0.0))
    t, x, y, p = simulate(view, Sensor(), np.random.default_rng(0)).T
    np.savez(folder / "events.npz", t=EPOCH + (t * FRAMES * INTERVAL).astype(int), x=x, y=y, p=p)
    np.savetxt(folder / "timestamps.txt", EPOCH + INTERVAL * np.arange(FRAMES), "%d")


def test_one_command_tunes_the_shipped_weights(sources, tmp_path, monkeypatch, capsys):
    write_recording(tmp_path / "mine/walk", sources.photos[0])
    options = "--data recordings --steps 3 --learning-rate 1e-5 --batch 2 --patch 32 --device cpu"
    paths = [tmp_path / "mine", tmp_path / "tuned.pt", "--start", MODELS / "evlux"]
    monkeypatch.setattr(sys, "argv", ["train", *map(str, paths), *options.split()])
    train.main()
    tuned, shipped = read_checkpoint(tmp_path / "tuned.pt"), read_checkpoint(MODELS / "evlux")
    assert tuned["step"] == 3
    changes = [(w - shipped["network"][n]).abs().max() for n, w in tuned["network"].items()]
    assert 0 < torch.stack(changes).max() < 1e-4
    assert len(re.findall(r"validation 0\.\d+", capsys.readouterr().out)) == 2


def test_the_last_frames_are_kept_for_validation(sources, tmp_path):
    write_recording(tmp_path / "walk", sources.photos[0])
    parts = [load_recordings(tmp_path, split)[0] for split in ("training", "validation")]
    assert [[int(f.stem) for f in part.frames] for part in parts] == [list(range(8)), [8, 9]]
    assert parts[1].times == [8 * INTERVAL, 9 * INTERVAL]


def test_times_on_another_clock_are_refused(sources, tmp_path):
    write_recording(tmp_path / "walk", sources.photos[0])
    np.savetxt(tmp_path / "walk/timestamps.txt", 0.04 * np.arange(FRAMES))
    with pytest.raises(SystemExit, match="microseconds"):
        load_recordings(tmp_path)


def test_an_npz_may_name_its_table_or_its_columns(tmp_path):
    table = np.array([[5.0, 1, 2, 1], [9, 3, 4, 0]])
    np.savez(tmp_path / "table.npz", events=table)
    np.savez(tmp_path / "columns.npz", X=table[:, 1], Y=table[:, 2], ts=table[:, 0], p=table[:, 3])
    np.savez(tmp_path / "two.npz", left=table, right=table)
    for name in ("table", "columns"):
        assert np.array_equal(read_events([tmp_path / f"{name}.npz"]), table)
    with pytest.raises(ValueError, match="left"):
        read_events([tmp_path / "two.npz"])
