"""Batches of patches from photos. Each depends only on the seed and the step, so a run resumes."""

import numpy as np

from . import events
from .mixes import Mix
from .patches import Patch, crop
from .scenes import SMALLEST_SIDE, Scene, random_scene
from .sources import Pixels, Sources, to_floats
from .voxels import GridSpec, from_sums

# Making a whole frame costs more than learning from a patch of it, so frames are reused.
POOL_SIZE = 384


def _synthesised(
    scene: Scene, top: int, left: int, size: int, rng: np.random.Generator
) -> events.Grid:
    down, across = np.rint(rng.normal(0, rng.choice([0.3, 1.5, 4]), 2)).astype(int)

    def neighbour(direction: int) -> Pixels:
        corner = top + direction * down, left + direction * across
        if scene.exposure is None:
            return crop(scene.image, *corner, size)
        return scene.exposure.apply(crop(scene.clean, *corner, size), rng)

    frames = [neighbour(-1), crop(scene.image, top, left, size), neighbour(1)]
    first, last = ((0, 3), (0, 2), (1, 3))[rng.choice(3, p=[0.7, 0.15, 0.15])]
    return events.synthesise(frames[first:last], 2 if scene.statistics[0, 0, 0] < 0.2 else 5)


def _grid(
    scene: Scene, mix: Mix, top: int, left: int, size: int, rng: np.random.Generator
) -> events.Grid:
    # Every kind of scene gets every kind of events, or their presence would become a label.
    none, simulated = (0.55, 0.37) if scene.exposure is None else mix.events
    draw = rng.random()
    if draw < none:
        return np.zeros((size, size, events.BINS), dtype=np.int8)
    if draw < none + simulated:
        if mix.steady_share and rng.random() < mix.steady_share:
            motion = events.straight_motion(rng, size, size, rng.uniform(1.5, 9))
            sensor = events.steady_sensor(rng)
        else:
            motion, sensor = events.random_motion(rng, size), events.random_sensor(rng)
        return events.simulate(scene.clean, top, left, motion, sensor, rng)
    return _synthesised(scene, top, left, size, rng)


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
        top, left = (int(rng.integers(n - size + 1)) for n in scene.image.shape[:2])
        clean = to_floats(crop(scene.clean, top, left, size))
        if self.spec.rule == "colour":
            grid = np.zeros((size, size, self.spec.bins), dtype=np.float32)
        else:
            grid = from_sums(_grid(scene, self.mix, top, left, size, rng), self.spec)
        return Patch(
            image=to_floats(crop(scene.image, top, left, size)),
            voxels=grid,
            target=np.minimum(clean * np.float32(scene.target_gain), 1),
            statistics=scene.statistics,
            moments=scene.moments,
            brightness=scene.brightness,
            weight=scene.weight,
        )

    def draw(self, step: int, count: int, size: int) -> list[Patch]:
        if size > SMALLEST_SIDE:
            raise SystemExit(f"With the image sets, --patch is at most {SMALLEST_SIDE}.")
        self.pool.pop(step - 1, None)
        rng = np.random.default_rng([self.seed, 1, step])
        scenes = [self._scene(step + int(n)) for n in rng.choice(POOL_SIZE, count, replace=False)]
        return [self._patch(scene, size, rng) for scene in scenes]
