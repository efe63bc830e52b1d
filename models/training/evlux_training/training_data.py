"""Turns a folder into each phase's source of patches."""

from pathlib import Path

from .curricula import Phase
from .data.patches import Blend, PatchSource
from .data.photo_patches import PhotoPatches
from .data.real_events import Recording, load_recordings
from .data.real_patches import RealPatches
from .data.recorded_patches import RecordedPatches
from .data.recordings import FINDERS, Pairing, split_pairings
from .data.sources import Sources, Split, load_sources, read_image
from .data.video_patches import VideoPatches
from .data.voxels import GridSpec
from .trainer import Data

KINDS = ("images", "recordings", *FINDERS)


def image_data(sources: Sources, recordings: list[Recording] | None = None) -> Data:
    def patches(phase: Phase, spec: GridSpec, seed: int) -> PatchSource:
        mix = phase.mix
        stills = PhotoPatches(sources, mix, spec, seed)
        if spec.rule == "colour":
            if not sources.clips:
                raise SystemExit("llve-seg also needs clips, as clips/*/*.mp4.")
            return VideoPatches(sources, None if phase.needs_target_grids else stills, seed)
        if not recordings:
            return stills
        return Blend(stills, RealPatches(recordings, mix.sharpens, spec, seed), mix.recorded_share)

    return patches


def _real_data(recordings: list[Recording]) -> Data:
    def patches(phase: Phase, spec: GridSpec, seed: int) -> PatchSource:
        if spec.rule == "colour":
            raise SystemExit("llve-seg reads no camera's events. Give it --data videos.")
        return RealPatches(recordings, phase.mix.sharpens, spec, seed)

    return patches


def _direction(pairing: Pairing) -> str:
    if pairing.direction:
        return pairing.direction
    is_darker = read_image(pairing.inputs[0]).mean() < read_image(pairing.references[0]).mean()
    return "brightening" if is_darker else "darkening"


def _paired_data(pairings: list[Pairing], kind: str, root: Path) -> Data:
    def patches(phase: Phase, spec: GridSpec, seed: int) -> PatchSource:
        wanted = [p for p in pairings if not phase.direction or _direction(p) == phase.direction]
        if not wanted:
            what = f"{phase.direction} pairs" if pairings else "pairs"
            raise SystemExit(f"{root} holds no {what} in the {kind} layout; see docs/training.md.")
        return RecordedPatches(wanted, spec, seed, phase.needs_target_grids)

    return patches


def load_data(
    kind: str, root: Path, split: Split | None = "training", recordings: Path | None = None
) -> Data | None:
    """None where too little is there to spare any for validation. No `split` takes all frames."""
    if kind == "images":
        real = load_recordings(recordings, split) if recordings else None
        return image_data(load_sources(root, split or "training"), real)
    if kind == "recordings":
        real = load_recordings(root, split)
        return _real_data(real) if real else None
    pairings = split_pairings(FINDERS[kind](root), split)
    return _paired_data(pairings, kind, root) if pairings or split != "validation" else None
