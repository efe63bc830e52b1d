"""Whole training frames: an input, its target and the frame's statistics."""

from dataclasses import dataclass, replace

import numpy as np
import torch

from ..networks.statistics import FrameStatistics, moments
from .events import LUMA
from .exposure import Exposure, log_uniform, random_overexposure, random_underexposure
from .looks import LEVELS, random_response, through_lens
from .mixes import Mix
from .sources import Floats, Pair, Pixels, Sources, to_floats, to_pixels

# Each kind's weight in the loss. Easy kinds weigh more: their small errors count as much in dB.
WEIGHTS = {"real dark": 1.0, "real bright": 0.8, "dark": 1.5, "mild": 2.5, "bright": 0.8}
STATISTICS = FrameStatistics()
SMALLEST_SIDE = 128
# In a wild mix, the share of darkened photos that first take an event camera's look.
LOOK_SHARE = 0.55
# LOL's training references are about 0.6 times as saturated as their inputs.
SATURATION_BOOST = 1.7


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


def to_grey(image: Pixels) -> Pixels:
    return np.repeat(np.rint(image @ LUMA).astype(np.uint8)[..., None], 3, axis=-1)


def _reframe(
    images: list[Pixels], rng: np.random.Generator, smallest: float, grey_share: float = 0.1
) -> list[Pixels]:
    """The same random crop, flips and loss of colour for every image."""
    height, width = images[0].shape[:2]
    rows, columns = (
        max(int(n * rng.uniform(smallest, 1)) // 4 * 4, SMALLEST_SIDE) for n in (height, width)
    )
    top, left = rng.integers(height - rows + 1), rng.integers(width - columns + 1)
    down, across = rng.choice([1, -1], 2)
    views = [i[top : top + rows, left : left + columns][::down, ::across] for i in images]
    if rng.random() < 0.3:
        views = [view.transpose(1, 0, 2) for view in views]
    convert = to_grey if rng.random() < grey_share else np.ascontiguousarray
    return [convert(view) for view in views]


def _real_pair(pairs: list[Pair], rng: np.random.Generator, may_dim: bool) -> Pair:
    image, clean = _reframe(list(pairs[rng.integers(len(pairs))]), rng, 0.6)
    if may_dim and rng.random() < 0.25:
        image = to_pixels(to_floats(image) * np.float32(log_uniform(rng, 0.6, 1.2)))
    return image, clean


def _saturated(image: Pixels, factor: float) -> Pixels:
    values = to_floats(image)
    grey = values.mean(axis=-1, keepdims=True)
    return to_pixels(grey + np.float32(factor) * (values - grey))


def _reworked_dark_pair(pairs: list[Pair], rng: np.random.Generator) -> Pair:
    # These pairs have a tone curve, which grey frames from a linear sensor must not get.
    image, clean = _reframe(list(pairs[rng.integers(len(pairs))]), rng, 0.35, grey_share=0)
    if rng.random() < 0.3:
        image, clean = (np.ascontiguousarray(each[..., ::-1]) for each in (image, clean))
    if rng.random() < 0.5:
        image = to_pixels(to_floats(image) * np.float32(log_uniform(rng, 0.6, 1.5)))
    # Paler scenes too, or a frame with little colour would pass for a linear camera's.
    saturation = rng.uniform(0.5, 1) if rng.random() < 0.4 else 1
    return _saturated(image, saturation), _saturated(clean, saturation * SATURATION_BOOST)


def _photo(sources: Sources, rng: np.random.Generator) -> Pixels:
    references = sources.bright_pairs if rng.random() < 0.7 else sources.dark_pairs
    if rng.random() < 0.75:
        photo = sources.photos[rng.integers(len(sources.photos))]
    else:
        photo = references[rng.integers(len(references))][1]
    return _reframe([photo], rng, 0.5)[0]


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
    if kind == "real dark" and mix.reworks_dark_pairs:
        image, clean = _reworked_dark_pair(sources.dark_pairs, rng)
        seen = clean
    elif kind == "real dark":
        image, clean = _real_pair(sources.dark_pairs, rng, may_dim=True)
        seen = clean
    elif kind == "real bright":
        image, clean = _real_pair(sources.bright_pairs, rng, may_dim=False)
        seen = clean
    else:
        seen = _photo(sources, rng)
        exposure = random_exposure(kind, rng)
        if mix.wild_share and kind != "bright" and rng.random() < LOOK_SHARE:
            seen = through_lens(to_grey(seen) if rng.random() < 0.55 else seen, rng)
            response = random_response(seen, rng)
            exposure = replace(exposure, has_colour_noise=rng.random() < 0.15)
        clean = response[seen]
        image = exposure.apply(clean, rng)

    counts = np.bincount(clean[::3, ::3].ravel(), minlength=256)
    histogram = (counts / counts.sum()).astype(np.float32)
    is_prompted = rng.random() < (0.12 if exposure is None else 0.25)
    gain = _gain_for(histogram, rng.uniform(0.05, 0.9)) if is_prompted else 1.0
    brightness = float(np.minimum(gain * np.arange(256) / 255, 1) @ histogram)
    return Scene(image, clean, gain, brightness, *describe(image), kind, exposure, seen, response)
