"""Whole training frames: an input, its target and the frame's statistics."""

from dataclasses import dataclass, replace

import numpy as np
import torch

from ..networks.statistics import FrameStatistics, moments
from .exposure import Exposure, random_overexposure, random_underexposure
from .framing import reframe, to_grey
from .looks import LEVELS, random_response, through_lens
from .mixes import Mix
from .pairs import bright_pair, dark_pair
from .sources import Floats, Pixels, Sources, to_floats

# Each kind's weight in the loss. Easy kinds weigh more: their small errors count as much in dB.
WEIGHTS = {"real dark": 1.0, "real bright": 0.8, "dark": 1.5, "mild": 2.5, "bright": 0.8}
STATISTICS = FrameStatistics()
# In a wild mix, the share of darkened photos that first take an event camera's look.
LOOK_SHARE = 0.55


@dataclass(frozen=True)
class Scene:
    image: Pixels
    clean: Pixels
    # The target is `clean` times this, clipped.
    target_gain: float
    brightness: float
    statistics: Floats
    moments: Floats
    kind: str
    # None for a real pair.
    exposure: Exposure | None
    # What the events see, and the table that makes `clean` of it.
    seen: Pixels
    response: Pixels

    @property
    def weight(self) -> float:
        return WEIGHTS[self.kind]


def describe(image: Pixels) -> tuple[Floats, Floats]:
    """The frame's statistics and its moments."""
    planes = torch.from_numpy(to_floats(image[: len(image) // 4 * 4, : image.shape[1] // 4 * 4]))
    frame = planes.permute(2, 0, 1)[None]
    return STATISTICS(frame)[0].numpy(), moments(frame)[0].numpy()


def _photo(sources: Sources, rng: np.random.Generator) -> Pixels:
    references = sources.bright_pairs if rng.random() < 0.7 else sources.dark_pairs
    if rng.random() < 0.75:
        photo = sources.photos[rng.integers(len(sources.photos))]
    else:
        photo = references[rng.integers(len(references))][1]
    return reframe([photo], rng, 0.5)[0]


def _gain_for(histogram: Floats, brightness: float) -> float:
    gains = np.geomspace(0.1, 8, 96)
    means = np.minimum(np.outer(gains, np.arange(256) / 255), 1) @ histogram
    return float(np.interp(brightness, means, gains))


def random_exposure(kind: str, rng: np.random.Generator) -> Exposure:
    if kind == "bright":
        return random_overexposure(rng)
    if kind == "dark":
        return random_underexposure(rng, 0.018, 0.18)
    return random_underexposure(rng, 0.16, 0.45 if rng.random() < 0.65 else 1)


def random_scene(sources: Sources, mix: Mix, rng: np.random.Generator) -> Scene:
    kind = str(rng.choice(list(WEIGHTS), p=mix.kinds))
    exposure, response = None, LEVELS
    if kind == "real dark":
        image, clean = dark_pair(sources.dark_pairs, rng, mix.reworks_pairs)
        seen = clean
    elif kind == "real bright":
        image, clean = bright_pair(sources.bright_pairs, rng, mix.reworks_pairs)
        seen = clean
    else:
        seen = _photo(sources, rng)
        exposure = random_exposure(kind, rng)
        if mix.wild_share and kind != "bright" and rng.random() < LOOK_SHARE:
            seen = through_lens(to_grey(seen) if rng.random() < 0.55 else seen, rng)
            response = random_response(seen, rng)
            exposure = replace(exposure, has_colour_noise=rng.random() < 0.25)
        clean = response[seen]
        image = exposure.apply(clean, rng)

    counts = np.bincount(clean[::3, ::3].ravel(), minlength=256)
    histogram = (counts / counts.sum()).astype(np.float32)
    is_prompted = rng.random() < (0.12 if exposure is None else 0.25)
    gain = _gain_for(histogram, rng.uniform(0.05, 0.9)) if is_prompted else 1.0
    brightness = float(np.minimum(gain * np.arange(256) / 255, 1) @ histogram)
    return Scene(image, clean, gain, brightness, *describe(image), kind, exposure, seen, response)
