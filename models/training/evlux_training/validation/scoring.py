"""Runs a network on whole frames, in one view, and brings its mean to B by the curve."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import torch
from skimage.color import rgb2lab
from skimage.metrics import peak_signal_noise_ratio, structural_similarity

from ..data.curve import curve_for
from ..data.sources import Floats, Pixels, to_floats, to_pixels
from ..data.voxels import grid_spec
from ..plan import Plan, Values
from .cases import Case

# For each group of cases, the mean of each measure.
type Scores = dict[str, dict[str, float]]


def sources_of(manifest: dict[str, Any], case: Case, brightness: float) -> Values:
    spec, multiple = grid_spec(manifest["events"]), manifest["sizeMultiple"]
    height, width = case.image.shape[:2]

    def planes(array: Floats, is_mirrored: bool = True) -> torch.Tensor:
        padding = (0, -height % multiple), (0, -width % multiple), (0, 0)
        padded = np.pad(array, padding, "reflect" if is_mirrored else "constant")
        return torch.from_numpy(padded).float().permute(2, 0, 1)[None].contiguous()

    def numbers(*values: float) -> torch.Tensor:
        return torch.tensor(values).float().view(1, -1, 1, 1)

    before, after = case.neighbours or [case.image] * 2
    no_events = np.zeros((height, width, spec.channels), np.float32)
    return {
        "image": planes(to_floats(case.image)),
        "image-1": planes(to_floats(before)),
        "image+1": planes(to_floats(after)),
        "voxels": planes(
            no_events if case.voxels is None else case.voxels, spec.padding == "mirror"
        ),
        "brightness": numbers(brightness),
        "curve": numbers(*curve_for(case.image, brightness)),
        "exposure": numbers(case.exposure_ms),
        "size": numbers(height, width),
    }


@torch.no_grad()
def output_of(plan: Plan, case: Case) -> Pixels:
    brightness, (height, width) = float(case.reference.mean()) / 255, case.image.shape[:2]
    is_brightening = case.reference.mean() > case.image.mean()
    sources = sources_of(plan.manifest, case, brightness)
    output = plan.run(sources, "brightening" if is_brightening else "darkening")
    return to_pixels(output[0, :, :height, :width].permute(1, 2, 0).numpy())


def chroma(image: Pixels) -> float:
    """The mean of CIELAB's C*."""
    return float(np.linalg.norm(rgb2lab(image[::2, ::2])[..., 1:], axis=-1).mean())


def score(restore: Callable[[Case], Pixels], cases: Iterable[Case]) -> Scores:
    measured: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for case in cases:
        output, reference = restore(case), case.reference
        picture = to_pixels(curve_for(output, reference.mean() / 255).apply(to_floats(output)))
        psnr = peak_signal_noise_ratio(reference, picture)
        ssim = structural_similarity(reference, picture, channel_axis=2)
        for name in (case.group, *case.also):
            measured[name]["psnr"].append(psnr)
            measured[name]["ssim"].append(ssim)
        if case.group.startswith("real"):
            measured[case.group]["chroma"].append(chroma(picture))
            measured[case.group]["reference's chroma"].append(chroma(reference))
    return {
        group: {name: float(np.mean(values)) for name, values in measures.items()}
        for group, measures in measured.items()
    }
