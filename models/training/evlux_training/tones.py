"""Fits the default model's tones to whole frames, after its training on patches.

A patch shows little of its frame's tones, and nothing of the app's mean matching. Here the encoder
runs once on each frame, and only the small network that reads B is trained, on samples of all.
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from .checkpoints import read_checkpoint, save_checkpoint, system_of
from .data import mixes
from .data.patches import Batch, Patch, PatchSource, Take, patch_of, to_batch
from .data.photo_patches import PhotoPatches
from .data.scenes import random_scene
from .data.sources import Sources, load_sources
from .data.voxels import NO_EVENTS, GridSpec, Timing, grid_spec
from .losses import SATURATION, as_pale_as_target, restoration_loss, saturation_loss
from .networks.evlux import decode
from .plan import Values
from .systems.evlux import Evlux

# A sample is this many blocks across and down, from anywhere in its picture.
BLOCK, BLOCKS = 8, 5
STEPS, BATCH, LEARNING_RATE = 2000, 48, 1e-3
MEAN_ERROR = 0.3
# Of the fit's change. It sees no real recording, and all of it would cost those 0.3 dB.
KEPT_SHARE = 0.5
PROMPT = ("statistics", "tint", "brightness", "curve", "exposure")
PICTURES = ("repaired", "features", "target")


def _whole_frame(sources: Sources, spec: GridSpec, rng: np.random.Generator) -> Patch:
    scene = random_scene(sources, mixes.TONES, rng)
    part = tuple(slice(side // BLOCK * BLOCK) for side in scene.image.shape[:2])
    target = scene.tone.apply(scene.response.take(scene.seen[part]).clip(0, 1))
    take = Take([scene.image[part]] * 3, NO_EVENTS, Timing(), target)
    return patch_of(take, scene.description, spec, scene.weight, scene.paleness)


def _blocks(picture: Tensor, chosen: Tensor) -> Tensor:
    blocks = picture.unfold(2, BLOCK, BLOCK).unfold(3, BLOCK, BLOCK)
    picked = blocks[:, :, chosen // blocks.shape[3], chosen % blocks.shape[3]]
    side = BLOCKS * BLOCK
    return picked.permute(0, 1, 2, 4, 3, 5).reshape(len(picture), -1, side, side)


@torch.no_grad()
def _sample(system: Evlux, patches: list[Patch], is_whole: bool) -> Values:
    batch = to_batch(patches, 0)
    values = dict(batch.sources)
    for stage in system.stages()[1:3]:
        values |= stage.steps[0].apply(values)
    values |= {"target": batch.target, "weight": batch.weight, "paleness": batch.paleness}
    chosen = torch.randint(batch.target[0, 0].numel() // BLOCK**2, (BLOCKS, BLOCKS))
    numbers = (*PROMPT, "weight", "paleness")
    return (
        {name: _blocks(values[name], chosen) for name in PICTURES}
        | {name: values[name] for name in numbers}
        | {"is_whole": torch.full((len(patches), 1, 1, 1), is_whole)}
    )


def collect(system: Evlux, sources: Sources, frames: int) -> Values:
    """As many patches as frames. They bring events and blur, whose handling has to be kept."""
    spec, rng = grid_spec(system.traits()["events"]), np.random.default_rng(7)
    patches: PatchSource = PhotoPatches(sources, mixes.DEFAULT, spec, seed=7)
    samples = [_sample(system, [_whole_frame(sources, spec, rng)], True) for _ in range(frames)]
    samples += [_sample(system, patches.draw(n, 16, 64), False) for n in range(frames // 16)]
    return {name: torch.cat([sample[name] for sample in samples]) for name in samples[0]}


def loss_of(system: Evlux, sample: Values) -> Tensor:
    mixing = system.decoder(*(sample[name] for name in PROMPT))
    output = decode(sample["repaired"], sample["features"], *mixing)
    target, weight = sample["target"], sample["weight"]
    shown, wanted = (each.clamp(0, 1).mean((1, 2, 3), keepdim=True) for each in (output, target))
    matched = torch.where(sample["is_whole"], output * (wanted + 0.01) / (shown + 0.01), output)
    matched = as_pale_as_target(matched, Batch({}, target, weight, sample["paleness"], None))
    return (
        restoration_loss(matched, target, sample["brightness"], weight)
        + SATURATION * saturation_loss(matched, target, weight)
        + MEAN_ERROR * (shown - wanted).abs().mean()
    )


def fit(system: Evlux, samples: Values, steps: int = STEPS) -> None:
    before = [parameter.detach().clone() for parameter in system.decoder.parameters()]
    optimiser = torch.optim.AdamW(system.decoder.parameters(), LEARNING_RATE, (0.9, 0.99))
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * min((step + 1) / 50, 1 - step / steps)
        chosen = torch.randint(len(samples["target"]), (BATCH,))
        torch.autograd.backward(loss_of(system, {k: v[chosen] for k, v in samples.items()}))
        optimiser.step()
        optimiser.zero_grad()
    for parameter, start in zip(system.decoder.parameters(), before, strict=True):
        parameter.detach().lerp_(start, 1 - KEPT_SHARE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", type=Path, help="the image sets; see docs/training.md")
    parser.add_argument("checkpoint", type=Path, help="of the default model")
    parser.add_argument("result", type=Path, help="for the fitted weights")
    parser.add_argument("--frames", type=int, default=2000)
    arguments = parser.parse_args()
    saved = read_checkpoint(arguments.checkpoint)
    system = system_of(saved)
    if not isinstance(system, Evlux):
        raise SystemExit(f"{arguments.checkpoint} is not of the default model.")
    torch.manual_seed(0)
    fit(system, collect(system, load_sources(arguments.images, "training"), arguments.frames))
    kept = {key: saved[key] for key in ("system", "scale", "data", "step")}
    save_checkpoint(arguments.result, kept | {"network": system.state_dict()})


if __name__ == "__main__":
    main()
