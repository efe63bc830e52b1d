"""Recordings without a reference: a folder each, with frames/, events.npz and timestamps.txt."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .recordings import frames_in, part_of, read_events
from .sources import Pixels, Split, read_image
from .voxels import Events, Timing

_read_frame = lru_cache(128)(read_image)


class Recording(NamedTuple):
    name: str
    frames: list[Path]
    # Each frame's instant. They and the events count from the first.
    times: list[float]
    events: Events

    def between(self, start: float, end: float) -> Events:
        first, last = np.searchsorted(self.events[:, 0], [start, end])
        return self.events[first:last]

    def timing(self, index: int) -> Timing:
        """From the previous frame to the next, as in the app. A lone frame takes all events."""
        times = self.times
        if len(times) == 1:
            return Timing(self.events[0, 0], self.events[-1, 0] + 1, times[0])
        edges = [2 * times[0] - times[1], *times, 2 * times[-1] - times[-2]]
        return Timing(edges[index], edges[index + 2], times[index])

    def around(self, index: int, reach: int = 1) -> list[Pixels]:
        indices = np.arange(index - reach, index + reach + 1).clip(0, len(self.frames) - 1)
        return [_read_frame(self.frames[each]) for each in indices]


def _read(folder: Path, split: Split | None) -> Recording:
    frames = frames_in(folder / "frames")
    stamps = np.loadtxt(folder / "timestamps.txt", ndmin=2).mean(axis=1)
    if len(stamps) != len(frames) or not frames:
        raise SystemExit(f"{folder} has {len(frames)} frames, but {len(stamps)} times.")
    events = read_events([folder / "events.npz"])
    if not len(events) or events[:, 0].min() > stamps[-1] or events[:, 0].max() < stamps[0]:
        raise SystemExit(f"{folder} has no events at its frames' times. Both are in microseconds.")
    events = events[np.argsort(events[:, 0], kind="stable")] - [stamps[0], 0, 0, 0]
    part = part_of(len(frames), split)
    # Column by column in memory, so that a search of the times copies nothing.
    columns = np.asfortranarray(events)
    return Recording(folder.name, frames[part], (stamps - stamps[0])[part].tolist(), columns)


def load_recordings(root: Path, split: Split | None = None) -> list[Recording]:
    folders = sorted(
        folder for folder, _, files in root.walk(follow_symlinks=True) if "events.npz" in files
    )
    if not folders:
        raise SystemExit(f"{root} holds no folder with an events.npz; see docs/training.md.")
    return [each for each in (_read(folder, split) for folder in folders) if each.frames]
