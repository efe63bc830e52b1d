"""Batches of patches from photos. Each depends only on the seed and the step, so a run resumes."""

import numpy as np

from .filming import Place, film_pair, film_photo
from .framing import SMALLEST_SIDE
from .mixes import Mix
from .patches import Patch, crop, patch_of
from .scenes import Scene, random_scene
from .sources import Sources
from .voxels import GridSpec

# Making a whole frame costs more than learning from a patch of it, so frames are reused.
POOL_SIZE = 384


def _place(scene: Scene, size: int, rng: np.random.Generator) -> Place:
    """For a photo, the busier of two. Flat patches fire no events, and hold little error."""

    def draw() -> Place:
        top, left = (int(rng.integers(n - size + 1)) for n in scene.image.shape[:2])
        return Place(top, left, size)

    def detail(place: Place) -> float:
        green = crop(scene.seen, *place)[::3, ::3, 1].astype(np.float32)
        return float(np.square(np.diff(green, axis=0)).sum() + np.square(np.diff(green)).sum())

    return max(draw(), draw(), key=detail) if scene.exposure and rng.random() < 0.7 else draw()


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
        film = film_photo if scene.exposure else film_pair
        take = film(scene, self.mix, _place(scene, size, rng), rng)
        return patch_of(take, scene.description, self.spec, scene.weight, scene.paleness)

    def draw(self, step: int, count: int, size: int) -> list[Patch]:
        if size > SMALLEST_SIDE:
            raise SystemExit(f"With the image sets, --patch is at most {SMALLEST_SIDE}.")
        self.pool = {number: scene for number, scene in self.pool.items() if number >= step}
        rng = np.random.default_rng([self.seed, 1, step])
        scenes = [self._scene(step + int(n)) for n in rng.choice(POOL_SIZE, count, replace=False)]
        return [self._patch(scene, size, rng) for scene in scenes]
