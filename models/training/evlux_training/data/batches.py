"""Batches of patches. Each depends only on the seed and the step, so a run resumes exactly."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ..networks.evlux import BINS
from . import events
from .mixes import Mix
from .scenes import Scene, random_scene
from .sources import Pixels, Sources, to_floats

# Making a whole frame costs more than learning from a patch of it, so frames are reused.
POOL_SIZE = 384


class Batch(NamedTuple):
    image: Tensor
    voxels: Tensor
    statistics: Tensor
    brightness: Tensor
    target: Tensor
    weight: Tensor


def _patch(image: Pixels, top: int, left: int, size: int) -> Pixels:
    top = min(max(top, 0), image.shape[0] - size)
    left = min(max(left, 0), image.shape[1] - size)
    return image[top : top + size, left : left + size]


def _synthesised(
    scene: Scene, top: int, left: int, size: int, rng: np.random.Generator
) -> events.Grid:
    down, across = np.rint(rng.normal(0, rng.choice([0.3, 1.5, 4]), 2)).astype(int)

    def neighbour(direction: int) -> Pixels:
        corner = top + direction * down, left + direction * across
        if scene.exposure is None:
            return _patch(scene.image, *corner, size)
        return scene.exposure.apply(_patch(scene.clean, *corner, size), rng)

    frames = [neighbour(-1), _patch(scene.image, top, left, size), neighbour(1)]
    first, last = ((0, 3), (0, 2), (1, 3))[rng.choice(3, p=[0.7, 0.15, 0.15])]
    return events.synthesise(frames[first:last], 2 if scene.statistics[0, 0, 0] < 0.2 else 5)


def _grid(
    scene: Scene, mix: Mix, top: int, left: int, size: int, rng: np.random.Generator
) -> events.Grid:
    # Every kind of scene gets every kind of events, or their presence would become a label.
    none, simulated = (0.55, 0.37) if scene.exposure is None else mix.events
    draw = rng.random()
    if draw < none:
        return np.zeros((size, size, BINS), dtype=np.int8)
    if draw < none + simulated:
        if mix.steady_share and rng.random() < mix.steady_share:
            motion = events.straight_motion(rng, size, size, rng.uniform(1.5, 9))
            sensor = events.steady_sensor(rng)
        else:
            motion, sensor = events.random_motion(rng, size), events.random_sensor(rng)
        return events.simulate(scene.clean, top, left, motion, sensor, rng)
    return _synthesised(scene, top, left, size, rng)


class BatchMaker:
    def __init__(self, sources: Sources, mix: Mix, seed: int) -> None:
        self.mix = mix
        self.sources = sources
        self.seed = seed
        self.pool: dict[int, Scene] = {}

    def _scene(self, number: int) -> Scene:
        if number not in self.pool:
            rng = np.random.default_rng([self.seed, 0, number])
            self.pool[number] = random_scene(self.sources, self.mix, rng)
        return self.pool[number]

    def make(self, step: int, count: int, size: int) -> Batch:
        self.pool.pop(step - 1, None)
        rng = np.random.default_rng([self.seed, 1, step])
        scenes = [self._scene(step + int(n)) for n in rng.choice(POOL_SIZE, count, replace=False)]
        images, grids, targets = [], [], []
        for scene in scenes:
            top, left = (int(rng.integers(n - size + 1)) for n in scene.image.shape[:2])
            images.append(to_floats(_patch(scene.image, top, left, size)))
            clean = to_floats(_patch(scene.clean, top, left, size))
            targets.append(np.minimum(clean * np.float32(scene.target_gain), 1))
            grids.append(_grid(scene, self.mix, top, left, size, rng))
        return Batch(
            image=torch.from_numpy(np.stack(images)).permute(0, 3, 1, 2),
            voxels=torch.from_numpy(np.stack(grids)).permute(0, 3, 1, 2),
            statistics=torch.from_numpy(np.stack([scene.statistics for scene in scenes])),
            brightness=torch.tensor([scene.brightness for scene in scenes]).view(-1, 1, 1, 1),
            target=torch.from_numpy(np.stack(targets)).permute(0, 3, 1, 2),
            weight=torch.tensor([scene.weight for scene in scenes]),
        )
