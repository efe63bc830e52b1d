"""Films a patch of a scene in motion: its frame and the neighbours, the events, the target."""

from typing import NamedTuple

import numpy as np

from . import cameras
from .colour_events import threshold_at
from .events import Sensor, simulate
from .exposure import log_uniform, power
from .mixes import Mix
from .motion import Renderer, View
from .objects import with_object
from .patches import Take, crop
from .scenes import Scene
from .sources import Floats, Pixels, to_floats
from .synthesis import synthesise_around
from .voxels import NO_EVENTS, Events, Timing

# By the kind of scene, in a mix that sharpens.
BLURRED_SHARES = {"dark": 0.17, "mild": 0.62, "bright": 0.15, "night": 0.3}
LONGEST_BLUR, LONGEST_MOTION = 28, 48
MOST_POSES = 16


class Place(NamedTuple):
    top: int
    left: int
    size: int


class Shutter(NamedTuple):
    """All in shares of the window. What the recording says of its exposure may be wrong."""

    open_for: float = 0.0
    stated: float = 0.0
    # From the stated instant to the middle of the true exposure.
    offset: float = 0.0
    # The blur that the target keeps.
    kept: float = 0.0


class Plan(NamedTuple):
    length: float
    frame_time: float
    shutter: Shutter
    has_neighbours: bool


def _sharp_plan(rng: np.random.Generator, mix: Mix) -> Plan:
    length = rng.uniform(1, 9) if rng.random() < 0.6 else log_uniform(rng, 0.08, 28)
    times = [0.5, rng.uniform(0.35, 0.65), 0.0, 1.0]
    frame_time = float(rng.choice(times, p=[0.78, 0.12, 0.05, 0.05]))
    open_for = rng.uniform(0.05, 0.4) * (rng.random() < 0.4)
    # Sometimes the events of a long recording come with one sharp frame.
    is_overstated = mix.sharpens and frame_time == 0.5 and rng.random() < 0.07
    shutter = Shutter(open_for, float(is_overstated), 0.0, open_for)
    return Plan(length, frame_time, shutter, not is_overstated and rng.random() < 0.68)


def _blurred_plan(rng: np.random.Generator) -> Plan:
    blur = rng.uniform(2, 14) if rng.random() < 0.55 else log_uniform(rng, 1.5, LONGEST_BLUR)
    if rng.random() < 0.35:
        share = max(rng.uniform(0.15, 0.5), blur / LONGEST_MOTION)
        return Plan(blur / share, 0.5, Shutter(share, share), rng.random() < 0.85)
    if rng.random() < 0.22:  # the events cover only a part of the exposure
        open_for = log_uniform(rng, 1.4, 7)
        offset = rng.uniform(-0.2, 0.2) * (open_for - 1) * (rng.random() < 0.5)
        return Plan(max(blur, 7) / open_for, 0.5, Shutter(open_for, 1, offset), False)
    open_for = rng.uniform(0.6, 1.3) if rng.random() < 0.4 else 1
    return Plan(blur, 0.5, Shutter(open_for, 1, 0, rng.uniform(0, 0.12)), False)


def _event_kind(scene: Scene, mix: Mix, rng: np.random.Generator) -> str:
    # Every kind of scene gets every kind of events, or their presence would become a label.
    is_like_pair = scene.exposure is None or scene.kind == "mild"
    none, simulated = (0.55, 0.37) if is_like_pair and mix.events[1] else mix.events
    draw = rng.random()
    return "none" if draw < none else "simulated" if draw < none + simulated else "synthesised"


def _synthesised(scene: Scene, frames: list[Pixels], frame_time: float) -> Events:
    return synthesise_around(frames, frame_time, threshold_at(scene.description.mean))


def _simulated(view: View, sensor: Sensor, rng: np.random.Generator) -> Events:
    """Now and then off by a pixel or two, as in a rig of two cameras, or of another place."""
    draw = rng.random()
    if draw < 0.025:
        view = view._replace(photo=view.photo[::-1, ::-1])
    elif draw < 0.07:
        down, across = rng.integers(-2, 3, 2)
        view = view._replace(top=max(view.top + down, 0), left=max(view.left + across, 0))
    return simulate(view, sensor, rng)


def film_pair(scene: Scene, mix: Mix, place: Place, rng: np.random.Generator) -> Take:
    """A real pair cannot be filmed again, so its neighbours are itself, shifted."""
    kind, image = _event_kind(scene, mix, rng), crop(scene.image, *place)
    motion = cameras.straight_motion(rng, place.size, place.size, rng.uniform(2, 9))
    across, down = np.rint(motion.flow[0, 0] / 2).astype(int)
    frames = [image] * 3
    if kind == "synthesised" or (kind == "simulated" and rng.random() < 0.6):
        moved = [(place.top + way * down, place.left + way * across) for way in (-1, 0, 1)]
        frames = [crop(scene.image, *corner, place.size) for corner in moved]
    events = _synthesised(scene, frames, 0.5) if kind == "synthesised" else NO_EVENTS
    if kind == "simulated":
        is_wild = rng.random() < mix.wild_share
        sensor = cameras.wild_sensor(rng, False) if is_wild else cameras.steady_sensor(rng)
        events = _simulated(View(scene.seen, place.top, place.left, motion), sensor, rng)
    target = scene.tone.apply(to_floats(crop(scene.seen, *place)))
    return Take(frames, events, Timing(), target)


def _night_target(scene: Scene, unlit: Floats, light: Floats) -> Floats:
    """Where the frame is black, the target shows the scene about the level that black is given."""
    darkness = np.exp(-light * (255 / 4))
    shapes = (unlit / (unlit.mean() + 0.02) - 1).clip(-1, 1)
    lit = scene.tone.apply((unlit * light).clip(0, 1))
    target: Floats = lit + 0.7 * scene.tone.lift * darkness * shapes
    return target.clip(0, 1)


def film_photo(scene: Scene, mix: Mix, place: Place, rng: np.random.Generator) -> Take:
    exposure, grey = scene.exposure, scene.is_grey
    assert exposure is not None
    if mix.sharpens and rng.random() < BLURRED_SHARES[scene.kind]:
        kind, is_wild, plan = "simulated", rng.random() < mix.wild_share, _blurred_plan(rng)
    else:
        kind, is_wild = _event_kind(scene, mix, rng), rng.random() < mix.wild_share
        steady = Plan(rng.uniform(1.5, 9), 0.5, Shutter(), rng.random() < 0.5)
        plan = _sharp_plan(rng, mix) if is_wild else steady
    shutter, frame_time = plan.shutter, plan.frame_time
    if is_wild:
        motion = cameras.wild_motion(rng, place.size, plan.length, frame_time)
    else:
        motion = cameras.straight_motion(rng, place.size, place.size, plan.length)
    view = View(scene.seen, place.top, place.left, motion)
    if is_wild and rng.random() < (0.7 if scene.kind == "night" else 0.33):
        view = with_object(view, rng)

    # A photo camera's values are not the light, which is what a shutter sums.
    gamma = exposure.gamma if exposure.toe else 1
    table = power(scene.response.clip(0), gamma)
    renderer = Renderer(view, table, grey, max(frame_time, 1 - frame_time) + shutter.open_for / 2)
    light = None if scene.light is None else crop(scene.light, *place)

    def filmed(after: float, open_for: float) -> Floats:
        count = min(1 + int(0.9 * open_for * plan.length + 0.5), MOST_POSES)
        times = after + open_for * ((np.arange(count, dtype=np.float32) + 0.5) / count - 0.5)
        return power(renderer.at(times.astype(np.float32)).mean(axis=0), 1 / gamma)

    def frame(after: float, flicker: float = 1) -> Pixels:
        values = flicker * filmed(after + shutter.offset, shutter.open_for)
        return exposure.expose((values if light is None else values * light).clip(0, 1), rng)

    frames = [frame(0)] * 3
    if plan.has_neighbours or kind == "synthesised":
        # Exposure control changes a neighbour's brightness now and then.
        flicker = float(np.exp(rng.normal(0, 0.15) * (rng.random() < 0.1)))
        for index, after in ((0, -frame_time), (2, 1 - frame_time)):
            frames[index] = frame(after, flicker**after) if after else frames[1]
    events = _synthesised(scene, frames, frame_time) if kind == "synthesised" else NO_EVENTS
    if kind == "simulated":
        sensor = cameras.wild_sensor(rng, grey) if is_wild else cameras.steady_sensor(rng)
        events = _simulated(view, sensor, rng)
        if 0 < shutter.stated < 1 and rng.random() < 0.15:  # none were stored between exposures
            phase = (events[:, 0] + 0.25) % 0.5 - 0.25
            events = events[np.abs(phase) < shutter.stated / 2]
    sharp = filmed(0, shutter.kept)
    target = (
        scene.tone.apply(sharp.clip(0, 1)) if light is None else _night_target(scene, sharp, light)
    )
    timing = Timing(0, 1, frame_time, shutter.stated if kind == "simulated" else 0)
    return Take(frames, events, timing, target.repeat(3 // target.shape[2], axis=2))
