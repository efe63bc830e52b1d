"""Patches from recordings without a reference: a frame is degraded, and is its own target."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .events import Sensor, noise_events
from .exposure import Exposure, log_uniform, values_of
from .patches import Description, Patch, Take, crop, describe, patch_of
from .real_events import Recording
from .scenes import NOISE_FLOOR, WEIGHTS, blowing_out, random_exposure
from .sources import Floats
from .voxels import NO_EVENTS, Events, GridSpec, Timing

POOL_SIZE = 48
STEPS_PER_SHOT = 6
KINDS = {"dark": 0.62, "bright": 0.16, "mild": 0.22}
# Frames that differ by more than this, on average, would give ghosts rather than blur.
LARGEST_CHANGE = 0.04


class Shot(NamedTuple):
    """A whole frame with its neighbours, before it is degraded."""

    frames: list[Floats]
    target: Floats
    events: Events
    timing: Timing
    exposure: Exposure
    description: Description
    weight: float


def _random_shot(recordings: list[Recording], sharpens: bool, rng: np.random.Generator) -> Shot:
    lengths = np.sqrt([len(recording.frames) for recording in recordings])
    recording = recordings[rng.choice(len(recordings), p=lengths / lengths.sum())]
    index, kind = (
        int(rng.integers(len(recording.frames))),
        str(rng.choice(list(KINDS), p=[*KINDS.values()])),
    )
    around, timing = recording.around(index), recording.timing(index)
    frames = [values_of(frame) for frame in around]
    target = frames[1]
    is_inner = 0 < index < len(recording.frames) - 1
    is_smooth = is_inner and np.abs(frames[0] - target).mean() < LARGEST_CHANGE
    if sharpens and kind == "mild" and is_smooth:
        frames = [np.mean(frames, axis=0, dtype=np.float32)] * 3
        timing = timing._replace(exposure=timing.end - timing.start)
    elif rng.random() < 0.3:
        frames = [target] * 3
    exposure = (
        blowing_out(around[1], rng)
        if kind == "bright"
        else random_exposure(kind, rng, darkest=NOISE_FLOOR)
    )
    description = describe(exposure.expose(frames[1], rng), float(target.mean()))
    events = np.ascontiguousarray(recording.between(timing.start, timing.end))
    return Shot(frames, target, events, timing, exposure, description, WEIGHTS[kind])


def _varied(events: Events, timing: Timing, size: int, rng: np.random.Generator) -> Events:
    """As from another sensor: one that fires less, favours a polarity, or is noisier."""
    if rng.random() < 0.25:
        kept = [log_uniform(rng, 0.05, 1), rng.uniform(0.6, 1)][:: 1 if rng.random() < 0.75 else -1]
        events = events[rng.random(len(events)) < np.take(kept, events[:, 3] > 0)]
    if rng.random() < 0.3:
        sensor = Sensor(
            noise_per_pixel=log_uniform(rng, 0.02, 0.8), noise_on_share=rng.uniform(0.4, 1)
        )
        noise = noise_events(np.zeros((size, size), dtype=np.float32), sensor, rng)
        noise[:, 0] = timing.start + noise[:, 0] * (timing.end - timing.start)
        events = np.concatenate([events, noise])
    return events


def _turned(take: Take, size: int, rng: np.random.Generator) -> Take:
    """Mirrored, transposed or played backwards."""
    pictures: list[NDArray[Any]] = [*take.frames, take.target]
    events, timing = take.events.copy(), take.timing
    for axis, column in ((0, 2), (1, 1)):
        if rng.random() < 0.5:
            pictures = [np.flip(picture, axis) for picture in pictures]
            events[:, column] = size - 1 - events[:, column]
    if rng.random() < 0.5:
        pictures, events = [each.swapaxes(0, 1) for each in pictures], events[:, [0, 2, 1, 3]]
    if rng.random() < 0.25:
        pictures[:3] = pictures[2::-1]
        events[:, 0], events[:, 3] = -events[:, 0], events[:, 3] <= 0
        timing = Timing(-timing.end, -timing.start, -timing.instant, timing.exposure)
    return Take(pictures[:3], np.ascontiguousarray(events), timing, pictures[3])


def _take(shot: Shot, size: int, rng: np.random.Generator) -> Take:
    height, width = shot.target.shape[:2]
    if min(height, width) < size:
        raise SystemExit(f"A recording's frames are smaller than the --patch of {size} pixels.")
    # Mostly about an event, since the rest of a frame teaches little about them.
    middle = rng.random(2) * [width, height]
    if len(shot.events) and rng.random() < 0.7:
        middle = shot.events[rng.integers(len(shot.events)), 1:3] + rng.uniform(-0.4, 0.4, 2) * size
    left, top = (middle - size / 2).clip(0, [width - size, height - size]).astype(int)
    _, x, y, _ = shot.events.T
    inside = (x >= left) & (x < left + size) & (y >= top) & (y < top + size)
    events = _varied(shot.events[inside] - [0, left, top, 0], shot.timing, size, rng)
    image = shot.exposure.expose(crop(shot.frames[1], top, left, size), rng)
    frames = [
        image
        if np.may_share_memory(frame, shot.frames[1])
        else shot.exposure.expose(crop(frame, top, left, size), rng)
        for frame in shot.frames
    ]
    if not shot.timing.exposure and rng.random() < 0.12:
        events = NO_EVENTS
    target = crop(shot.target, top, left, size)
    return _turned(
        Take(frames, events, shot.timing, target.repeat(3 // target.shape[2], 2)), size, rng
    )


class RealPatches:
    def __init__(
        self, recordings: list[Recording], sharpens: bool, spec: GridSpec, seed: int
    ) -> None:
        self.recordings = recordings
        self.sharpens = sharpens
        self.spec = spec
        self.seed = seed
        self.pool: dict[int, Shot] = {}

    def _patch(self, number: int, size: int, rng: np.random.Generator) -> Patch:
        if number not in self.pool:
            own = np.random.default_rng([self.seed, 5, number])
            self.pool[number] = _random_shot(self.recordings, self.sharpens, own)
        shot = self.pool[number]
        return patch_of(_take(shot, size, rng), shot.description, self.spec, shot.weight)

    def draw(self, step: int, count: int, size: int) -> list[Patch]:
        first = step // STEPS_PER_SHOT
        self.pool = {number: shot for number, shot in self.pool.items() if number >= first}
        rng = np.random.default_rng([self.seed, 6, step])
        return [self._patch(first + int(n), size, rng) for n in rng.integers(POOL_SIZE, size=count)]
