"""Scores as the challenge does: on 8-bit pictures, with the reference's mean as B."""

from collections import defaultdict

import numpy as np
from skimage.metrics import peak_signal_noise_ratio, structural_similarity

from ..data.sources import Sources
from .cases import cases
from .exported import ExportedModel

# For each group of cases, the mean of each measure.
type Scores = dict[str, dict[str, float]]


def score(model: ExportedModel, sources: Sources) -> Scores:
    measured: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for case in cases(sources, model.spec):
        brightness = float(case.reference.mean()) / 255
        values = model.run(case.image, case.voxels, brightness)
        restored = model.finish(values["output"], brightness)
        group = measured[case.group]
        group["psnr"].append(peak_signal_noise_ratio(case.reference, restored))
        group["ssim"].append(structural_similarity(case.reference, restored, channel_axis=2))
        if case.voxels is not None and case.target_voxels is not None:
            height, width = case.image.shape[:2]
            mended = values["restored"][0, :, :height, :width].transpose(1, 2, 0)
            for name, grid in (("raw", case.voxels), ("restored", mended), ("empty", 0 * mended)):
                measured["event error"][name].append(np.abs(case.target_voxels - grid).mean())
    return {
        group: {name: round(float(np.mean(values)), 4) for name, values in measures.items()}
        for group, measures in measured.items()
    }
