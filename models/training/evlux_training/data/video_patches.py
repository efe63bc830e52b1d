"""Patches for LLVE-SEG: five darkened frames of a clip, or of a photo in steady motion."""

from typing import NamedTuple

import numpy as np

from .colour_events import FRAMES, NORMAL_THRESHOLD, colour_grid, threshold_for
from .exposure import Exposure
from .patches import Description, Patch, PatchSource, crop, describe
from .scenes import WEIGHTS, random_exposure
from .sources import Floats, Pixels, Sources, to_floats

POOL_SIZE = 128
KINDS = {"dark": 0.75, "mild": 0.22, "bright": 0.03}


class Shot(NamedTuple):
    clean: list[Pixels]
    # How far the crop moves from frame to frame.
    pan: tuple[float, float]
    exposure: Exposure
    description: Description
    threshold: int
    weight: float


def _random_shot(sources: Sources, rng: np.random.Generator) -> Shot:
    speed = rng.choice([0, 1, 2.5], p=[0.15, 0.5, 0.35])
    if rng.random() < 0.5:
        clean = [sources.photos[rng.integers(len(sources.photos))]] * FRAMES
    else:
        clip = sources.clips[rng.integers(len(sources.clips))]
        start = rng.integers(len(clip) - FRAMES + 1)
        clean, speed = clip[start : start + FRAMES][:: rng.choice([1, -1])], speed * rng.integers(2)
    kind = str(rng.choice(list(KINDS), p=list(KINDS.values())))
    exposure = random_exposure(kind, rng)
    seen = exposure.apply(clean[2], rng)
    down, across = rng.normal(0, speed, 2)
    brightness = float(clean[2].mean()) / 255
    frame = describe(seen, brightness), threshold_for(seen), WEIGHTS[kind]
    return Shot(clean, (down, across), exposure, *frame)


def _patch(shot: Shot, size: int, rng: np.random.Generator) -> Patch:
    top, left = (int(rng.integers(n - size + 1)) for n in shot.clean[0].shape[:2])
    clean = [
        crop(frame, top + round(time * shot.pan[0]), left + round(time * shot.pan[1]), size)
        for time, frame in enumerate(shot.clean, -2)
    ]
    seen = [shot.exposure.apply(frame, rng) for frame in clean]
    # The ends of a sequence.
    present = range(*((0, 5), (2, 5), (1, 5), (0, 4), (0, 3))[rng.choice(5, p=[0.88] + [0.03] * 4)])

    def grid(frames: list[Pixels], threshold: int) -> Floats:
        return colour_grid([f if i in present else None for i, f in enumerate(frames)], threshold)

    return Patch(
        frames=seen[1:4],
        voxels=grid(seen, shot.threshold),
        target=to_floats(clean[2]),
        description=shot.description,
        weight=shot.weight,
        target_voxels=grid(clean, NORMAL_THRESHOLD),
    )


class VideoPatches:
    def __init__(self, sources: Sources, stills: PatchSource | None, seed: int) -> None:
        """`stills` makes half of every batch, because a lone frame comes with an empty grid."""
        self.sources = sources
        self.stills = stills
        self.seed = seed
        self.pool: dict[int, Shot] = {}

    def _shot(self, number: int) -> Shot:
        if number not in self.pool:
            rng = np.random.default_rng([self.seed, 2, number])
            self.pool[number] = _random_shot(self.sources, rng)
        return self.pool[number]

    def draw(self, step: int, count: int, size: int) -> list[Patch]:
        self.pool = {number: clip for number, clip in self.pool.items() if number >= step // 2}
        rng = np.random.default_rng([self.seed, 3, step])
        stills = self.stills.draw(step, count // 2, size) if self.stills else []
        numbers = step // 2 + rng.choice(POOL_SIZE, count - len(stills), replace=False)
        return stills + [_patch(self._shot(int(number)), size, rng) for number in numbers]
