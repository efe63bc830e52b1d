"""What PSNR on the image sets hides: real events, colour, and video."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from skimage.color import rgb2lab
from skimage.metrics import peak_signal_noise_ratio
from skimage.transform import downscale_local_mean

from ..data.colour_events import threshold_for
from ..data.events import BINS
from ..data.exposure import Exposure
from ..data.framing import to_grey
from ..data.real_events import Recordings
from ..data.sources import Floats, Pair, Pixels, Sources
from ..data.synthesis import synthesise
from ..data.voxels import Voxels, from_sums, polarity_sums
from .cases import DARKENED
from .exported import ExportedModel
from .scoring import Scores

FLICKER_BLOCK = 16
# From the middle of each clip, where every frame has both its neighbours.
VIDEO_FRAMES = 8


def _restore(model: ExportedModel, image: Pixels, clean: Pixels, sums: Voxels | None) -> Pixels:
    brightness = float(clean.mean()) / 255
    voxels = from_sums(sums, model.spec) if model.spec and sums is not None else None
    return model.finish(model.run(image, voxels, brightness)["output"], brightness)


def _means(values: dict[str, list[float]]) -> dict[str, float]:
    return {name: round(float(np.mean(each)), 3) for name, each in values.items()}


def real_event_scores(model: ExportedModel, recordings: Recordings) -> Scores:
    """PSNR of darkened frames. Events turned upside down show whether their presence is a label."""
    if not model.spec or model.spec.rule == "colour":
        raise SystemExit(f"{model.manifest['name']} takes no camera's events.")
    scores = {}
    for name, shots in recordings.items():
        rng = np.random.default_rng(3)
        psnr: dict[str, list[float]] = {"own": [], "none": [], "turned": []}
        for frame, events in shots:
            sums = polarity_sums(events, len(frame), frame.shape[1], BINS)
            for dark in (Exposure(light_gain).apply(frame, rng) for light_gain in DARKENED):
                for kind, grid in (("own", sums), ("none", None), ("turned", sums[::-1, ::-1])):
                    restored = _restore(model, dark, frame, grid)
                    psnr[kind].append(peak_signal_noise_ratio(frame, restored))
        scores[name] = _means(psnr)
    return scores


def chroma(image: Pixels) -> float:
    """The mean of CIELAB's C*."""
    return float(np.linalg.norm(rgb2lab(image[::2, ::2])[..., 1:], axis=-1).mean())


def colour_scores(model: ExportedModel, sources: Sources) -> Scores:
    def darkened(photos: list[Pixels], has_colour_noise: bool = False) -> Iterable[Pair]:
        rng = np.random.default_rng(4)
        for index, photo in enumerate(photos):
            exposure = Exposure(DARKENED[index % 3], has_colour_noise=has_colour_noise)
            yield exposure.apply(photo, rng), photo

    greys = [to_grey(photo) for photo in sources.photos]
    groups = {
        "real dark": sources.dark_pairs,
        "real over-exposed": sources.bright_pairs,
        "darkened": darkened(sources.photos),
        "grey": darkened(greys),
        "grey with colour noise": darkened(greys, has_colour_noise=True),
    }
    scores = {}
    for name, pairs in groups.items():
        both = [(chroma(_restore(model, *pair, None)), chroma(pair[1])) for pair in pairs]
        scores[name] = _means({"output": [b[0] for b in both], "reference": [b[1] for b in both]})
    return scores


def _block_errors(output: Pixels, reference: Pixels) -> Floats:
    """As in src/metrics/flicker.ts."""
    error = (output.astype(np.float32) - reference).mean(axis=-1)
    # Dividing by the filled share gives the blocks at the edges their own mean.
    sums, filled = (downscale_local_mean(a, FLICKER_BLOCK) for a in (error, np.ones_like(error)))
    blocks: Floats = sums / filled
    return blocks


def video_scores(
    model: ExportedModel, clips: list[list[Pixels]], has_events: bool
) -> dict[str, float]:
    """On darkened clips, with the events that the app would synthesise or with none."""
    measured: dict[str, list[float]] = {"psnr": [], "flicker": []}
    for number, whole in enumerate(clips):
        clip = whole[len(whole) // 2 - VIDEO_FRAMES // 2 - 1 :][: VIDEO_FRAMES + 2]
        for light_gain in DARKENED:
            rng = np.random.default_rng([5, number])
            dark = [Exposure(light_gain).apply(frame, rng) for frame in clip]
            errors = []
            for index in range(1, len(clip) - 1):
                around = dark[index - 1 : index + 2]
                sums = synthesise(around, threshold_for(dark[index])) if has_events else None
                restored = _restore(model, dark[index], clip[index], sums)
                measured["psnr"].append(peak_signal_noise_ratio(clip[index], restored))
                errors.append(_block_errors(restored, clip[index]))
            measured["flicker"] += [float(np.abs(b - a).mean()) for a, b in pairwise(errors)]
    return _means(measured)
