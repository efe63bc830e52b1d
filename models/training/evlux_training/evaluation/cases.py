"""The inputs that models are scored on. Each is seeded, so every model meets the same."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..data import events
from ..data.cameras import straight_motion
from ..data.colour_events import NORMAL_THRESHOLD, colour_grid, five_around, threshold_for
from ..data.exposure import Exposure
from ..data.sources import Floats, Pixels, Sources
from ..data.voxels import GridSpec, Voxels, from_sums

DARKENED = (0.05, 0.01, 0.003)
MILDLY_DARKENED = 0.125
FRAME_STEP = 4


class Case(NamedTuple):
    group: str
    image: Pixels
    reference: Pixels
    voxels: Voxels | None = None
    # For LLVE-SEG: the grid of the well-lit frames.
    target_voxels: Floats | None = None


def _test_grid(photo: Pixels, height: int, width: int, rng: np.random.Generator) -> events.Grid:
    tiled = np.pad(photo, ((0, height), (0, width), (0, 0)), "symmetric")[:height, :width]
    motion = straight_motion(rng, height, width, rng.uniform(2, 8))
    return events.simulate(tiled, 0, 0, motion, events.Sensor(), rng)


def _photo_cases(photos: list[Pixels], spec: GridSpec | None) -> Iterator[Case]:
    for index, photo in enumerate(photos):
        own = foreign = None
        if spec and spec.rule != "colour":
            rng = np.random.default_rng([0, index])
            own, foreign = (
                from_sums(_test_grid(scene, len(photo), photo.shape[1], rng), spec)
                for scene in (photo, photos[index - 1])
            )
        rng = np.random.default_rng([1, index])
        for light_gain in DARKENED:
            dark = Exposure(light_gain).apply(photo, rng)
            yield Case("darkened", dark, photo, own)
            if own is not None:
                yield Case("darkened, another scene's events", dark, photo, foreign)
                yield Case("darkened, no events", dark, photo)
        yield Case("mildly darkened", Exposure(MILDLY_DARKENED).apply(photo, rng), photo, own)


def _clip_cases(clips: list[list[Pixels]], has_grids: bool) -> Iterator[Case]:
    for number, clip in enumerate(clips):
        for light_gain in DARKENED:
            rng = np.random.default_rng([2, number])
            dark = [Exposure(light_gain).apply(frame, rng) for frame in clip]
            for index in range(0, len(clip), FRAME_STEP):
                case = Case("darkened video", dark[index], clip[index])
                if not has_grids:
                    yield case
                    continue
                raw = colour_grid(five_around(dark, index), threshold_for(dark[index]))
                normal = colour_grid(five_around(clip, index), NORMAL_THRESHOLD)
                yield case._replace(voxels=raw, target_voxels=normal)
                yield case._replace(group="darkened video, no events")


def cases(sources: Sources, spec: GridSpec | None) -> Iterator[Case]:
    """Clips come without a camera's events, so they are for the models that need none."""
    yield from (Case("real dark", *pair) for pair in sources.dark_pairs)
    yield from (Case("real over-exposed", *pair) for pair in sources.bright_pairs)
    yield from _photo_cases(sources.photos, spec)
    if spec is None or spec.rule == "colour":
        yield from _clip_cases(sources.clips, has_grids=spec is not None)
