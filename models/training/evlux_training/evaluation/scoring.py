"""Scores as the challenge does: on 8-bit pictures, with the reference's mean as B."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from skimage.color import rgb2lab
from skimage.metrics import peak_signal_noise_ratio, structural_similarity

from ..data.sources import Pixels
from .cases import Case
from .exported import ExportedModel

# For each group of cases, the mean of each measure.
type Scores = dict[str, dict[str, float]]


def chroma(image: Pixels) -> float:
    """The mean of CIELAB's C*."""
    return float(np.linalg.norm(rgb2lab(image[::2, ::2])[..., 1:], axis=-1).mean())


def score(model: ExportedModel, cases: Iterable[Case]) -> Scores:
    measured: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for case in cases:
        brightness = float(case.reference.mean()) / 255
        values = model.run(case.image, case.voxels, brightness, case.neighbours, case.exposure_ms)
        restored = model.finish(values["output"], brightness)
        psnr = peak_signal_noise_ratio(case.reference, restored)
        ssim = structural_similarity(case.reference, restored, channel_axis=2)
        for name in (case.group, *case.also):
            measured[name]["psnr"].append(psnr)
            measured[name]["ssim"].append(ssim)
        if case.group.startswith("real"):
            measured[case.group]["chroma"].append(chroma(restored))
            measured[case.group]["reference's chroma"].append(chroma(case.reference))
        if case.voxels is not None and case.target_voxels is not None:
            height, width = case.image.shape[:2]
            mended = values["restored"][0, :, :height, :width].transpose(1, 2, 0)
            for name, grid in (("raw", case.voxels), ("restored", mended), ("empty", 0 * mended)):
                measured["event error"][name].append(np.abs(case.target_voxels - grid).mean())
    return {
        group: {name: round(float(np.mean(values)), 4) for name, values in measures.items()}
        for group, measures in measured.items()
    }
