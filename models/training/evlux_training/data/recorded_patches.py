"""Patches from paired recordings, read from disk as they are needed."""

import warnings
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from .colour_events import NORMAL_THRESHOLD, colour_grid, threshold_for
from .patches import Patch, crop, describe
from .recordings import Pairing, read_window
from .sources import Pixels, read_image, to_floats
from .synthesis import synthesise_around
from .voxels import GridSpec, Timing, grid_of

# Crops start at multiples of this, which keeps the Bayer pattern's phase.
ALIGNMENT = 4
# A damaged file must not stop a run: every resumption would meet it at the same step.
DRAWS_PER_PATCH = 10


class RecordedPatches:
    def __init__(
        self, pairings: list[Pairing], spec: GridSpec, seed: int, has_target_grids: bool
    ) -> None:
        self.has_target_grids = has_target_grids
        self.spec = spec
        self.seed = seed
        self.pairings = pairings
        self.ends = np.cumsum([len(pairing.inputs) for pairing in pairings])

    def _patch(self, pairing: Pairing, index: int, size: int, rng: np.random.Generator) -> Patch:
        image, reference = read_image(pairing.inputs[index]), read_image(pairing.references[index])
        if image.shape != reference.shape or min(image.shape[:2]) < size:
            raise SystemExit(
                f"{pairing.inputs[index]} and its reference need one size, of {size} pixels a side "
                "or more. --patch sets that least size."
            )
        top, left = (
            ALIGNMENT * int(rng.integers((n - size) // ALIGNMENT + 1)) for n in image.shape[:2]
        )

        def around(paths: list[Path], reach: int) -> list[Pixels | None]:
            return [
                crop(read_image(paths[i]), top, left, size) if 0 <= i < len(paths) else None
                for i in range(index - reach, index + reach + 1)
            ]

        before, middle, after = around(pairing.inputs, 1)
        assert middle is not None
        frames = [middle if frame is None else frame for frame in (before, middle, after)]
        target_voxels, timing = None, Timing()
        if self.spec.rule == "colour":
            voxels = colour_grid(around(pairing.inputs, 2), threshold_for(image))
            if self.has_target_grids:
                target_voxels = colour_grid(around(pairing.references, 2), NORMAL_THRESHOLD)
        elif pairing.events is not None:
            events, timing = read_window(pairing, index)
            voxels = grid_of(events - [0, left, top, 0], timing, self.spec, (size, size))
        else:
            events = synthesise_around(frames, 0.5, threshold_for(image))
            voxels = grid_of(events, timing, self.spec, (size, size))
        target = to_floats(crop(reference, top, left, size))
        description = describe(image, float(reference.mean()) / 255)
        patch = Patch(frames, voxels, target, description, target_voxels=target_voxels)
        return patch._replace(exposure=timing.exposure)

    def draw(self, step: int, count: int, size: int) -> list[Patch]:
        rng = np.random.default_rng([self.seed, 4, step])
        patches: list[Patch] = []
        for number in rng.integers(self.ends[-1], size=DRAWS_PER_PATCH * count):
            which = int(np.searchsorted(self.ends, number, side="right"))
            pairing = self.pairings[which]
            index = int(number - self.ends[which]) + len(pairing.inputs)
            try:
                patches.append(self._patch(pairing, index, size, rng))
            except (OSError, ValueError, EOFError, BadZipFile) as error:
                warnings.warn(f"{pairing.inputs[index]} is skipped: {error}", stacklevel=1)
            if len(patches) == count:
                return patches
        raise SystemExit("Most of the frames, or their events, cannot be read.")
