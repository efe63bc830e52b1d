"""Fits the default model's weights of release 0.4 into today's network, for `--start`."""

import torch
from torch import Tensor

from .networks.event_mixer import BINS, INTEGRALS, PATTERNS, SLICES
from .networks.levelling import VIEW_CHANNELS

type Weights = dict[str, Tensor]


def _widened(old: Tensor, new: Tensor) -> Tensor:
    """The inputs that a layer has gained start without effect."""
    widened = torch.zeros_like(new)
    widened[:, : old.shape[1]] = old
    return widened


def from_release_04(old: Weights, new: Weights) -> Weights:
    """That network read 64 bins from the first event to the last, and scaled some activations."""

    def coarser(name: str) -> Tensor:
        return old[name].reshape(len(old[name]), BINS, -1).mean(dim=2)

    weights = dict(old)
    factors = weights["encoder.mixer.factors"] = new["encoder.mixer.factors"].clone()
    factors[INTEGRALS : INTEGRALS + PATTERNS, :BINS] = coarser("encoder.mix_bins.weight") / 2
    for name in ("encoder.stem.weight", "encoder.skip.weight", "decoder.condition.0.weight"):
        weights[name] = _widened(old[name], new[name])
        if name.startswith("encoder"):
            weights[name][:, VIEW_CHANNELS:] *= 2
    condition = "encoder.condition.0.weight"
    weights[condition] = _widened(old[condition], new[condition])
    gating = "encoder.gating."
    if f"{gating}district_judge.weight" in old:
        factors[-SLICES:, :BINS] = coarser(f"{gating}slice_bins.weight")
        weights[f"{gating}readings.weight"] = 3 * old[f"{gating}readings.weight"]
        own, near, scale = old[f"{gating}judge.0.weight"].chunk(3, dim=1)
        far, far_scale = old[f"{gating}district_judge.weight"].chunk(2, dim=1)
        weights[f"{gating}judge.weight"] = torch.cat([own, 3 * near, 4 * far, scale, far_scale], 1)
        biases = old[f"{gating}judge.0.bias"], old[f"{gating}district_judge.bias"]
        weights[f"{gating}judge.bias"] = biases[0] + biases[1]
    return weights
