"""Shows how much of what real cameras record lies within the simulator's range."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from .data import cameras, events
from .data.looks import through_lens
from .data.real_events import Events, calibration_recordings
from .data.sources import Pixels, load_sources
from .data.voxels import Voxels, polarity_sums

SIDE = 64
SIMULATED_PATCHES = 1500
FEWEST_EVENTS = 40
WINDOW_US = 80_000
MEASURES = ("rate", "ON share", "busiest", "isolated", "in space", "in time", "bursts", "flips")


def _correlation(first: Voxels, second: Voxels) -> float:
    return float((first * second).sum() / np.sqrt((first**2).sum() * (second**2).sum() + 1))


def describe(sums: Voxels) -> list[float]:
    """One patch's MEASURES, of the signs that the network gets."""
    signs = sums.clip(-1, 1).astype(np.float32)
    counts, net = np.abs(signs).sum(axis=-1), signs.sum(axis=-1)
    eighths = signs.reshape(SIDE, SIDE, 8, -1).sum(axis=-1)
    around = sum(np.roll(counts, step, axis) for step in (-1, 1) for axis in (0, 1))
    by_bin = np.abs(signs).sum(axis=(0, 1))
    return [
        counts.mean(),
        (signs > 0).sum() / counts.sum(),
        np.quantile(counts[counts > 0], 0.95),
        counts[around == 0].sum() / counts.sum(),
        (_correlation(net[1:], net[:-1]) + _correlation(net[:, 1:], net[:, :-1])) / 2,
        _correlation(eighths[..., 1:], eighths[..., :-1]),
        by_bin.std() / by_bin.mean(),
        1 - np.abs(net).sum() / counts.sum(),
    ]


def _described(patches: Iterator[Voxels]) -> Voxels:
    return np.array([describe(p) for p in patches if np.count_nonzero(p) >= FEWEST_EVENTS])


def _real_patches(windows: list[Events]) -> Iterator[Voxels]:
    for window in windows:
        width, height = (max(int(side) + 1, SIDE) for side in window[:, 1:3].max(axis=0))
        sums = polarity_sums(window, height, width, events.BINS)
        for top in range(0, height - SIDE + 1, SIDE):
            for left in range(0, width - SIDE + 1, SIDE):
                yield sums[top : top + SIDE, left : left + SIDE]


def _simulated_patches(photos: list[Pixels], is_wild: bool) -> Iterator[Voxels]:
    rng = np.random.default_rng(0)
    photos = [through_lens(photo, rng) for photo in photos] if is_wild else photos
    for number in range(SIMULATED_PATCHES):
        photo = photos[number % len(photos)]
        top, left = (int(rng.integers(side - SIDE + 1)) for side in photo.shape[:2])
        if is_wild:
            motion, sensor = (
                cameras.wild_motion(rng, SIDE),
                cameras.wild_sensor(rng, number % 2 == 0),
            )
        else:
            motion, sensor = cameras.random_motion(rng, SIDE), cameras.random_sensor(rng)
        yield events.simulate(photo, top, left, motion, sensor, rng)


def _windows(path: Path) -> list[Events]:
    rows = np.load(path).astype(np.float64)
    numbers = (rows[:, 0] - rows[0, 0]) // WINDOW_US
    return [rows[numbers == number] for number in np.unique(numbers)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", type=Path, help="the image sets; see docs/training.md")
    parser.add_argument("recordings", type=Path, help="the real recordings; see the same page")
    parser.add_argument("more", type=Path, nargs="*", help="events as the lab exports them, in npy")
    arguments = parser.parse_args()
    photos = load_sources(arguments.images, "validation").photos
    recordings = calibration_recordings(arguments.recordings)
    windows = {name: [shot.events for shot in shots] for name, shots in recordings.items()}
    windows |= {path.stem: _windows(path) for path in arguments.more}
    real = {name: _described(_real_patches(each)) for name, each in windows.items()}
    for camera, is_wild in (("broad", False), ("wild", True)):
        simulated = _described(_simulated_patches(photos, is_wild))
        low, high = np.quantile(simulated, [0.01, 0.99], axis=0)
        print(f"\nPatches within the middle 98% of the {camera} camera's, and their median")
        print(f"{'':20}" + "".join(f"{name:>14}" for name in (*MEASURES, "all")))
        for name, patches in (real | {"simulated": simulated}).items():
            inside = (patches >= low) & (patches <= high)
            cells = zip(inside.mean(axis=0), np.median(patches, axis=0), strict=True)
            figures = "".join(f"{share:8.0%}{median:6.2f}" for share, median in cells)
            print(f"{name:20}{figures}{inside.all(axis=1).mean():14.0%}")


if __name__ == "__main__":
    main()
