"""Reads and writes a training run's state, and the weights that a run can start from."""

from pathlib import Path
from typing import Any

import torch

from .migration import from_release_04
from .systems.catalogue import SYSTEMS
from .systems.system import System

# Checkpoints up to release 0.4.1 carry no version, and count as 1.
VERSION = 2
WEIGHTS_FILE = "weights.pt"


def save_checkpoint(path: Path, state: dict[str, Any]) -> None:
    # Renamed into place, so that an interruption never leaves half a file.
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    torch.save({"version": VERSION} | state, partial)
    partial.replace(path)


def read_checkpoint(path: Path) -> dict[str, Any]:
    """`path` may also be an exported model's folder, which holds the weights alone."""
    path = path / WEIGHTS_FILE if path.is_dir() else path
    if not path.is_file():
        raise SystemExit(f"{path} does not exist.")
    saved: dict[str, Any] = torch.load(path, map_location="cpu")
    if saved.get("version", 1) > VERSION:
        raise SystemExit(f"{path} was written by a later release of Evlux.")
    return {"version": 1, "system": "evlux", "scale": "compact", "data": "images"} | saved


def assert_same_network(saved: dict[str, Any], path: Path) -> None:
    """The compact sizes of version 1 corrected a plain gain, where today's correct the curve."""
    if saved["version"] < VERSION and saved["scale"] == "compact":
        raise SystemExit(
            f"{path} is of release 0.4.1 or earlier. Name a new checkpoint, and --start {path}."
        )


def system_of(saved: dict[str, Any]) -> System:
    system = SYSTEMS[saved["system"]](saved["scale"])
    system.load_state_dict(saved["network"])
    return system.eval()


def adopt_weights(system: System, path: Path) -> None:
    """Takes every weight that the checkpoint has under the same name and shape."""
    own, saved = system.state_dict(), read_checkpoint(path)
    weights = saved["network"]
    if "encoder.mix_bins.weight" in weights and "encoder.mixer.factors" in own:
        weights = from_release_04(weights, own)
    fitting = {n: w for n, w in weights.items() if n in own and own[n].shape == w.shape}
    if 2 * len(fitting) < len(own):
        raise SystemExit(f"{path} is of another system or size, so a run cannot start from it.")
    system.load_state_dict(fitting, strict=False)
