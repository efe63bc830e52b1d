"""Whole training frames: what the cameras see, how it is degraded, and the frame's description."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .curve import Curve, curve_for
from .exposure import Exposure, as_video, log_uniform, random_overexposure, random_underexposure
from .framing import reframe, to_grey
from .looks import LEVELS, lamplight, random_response, through_lens
from .mixes import Kinds, Mix
from .pairs import random_pair
from .patches import Description, describe
from .sources import Floats, Pixels, Sources, is_grey, to_pixels
from .variety import varied

# Each kind's weight in the loss. Easy kinds weigh more: their small errors count as much in dB.
WEIGHTS: dict[str, float] = Kinds(0.9, 1.1, 1.1, 1.6, 2.3, 0.9, 1.0)._asdict()
# LOL's training references have about half the chroma of their own inputs under the curve, and
# some have less.
LOL_PALENESS = 2.5
# In a wild mix, the share of photos that first take an event camera's look.
LOOK_SHARE = 0.62
# The share of night scenes that a video camera takes, whose shadows are dim and off colour.
NIGHT_VIDEO_SHARE = 0.7
# The least factor on a dark frame's values: of a photo camera, in general, and of an event camera.
DARKEST_PHOTO, DARKEST, NOISE_FLOOR = 0.04, 0.018, 0.005
UNTOUCHED = Exposure(1, shot_variance=0, read_variance=0)
# Within this of its own mean, in the logarithm, a frame is not given a reference's tones.
OWN_MEAN = 0.25


@dataclass(frozen=True)
class Scene:
    kind: str
    image: Pixels
    description: Description
    # What the events see. `response` and `light` make the well-exposed frame of it, and `tone`
    # the target of that.
    seen: Pixels
    response: Floats
    light: Floats | None
    tone: Curve
    # None for a real pair.
    exposure: Exposure | None

    @cached_property
    def is_grey(self) -> bool:
        return is_grey(self.seen)

    @property
    def weight(self) -> float:
        return WEIGHTS[self.kind]

    @property
    def paleness(self) -> float:
        return LOL_PALENESS if self.kind == "real_dark" else 1.0


def _photo(sources: Sources, rng: np.random.Generator) -> Pixels:
    references = sources.bright_pairs if rng.random() < 0.7 else sources.dark_pairs
    if rng.random() < 0.75:
        photo = sources.photos[rng.integers(len(sources.photos))]
    else:
        photo = references[rng.integers(len(references))][1]
    return reframe([photo], rng, 0.45)[0]


def random_exposure(
    kind: str,
    rng: np.random.Generator,
    is_photo_camera: bool = False,
    darkest: float = DARKEST,
    has_colour: bool = True,
) -> Exposure:
    if kind == "bright":
        return random_overexposure(rng, is_photo_camera)
    if kind == "dark":
        value_gain = log_uniform(rng, DARKEST_PHOTO if is_photo_camera else darkest, 0.16)
    elif kind == "night" or rng.random() < 0.15:
        value_gain = 1
    else:
        value_gain = log_uniform(rng, 0.16, 0.45 if rng.random() < 0.6 else 1)
    return random_underexposure(rng, value_gain, is_photo_camera, has_colour)


def blowing_out(clean: Pixels, rng: np.random.Generator) -> Exposure:
    """An over-exposure that clips a fair part of even a dim frame."""
    exposure = random_overexposure(rng)
    level = max(np.quantile(clean[::4, ::4], rng.uniform(0.25, 0.85)) / 255, 0.05)
    return replace(exposure, light_gain=max(float(level) ** -exposure.gamma, 1.3))


def random_tone(clean: Pixels, rng: np.random.Generator, chance: float) -> tuple[Curve, float]:
    """The curve from the well-exposed frame to the target, and B. `chance` is that of a new B."""
    sample = clean[::3, ::3]
    if rng.random() >= chance:
        return Curve(), float(sample.mean()) / 255
    brightness = rng.uniform(0.05, 0.9) if rng.random() < 0.5 else rng.uniform(0.25, 0.6)
    return curve_for(sample, brightness), brightness


def random_scene(sources: Sources, mix: Mix, rng: np.random.Generator) -> Scene:
    kind = str(rng.choice(Kinds._fields, p=mix.kinds))
    pairs = {
        "real_dark": sources.dark_pairs,
        "real_under": sources.under_pairs or sources.dark_pairs,
        "real_over": sources.bright_pairs,
    }
    if kind in pairs:
        image, seen = random_pair(pairs[kind], rng, kind != "real_over")
        tone, brightness = random_tone(seen, rng, 0.12)
        if abs(np.log(brightness * 255 / (image[::3, ::3].mean() + 0.1))) < OWN_MEAN:
            tone, brightness = random_tone(seen, rng, 0)
        return Scene(kind, image, describe(image, brightness), seen, LEVELS, None, tone, None)

    seen, response = _photo(sources, rng), LEVELS
    if mix.varied_share and rng.random() < mix.varied_share:
        seen = varied(seen, rng)
    if kind == "mild" and rng.random() < mix.untouched_share:
        # A frame at its own mean keeps its tones, even if they look like an over-exposure's.
        if rng.random() < 0.25:
            seen = random_pair(sources.bright_pairs, rng, False)[0]
        description = describe(seen, float(seen.mean()) / 255)
        return Scene(kind, seen, description, seen, response, None, Curve(), UNTOUCHED)
    is_video = kind == "night" and not is_grey(seen) and rng.random() < NIGHT_VIDEO_SHARE
    has_look = not is_video and rng.random() < LOOK_SHARE * mix.wild_share
    is_photo_camera = is_video or (
        not has_look and not is_grey(seen) and rng.random() < mix.photo_camera_share
    )
    if has_look:
        seen = through_lens(to_grey(seen) if rng.random() < 0.65 else seen, rng)
        response = random_response(seen, rng)
    darkest = NOISE_FLOOR if has_look else DARKEST
    exposure = random_exposure(kind, rng, is_photo_camera, darkest, not is_grey(seen))
    exposure = as_video(exposure, rng) if is_video else exposure
    dimmest = log_uniform(rng, *((0.01, 0.1) if is_video else (0.0005, 0.01)))
    light = lamplight(seen.shape[:2], rng, dimmest) if kind == "night" else None
    values = response.take(seen[..., :1] if is_grey(seen) else seen)
    values = (values if light is None else values * light).clip(0, 1)
    clean = to_pixels(values)
    if has_look and kind == "bright":
        exposure = blowing_out(clean, rng)
    if kind == "night":
        exposure = replace(exposure, shot_variance=exposure.shot_variance / 10, read_variance=0)
    exposure = replace(exposure, has_colour_noise=rng.random() < 0.12)
    image = exposure.expose(values, rng)
    tone, brightness = random_tone(clean, rng, 1 if kind == "night" else 0.25)
    return Scene(kind, image, describe(image, brightness), seen, response, light, tone, exposure)
