"""The inputs that models are scored on. Each is seeded, so every model meets the same."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..data import events
from ..data.cameras import straight_motion
from ..data.colour_events import colour_grid, five_around, threshold_for
from ..data.exposure import Exposure
from ..data.framing import resized
from ..data.motion import View
from ..data.real_events import Recording
from ..data.sources import Floats, Pixels, Sources
from ..data.voxels import GridSpec, Timing, grid_of

DARKENED = (0.05, 0.01, 0.003)
# The one of those at which events are taken away or exchanged.
ABLATED = 0.01
MILDLY_DARKENED = 0.125
FRAME_STEP = 4
# For real recordings, whose frames have to be far darker before events have much to add.
VERY_DARK = (0.003, 0.001, 0.0003)
BLURRED_DARKENING = 0.1


class Case(NamedTuple):
    group: str
    image: Pixels
    reference: Pixels
    voxels: Floats | None = None
    # The previous frame and the next.
    neighbours: list[Pixels] | None = None
    # Further groups that it counts in.
    also: tuple[str, ...] = ()
    exposure_ms: float = 0


def _test_grid(photo: Pixels, like: Pixels, spec: GridSpec, rng: np.random.Generator) -> Floats:
    height, width = like.shape[:2]
    tiled = np.pad(photo, ((0, height), (0, width), (0, 0)), "symmetric")[:height, :width]
    view = View(tiled, 0, 0, straight_motion(rng, height, width, rng.uniform(2, 8)))
    return grid_of(events.simulate(view, events.Sensor(), rng), Timing(), spec, (height, width))


def _photo_cases(photos: list[Pixels], spec: GridSpec) -> Iterator[Case]:
    for index, photo in enumerate(photos):
        own = foreign = None
        if spec.rule != "colour":
            rng = np.random.default_rng([0, index])
            own, foreign = (_test_grid(p, photo, spec, rng) for p in (photo, photos[index - 1]))
        rng = np.random.default_rng([1, index])
        for light_gain in DARKENED:
            dark = Exposure(light_gain).apply(photo, rng)
            is_ablated = own is not None and light_gain == ABLATED
            yield Case("darkened", dark, photo, own, also=("ablated",) if is_ablated else ())
            if is_ablated:
                yield Case("ablated, another scene's events", dark, photo, foreign)
                yield Case("ablated, no events", dark, photo)
        yield Case("mildly darkened", Exposure(MILDLY_DARKENED).apply(photo, rng), photo, own)


def _clip_cases(clips: list[list[Pixels]]) -> Iterator[Case]:
    for number, clip in enumerate(clips):
        for light_gain in DARKENED:
            rng = np.random.default_rng([2, number])
            dark = [Exposure(light_gain).apply(frame, rng) for frame in clip]
            for index in range(0, len(clip), FRAME_STEP):
                case = Case("darkened video", dark[index], clip[index])
                raw = colour_grid(five_around(dark, index), threshold_for(dark[index]))
                yield case._replace(voxels=raw)
                yield case._replace(group="darkened video, no events")


def cases(sources: Sources, spec: GridSpec) -> Iterator[Case]:
    """Clips come without a camera's events, so they are for the models that need none."""
    yield from (Case("real dark", *pair) for pair in sources.dark_pairs)
    yield from (Case("real under-exposed", *pair) for pair in sources.under_pairs)
    yield from (Case("real over-exposed", *pair) for pair in sources.bright_pairs)
    yield from _photo_cases(sources.photos, spec)
    if spec.rule == "colour":
        yield from _clip_cases(sources.clips)


def half_size_cases(sources: Sources) -> Iterator[Case]:
    for image, reference in sources.dark_pairs:
        yield Case("real dark, half size", resized(image, 0.5), resized(reference, 0.5))


def recording_cases(recordings: list[Recording], spec: GridSpec) -> Iterator[Case]:
    """Each recording's middle frame, degraded, with its own events and with none."""
    for recording in recordings:
        index, rng = len(recording.frames) // 2, np.random.default_rng(3)
        frames, timing = recording.around(index), recording.timing(index)
        clean, window = frames[1], recording.between(timing.start, timing.end)
        level = max(float(np.quantile(clean, 0.35)) / 255, 0.05)
        blown = Exposure((0.9 / level) ** 1.6, shot_variance=1e-5)
        tests = [("dark", Exposure(k), frames, timing) for k in VERY_DARK]
        tests.append(("blown", blown, frames, timing))
        if 0 < index < len(recording.frames) - 1:
            blurred = np.rint(np.mean(frames, axis=0)).astype(np.uint8)
            open_all_along = timing._replace(exposure=timing.end - timing.start)
            tests.append(("blurred", Exposure(BLURRED_DARKENING), [blurred], open_all_along))
        for name, exposure, around, times in tests:
            seen = [exposure.apply(frame, rng) for frame in around]
            case = Case(
                f"recordings, {name}",
                seen[len(seen) // 2],
                clean,
                exposure_ms=times.exposure / 1000,
            )
            case = case._replace(neighbours=seen[::2] if len(seen) > 1 else None)
            yield case._replace(voxels=grid_of(window, times, spec, clean.shape[:2]))
            yield case._replace(group=f"{case.group}, no events")
