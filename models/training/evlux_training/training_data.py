"""Turns a folder into each phase's source of patches."""

from pathlib import Path

from .curricula import Phase
from .data.patches import PatchSource
from .data.photo_patches import PhotoPatches
from .data.recorded_patches import RecordedPatches
from .data.recordings import FINDERS, Pairing
from .data.sources import Sources, load_sources, read_image
from .data.video_patches import VideoPatches
from .data.voxels import GridSpec
from .trainer import Data

KINDS = ("images", *FINDERS)


def image_data(sources: Sources) -> Data:
    def patches(phase: Phase, spec: GridSpec, seed: int) -> PatchSource:
        stills = PhotoPatches(sources, phase.mix, spec, seed)
        if spec.rule != "colour":
            return stills
        if not sources.clips:
            raise SystemExit("llve-seg also needs clips, as clips/*/*.mp4.")
        return VideoPatches(sources, None if phase.needs_target_grids else stills, seed)

    return patches


def _direction(pairing: Pairing) -> str:
    if pairing.direction:
        return pairing.direction
    is_darker = read_image(pairing.inputs[0]).mean() < read_image(pairing.references[0]).mean()
    return "brightening" if is_darker else "darkening"


def recorded_data(kind: str, root: Path) -> Data:
    pairings = [pairing for pairing in FINDERS[kind](root) if pairing.inputs]

    def patches(phase: Phase, spec: GridSpec, seed: int) -> PatchSource:
        wanted = [p for p in pairings if not phase.direction or _direction(p) == phase.direction]
        if not wanted:
            what = f"{phase.direction} pairs" if pairings else "pairs"
            raise SystemExit(f"{root} holds no {what} in the {kind} layout; see docs/training.md.")
        return RecordedPatches(wanted, spec, seed, phase.needs_target_grids)

    return patches


def load_data(kind: str, root: Path) -> Data:
    return (
        image_data(load_sources(root, "training"))
        if kind == "images"
        else recorded_data(kind, root)
    )
