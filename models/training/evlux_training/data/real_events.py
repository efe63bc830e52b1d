"""Real recordings with frames. Three calibrate the simulator, and four are for scoring alone."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.io import loadmat

from .sources import Pixels, read_image

# The columns are t, x, y, p.
type Events = NDArray[np.float64]


class Shot(NamedTuple):
    """A frame, and the events that the app gives the default model with it."""

    frame: Pixels
    events: Events


type Recordings = dict[str, list[Shot]]


def _around(frames: list[Path], times: list[float], events: Events) -> list[Shot]:
    edges = [2 * times[0] - times[1], *times, 2 * times[-1] - times[-2]]
    return [
        Shot(read_image(frame), events[(events[:, 0] >= start) & (events[:, 0] < end)])
        for frame, start, end in zip(frames, edges, edges[2:], strict=False)
    ]


def _lab(folder: Path) -> list[Shot]:
    frames = sorted(folder.glob("*.png"))
    events = np.concatenate([np.load(path) for path in sorted(folder.glob("*.npy"))])
    return _around(frames, [float(frame.stem.split("_")[0]) for frame in frames], events)


def _slider(folder: Path) -> list[Shot]:
    listed = [line.split() for line in (folder / "images.txt").read_text().splitlines()]
    present = [(folder / name, float(time)) for time, name in listed if (folder / name).exists()]
    frames, times = map(list, zip(*present, strict=True))
    return _around(frames, times, np.loadtxt(folder / "events.txt"))


def _cups(folder: Path) -> list[Shot]:
    columns = [f"section_event_{name}" for name in ("timestamp", "x", "y", "polarity")]
    shots = []
    for frame in sorted(folder.glob("*.png")):
        variables = loadmat(folder / f"event{frame.stem}.mat")
        events = np.stack([variables[name].ravel() for name in columns], axis=1)
        shots.append(Shot(read_image(frame), events))
    return shots


def calibration_recordings(root: Path) -> Recordings:
    shake = root / "frames+txt/esl-camerashake"
    # That file counts rows, then columns, from 1.
    shaken = np.loadtxt(shake / "0002.txt")[:, [0, 2, 1, 3]] - [0, 1, 1, 0]
    return {
        "hdrev-dim": [
            Shot(read_image(frame), np.load(frame.with_suffix(".npy")).astype(np.float64))
            for frame in sorted(root.glob("frames+npy/hdrev-dim/*.png"))
        ],
        "esl-cups": _cups(root / "frames+mat/esl-cups"),
        "esl-camerashake": [Shot(read_image(shake / "0002.png"), shaken)],
    }


def held_out_recordings(root: Path) -> Recordings:
    return {
        "davis346_lab": _lab(root / "derived/see-layout/frame_event"),
        "hdrev-real": [
            Shot(read_image(frame), np.loadtxt(frame.with_suffix(".txt")))
            for frame in sorted(root.glob("frames+txt/hdrev-real/*.jpg"))
        ],
        "slider_depth": _slider(root / "rpg-text/slider_depth"),
        "ni-joint": [
            Shot(
                read_image(path.with_name(f"{path.stem.rstrip('12')}.png")),
                loadmat(path)["events"].astype(np.float64),
            )
            for path in sorted(root.glob("frames+mat/ni-joint/*.mat"))
        ],
    }
