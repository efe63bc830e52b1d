"""Batches of patches from photos. Each depends only on the seed and the step, so a run resumes."""

from typing import NamedTuple

import numpy as np

from . import cameras, events
from .colour_events import DARK_MEAN, DARK_THRESHOLD, NORMAL_THRESHOLD
from .framing import SMALLEST_SIDE
from .mixes import Mix
from .patches import Patch, crop
from .scenes import Scene, random_scene
from .sources import Pixels, Sources, is_grey, to_floats
from .synthesis import synthesise
from .voxels import GridSpec, from_sums

# Making a whole frame costs more than learning from a patch of it, so frames are reused.
POOL_SIZE = 384


class Place(NamedTuple):
    top: int
    left: int
    size: int


class Take(NamedTuple):
    image: Pixels
    clean: Pixels
    grid: events.Grid


def _synthesised(scene: Scene, frames: list[Pixels], rng: np.random.Generator) -> events.Grid:
    first, last = ((0, 3), (0, 2), (1, 3))[rng.choice(3, p=[0.7, 0.15, 0.15])]
    is_dark = scene.statistics[0, 0, 0] < DARK_MEAN
    return synthesise(frames[first:last], DARK_THRESHOLD if is_dark else NORMAL_THRESHOLD)


def _shifted_frames(scene: Scene, place: Place, rng: np.random.Generator) -> list[Pixels]:
    down, across = np.rint(rng.normal(0, rng.choice([0.3, 1.5, 4]), 2)).astype(int)

    def neighbour(direction: int) -> Pixels:
        moved = place.top + direction * down, place.left + direction * across, place.size
        if scene.exposure is None:
            return crop(scene.image, *moved)
        return scene.exposure.apply(crop(scene.clean, *moved), rng)

    return [neighbour(-1), crop(scene.image, *place), neighbour(1)]


def _still_grid(
    scene: Scene, mix: Mix, kind: str, place: Place, rng: np.random.Generator
) -> events.Grid:
    if kind == "none":
        return np.zeros((place.size, place.size, events.BINS), dtype=np.int8)
    if kind == "synthesised":
        return _synthesised(scene, _shifted_frames(scene, place, rng), rng)
    if mix.steady_share and rng.random() < mix.steady_share:
        motion = cameras.straight_motion(rng, place.size, place.size, rng.uniform(1.5, 9))
        sensor = cameras.steady_sensor(rng)
    else:
        motion, sensor = cameras.random_motion(rng, place.size), cameras.random_sensor(rng)
    return events.simulate(scene.seen, place.top, place.left, motion, sensor, rng)


def wild_take(scene: Scene, kind: str, place: Place, rng: np.random.Generator) -> Take:
    """The frame is filmed anew, so that its blur and its place agree with the events."""
    exposure, motion = scene.exposure, cameras.wild_motion(rng, place.size)
    assert exposure is not None
    where = scene.seen, place.top, place.left, motion

    def filmed(after: float) -> Pixels:
        return scene.response[events.film(*where, after)]

    clean = filmed(0)
    image = exposure.apply(clean, rng)
    if kind == "simulated":
        grid = events.simulate(*where, cameras.wild_sensor(rng, is_grey(scene.seen)), rng)
    elif kind == "synthesised":
        before, after = (exposure.apply(filmed(time), rng) for time in (-0.5, 0.5))
        grid = _synthesised(scene, [before, image, after], rng)
    else:
        grid = np.zeros((place.size, place.size, events.BINS), dtype=np.int8)
    return Take(image, clean, grid)


def _take(scene: Scene, mix: Mix, place: Place, rng: np.random.Generator) -> Take:
    # Every kind of scene gets every kind of events, or their presence would become a label.
    is_like_pair = scene.exposure is None or (mix.mild_like_pairs and scene.kind == "mild")
    none, simulated = (0.55, 0.37) if is_like_pair else mix.events
    draw = rng.random()
    kind = "none" if draw < none else "simulated" if draw < none + simulated else "synthesised"
    if mix.wild_share and scene.exposure and rng.random() < mix.wild_share:
        return wild_take(scene, kind, place, rng)
    grid = _still_grid(scene, mix, kind, place, rng)
    return Take(crop(scene.image, *place), crop(scene.clean, *place), grid)


def _place(scene: Scene, size: int, candidates: int, rng: np.random.Generator) -> Place:
    """The busiest of a few. Flat patches fire no events, and hold little of a frame's error."""

    def draw() -> Place:
        top, left = (int(rng.integers(n - size + 1)) for n in scene.image.shape[:2])
        return Place(top, left, size)

    def detail(place: Place) -> float:
        green = crop(scene.clean, *place)[::3, ::3, 1].astype(np.float32)
        return float(np.square(np.diff(green, axis=0)).sum() + np.square(np.diff(green)).sum())

    return max((draw() for _ in range(candidates)), key=detail)


class PhotoPatches:
    def __init__(self, sources: Sources, mix: Mix, spec: GridSpec, seed: int) -> None:
        self.mix = mix
        self.sources = sources
        self.spec = spec
        self.seed = seed
        self.pool: dict[int, Scene] = {}

    def _scene(self, number: int) -> Scene:
        if number not in self.pool:
            rng = np.random.default_rng([self.seed, 0, number])
            self.pool[number] = random_scene(self.sources, self.mix, rng)
        return self.pool[number]

    def _patch(self, scene: Scene, size: int, rng: np.random.Generator) -> Patch:
        place = _place(scene, size, self.mix.candidates if scene.exposure else 1, rng)
        if self.spec.rule == "colour":
            image, clean = crop(scene.image, *place), crop(scene.clean, *place)
            grid = np.zeros((size, size, self.spec.bins), dtype=np.float32)
        else:
            image, clean, sums = _take(scene, self.mix, place, rng)
            grid = from_sums(sums, self.spec)
        return Patch(
            image=to_floats(image),
            voxels=grid,
            target=np.minimum(to_floats(clean) * np.float32(scene.target_gain), 1),
            statistics=scene.statistics,
            moments=scene.moments,
            brightness=scene.brightness,
            weight=scene.weight,
        )

    def draw(self, step: int, count: int, size: int) -> list[Patch]:
        if size > SMALLEST_SIDE:
            raise SystemExit(f"With the image sets, --patch is at most {SMALLEST_SIDE}.")
        self.pool = {number: scene for number, scene in self.pool.items() if number >= step}
        rng = np.random.default_rng([self.seed, 1, step])
        scenes = [self._scene(step + int(n)) for n in rng.choice(POOL_SIZE, count, replace=False)]
        return [self._patch(scene, size, rng) for scene in scenes]
