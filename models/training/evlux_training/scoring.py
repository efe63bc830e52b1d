"""Restores whole frames as the app does, and scores them as the challenge does."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from skimage.metrics import peak_signal_noise_ratio, structural_similarity
from torch.nn import functional

from .data import events
from .data.exposure import Exposure
from .data.sources import Floats, Pixels, Sources, to_floats, to_pixels
from .networks.evlux import BINS, SIZE_MULTIPLE, Evlux

DARKENED = (0.05, 0.01, 0.003)
MILDLY_DARKENED = 0.125


class Case(NamedTuple):
    group: str
    image: Pixels
    reference: Pixels
    grid: events.Grid | None = None


def match_mean(values: Floats, brightness: float) -> Floats:
    """Applies the one gain that, after clipping, brings the mean to `brightness`."""
    sample, low, high = values[::2, ::2], 0.0, 512.0
    for _ in range(24):
        gain = (low + high) / 2
        low, high = (gain, high) if (sample * gain).clip(0, 1).mean() < brightness else (low, gain)
    return values * np.float32(low)


@torch.no_grad()
def restore(network: Evlux, case: Case) -> Pixels:
    height, width = case.image.shape[:2]
    grid = np.zeros((height, width, BINS), dtype=np.int8) if case.grid is None else case.grid
    padding = (0, -width % SIZE_MULTIPLE, 0, -height % SIZE_MULTIPLE)
    image, voxels = (
        functional.pad(torch.from_numpy(array).permute(2, 0, 1)[None].float(), padding, mode)
        for array, mode in ((to_floats(case.image), "reflect"), (grid, "constant"))
    )
    brightness = float(case.reference.mean()) / 255
    output = network(image, voxels, network.statistics(image), torch.full((1, 1, 1, 1), brightness))
    return to_pixels(match_mean(output[0, :, :height, :width].permute(1, 2, 0).numpy(), brightness))


def _test_grid(photo: Pixels, height: int, width: int, rng: np.random.Generator) -> events.Grid:
    tiled = np.pad(photo, ((0, height), (0, width), (0, 0)), "symmetric")[:height, :width]
    motion = events.straight_motion(rng, height, width, rng.uniform(2, 8))
    return events.simulate(tiled, 0, 0, motion, events.Sensor(), rng)


def cases(sources: Sources) -> Iterator[Case]:
    yield from (Case("real dark", *pair) for pair in sources.dark_pairs)
    yield from (Case("real over-exposed", *pair) for pair in sources.bright_pairs)
    rng = np.random.default_rng(0)
    for index, photo in enumerate(sources.photos):
        height, width = photo.shape[:2]
        own = _test_grid(photo, height, width, rng)
        foreign = _test_grid(sources.photos[index - 1], height, width, rng)
        for light_gain in DARKENED:
            dark = Exposure(light_gain).apply(photo, rng)
            yield Case("darkened, own events", dark, photo, own)
            yield Case("darkened, another scene's events", dark, photo, foreign)
            yield Case("darkened, no events", dark, photo)
        mild = Exposure(MILDLY_DARKENED).apply(photo, rng)
        yield Case("mildly darkened, own events", mild, photo, own)
        yield Case("mildly darkened, no events", mild, photo)


def score_table(network: Evlux, sources: Sources) -> str:
    """Mean PSNR and SSIM for each group of cases, beside those of a plain matched gain."""
    scores: dict[str, list[list[float]]] = {}
    for case in cases(sources):
        gained = to_pixels(match_mean(to_floats(case.image), float(case.reference.mean()) / 255))
        restored = restore(network, case)
        scores.setdefault(case.group, []).append(
            [
                peak_signal_noise_ratio(case.reference, restored),
                structural_similarity(case.reference, restored, channel_axis=2),
                peak_signal_noise_ratio(case.reference, gained),
            ]
        )
    row = "{:34} {:6.2f} dB / {:.3f}   gain: {:5.2f} dB"
    return "\n".join(row.format(group, *np.mean(rows, axis=0)) for group, rows in scores.items())
