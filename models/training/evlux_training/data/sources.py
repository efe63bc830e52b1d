"""Finds and loads the image sets, and keeps training, validation and test apart."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import av
import numpy as np
from numpy.typing import NDArray
from PIL import Image

type Pixels = NDArray[np.uint8]
type Floats = NDArray[np.float32]
type Pair = tuple[Pixels, Pixels]
type Split = Literal["training", "validation"]

VALIDATION_EVERY = 18


@dataclass(frozen=True)
class Sources:
    """Pairs are (input, reference); every image is H x W x 3."""

    dark_pairs: list[Pair]
    bright_pairs: list[Pair]
    photos: list[Pixels]
    # The darker frames of exposure brackets.
    under_pairs: list[Pair] = field(default_factory=list)
    clips: list[list[Pixels]] = field(default_factory=list)


def read_image(path: Path) -> Pixels:
    return np.array(Image.open(path).convert("RGB"))


def read_clip(path: Path) -> list[Pixels]:
    with av.open(path) as container:
        frames = container.decode(video=0)
        return [np.asarray(frame.to_ndarray(format="rgb24"), dtype=np.uint8) for frame in frames]


def to_floats(pixels: Pixels) -> Floats:
    return pixels.astype(np.float32) / np.float32(255)


def to_pixels(values: Floats) -> Pixels:
    return np.rint(values.clip(0, 1) * 255).astype(np.uint8)


def is_grey(pixels: Pixels) -> bool:
    # A sample first, which settles nearly every colour picture.
    views = pixels[::8, ::8], pixels
    return all(np.array_equal(each[..., 0], each[..., c]) for each in views for c in (1, 2))


def _share[T](scenes: list[T], split: Split) -> list[T]:
    held_out = split == "validation"
    return [s for i, s in enumerate(scenes) if (i % VALIDATION_EVERY == 7) == held_out]


def _scene_folders(root: Path) -> list[Path]:
    return sorted(path for path in root.iterdir() if path.is_dir())


def _bracket_pairs(scenes: list[Path]) -> list[Pair]:
    return [
        (read_image(over), read_image(scene / "ref.jpg"))
        for scene in scenes
        for over in sorted(scene.glob("over*"))
    ]


def _under_pairs(folder: Path, scenes: list[Path]) -> list[Pair]:
    """A scene's darker frames go wherever its brighter ones do, since they share a reference."""
    return [
        (read_image(under), read_image(scene / "ref.jpg"))
        for scene in scenes
        for under in sorted((folder / scene.parent.name / scene.name).glob("under*"))
    ]


def load_sources(root: Path, split: Split) -> Sources:
    lol = root / "pairs-train/lol-our485"
    dark_pairs = [
        (read_image(lol / pair["low"]), read_image(lol / pair["high"]))
        for pair in _share(json.loads((lol / "index.json").read_text())["pairs"], split)
    ]
    hdrps = _share(_scene_folders(root / "over-train/hdrps"), split)
    sice = _share(_scene_folders(root / "over-train/sice"), split)
    photo_sets = ("bsds500", "urban100", "text-and-charts")
    photos = [path for name in photo_sets for path in sorted((root / "photos" / name).iterdir())]
    clips = sorted(path for path in root.glob("clips/*/*.mp4") if path.parent.name != "vid4")
    return Sources(
        dark_pairs,
        _bracket_pairs(hdrps + sice),
        [read_image(path) for path in _share(photos, split)],
        _under_pairs(root / "under-train", hdrps + sice),
        [read_clip(path) for path in _share(clips, split)],
    )
