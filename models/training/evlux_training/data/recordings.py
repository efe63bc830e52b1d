"""Data sets of paired recordings: SEE-600K, SDE, and folders of dark and well-lit video frames."""

import json
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured
from numpy.typing import NDArray

from .sources import Split
from .voxels import NO_EVENTS, Events, Timing

IMAGE_SUFFIXES = {".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff"}
INPUT_NAMES = ("low", "input", "lq")
REFERENCE_NAMES = ("normal", "high", "gt")
# The last frames of a recording are for validation. A shorter one is all for training.
VALIDATION_SHARE, FEWEST_TO_SPLIT = 0.1, 8
COLUMN_NAMES = (("t", "ts", "time", "timestamp"), ("x",), ("y",), ("p", "pol", "polarity"))
# It ends in the start and the end of the frame's exposure.
SEE_FRAME_NAME = re.compile(r"\d+_\d+_\d+_(\d+)_(\d+)")


class Pairing(NamedTuple):
    """A recording's frames, each with its reference and the event files of its window."""

    inputs: list[Path]
    references: list[Path]
    # None where no camera recorded events.
    events: list[list[Path]] | None
    # None where only the frames can tell.
    direction: str | None = None


def part_of(frames: int, split: Split | None) -> slice:
    cut = frames - (max(round(VALIDATION_SHARE * frames), 2) if frames >= FEWEST_TO_SPLIT else 0)
    return {"training": slice(cut), "validation": slice(cut, None), None: slice(None)}[split]


def split_pairings(pairings: Iterable[Pairing], split: Split | None) -> list[Pairing]:
    parts = []
    for inputs, references, events, direction in pairings:
        part = part_of(len(inputs), split)
        parts.append(Pairing(inputs[part], references[part], events and events[part], direction))
    return [part for part in parts if part.inputs]


def _natural(path: Path) -> list[str]:
    return [part.zfill(24) if part.isdigit() else part for part in re.split(r"(\d+)", path.name)]


def _files(folder: Path, suffixes: set[str]) -> list[Path]:
    wanted = (path for path in folder.iterdir() if path.suffix.lower() in suffixes)
    return sorted((path for path in wanted if not path.name.startswith(".")), key=_natural)


def frames_in(folder: Path) -> list[Path]:
    return [path for path in _files(folder, IMAGE_SUFFIXES) if not path.stem.endswith("_vis")]


def _time(path: Path) -> int:
    return int(path.stem.split("_")[0])


def _see_group(group: Path) -> Iterator[Pairing]:
    """As SEE's loader does, this pairs by position within the registered spans."""
    spans = json.loads((group / "registrate_result.json").read_text())
    states = {
        name: state if isinstance(state, str) else state["exposure_state"]
        for name, state in json.loads((group / "exposure_state.json").read_text()).items()
        if name in spans and (group / name).is_dir()
    }

    def registered(name: str) -> list[Path]:
        start, end = (float(spans[name][f"{edge}_timestamp"]) for edge in ("start", "end"))
        return [f for f in frames_in(group / name / "frame_event") if start <= _time(f) <= end]

    for name, state in states.items():
        inputs = registered(name)
        by_start = {_time(f): f for f in _files(group / name / "frame_event", {".npy"})}
        times = [_time(frame) for frame in frames_in(group / name / "frame_event")]
        earlier = dict(zip(times[1:], times, strict=False))
        windows = [
            [by_start[t] for t in (earlier.get(_time(frame)), _time(frame)) if t in by_start]
            for frame in inputs
        ]
        if inputs and not any(windows):
            raise SystemExit(
                f"{group / name} has frames, but no event files that start at their times."
            )
        direction = {"low-light": "brightening", "high-light": "darkening"}.get(state)
        for other in (
            other for other in states if other != name and states[other] == "normal-light"
        ):
            references = registered(other)
            count = min(len(inputs), len(references))
            yield Pairing(inputs[:count], references[:count], windows[:count], direction)


def see_600k(root: Path) -> Iterator[Pairing]:
    for folder, _, files in sorted(root.walk(follow_symlinks=True)):
        if "registrate_result.json" in files:
            yield from _see_group(folder)


def _paired_folders(root: Path) -> Iterator[tuple[Path, list[Path], list[Path]]]:
    """Finds both `scene/low` beside `scene/normal`, and `input/scene` beside `GT/scene`."""
    for parent, names, _ in sorted(root.walk(follow_symlinks=True)):
        folders = {name.lower(): parent / name for name in names}
        dark = next((folders[name] for name in INPUT_NAMES if name in folders), None)
        lit = next((folders[name] for name in REFERENCE_NAMES if name in folders), None)
        if not dark or not lit:
            continue
        for folder in (dark, *sorted(path for path in dark.iterdir() if path.is_dir())):
            inputs, twin = frames_in(folder), lit / folder.relative_to(dark)
            references = frames_in(twin) if twin.is_dir() else []
            if len(inputs) != len(references):
                raise SystemExit(
                    f"{folder} has {len(inputs)} frames, but {twin} has {len(references)}."
                )
            if inputs:
                yield folder, inputs, references


def sde(root: Path) -> Iterator[Pairing]:
    for folder, inputs, references in _paired_folders(root):
        # The one with "event" in its name is the whole stream again.
        files = [path for path in _files(folder, {".npz"}) if "event" not in path.stem.lower()]
        if len(files) not in (len(inputs), len(inputs) - 1):
            raise SystemExit(f"{folder} has {len(inputs)} frames, but {len(files)} event files.")
        windows = [files[max(index - 1, 0) : index + 1] for index in range(len(inputs))]
        yield Pairing(inputs, references, windows, "brightening")


def videos(root: Path) -> Iterator[Pairing]:
    return (Pairing(inputs, references, None) for _, inputs, references in _paired_folders(root))


FINDERS: dict[str, Callable[[Path], Iterator[Pairing]]] = {
    "see-600k": see_600k,
    "sde": sde,
    "videos": videos,
}


def _columns(names: Iterable[str]) -> list[str] | None:
    """Which of `names` are t, x, y and p."""
    found = [[name for name in names if name.lower() in known] for known in COLUMN_NAMES]
    return [each[0] for each in found] if all(len(each) == 1 for each in found) else None


def _read_table(path: Path) -> NDArray[np.float64]:
    if path.suffix.lower() != ".npz":
        table = np.load(path)
    else:
        with np.load(path) as arrays:
            if columns := _columns(arrays.files):
                return np.stack([arrays[name].ravel() for name in columns], 1, dtype=np.float64)
            if len(arrays.files) != 1:
                raise ValueError(f"{path} holds {arrays.files}: neither one table nor t, x, y, p")
            table = arrays[arrays.files[0]]
    if columns := _columns(table.dtype.names or ()):
        return structured_to_unstructured(table[columns], np.float64)
    return np.asarray(table, dtype=np.float64)


def read_events(paths: list[Path]) -> NDArray[np.float64]:
    """The columns t, x, y, p. Like SEE's loader, this skips arrays of any other shape."""
    tables = [np.zeros((0, 4))]
    for path in paths:
        table = _read_table(path)
        if table.ndim == 2 and table.shape[1] == 4:
            tables.append(table)
        elif table.size:
            warnings.warn(f"{path} is skipped: it is {table.shape}, not N x 4.", stacklevel=1)
    return np.concatenate(tables)


def read_window(pairing: Pairing, index: int) -> tuple[Events, Timing]:
    """A frame's events. One file runs up to the frame and the other on from it."""
    assert pairing.events is not None
    parts = [read_events([path]) for path in pairing.events[index]]
    events = np.concatenate([NO_EVENTS, *parts])
    if not len(events):
        return events, Timing()
    start, end = float(events[:, 0].min()), float(events[:, 0].max())
    stated = SEE_FRAME_NAME.fullmatch(pairing.inputs[index].stem)
    opens, closes = (float(time) for time in stated.groups()) if stated else (0, 0)
    if start <= closes and opens <= end and opens < closes:
        return events, Timing(
            min(start, opens), max(end, closes), (opens + closes) / 2, closes - opens
        )
    if len(parts) == 2 and len(parts[1]):
        return events, Timing(start, end, float(parts[1][:, 0].min()))
    return events, Timing(start, end, start if index == 0 and len(parts) == 1 else end)
