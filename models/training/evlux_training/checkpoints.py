"""Reads and writes a training run's state."""

from pathlib import Path
from typing import Any

import torch

from .systems.catalogue import SYSTEMS
from .systems.evlux import Evlux02
from .systems.system import System


def save_checkpoint(path: Path, state: dict[str, Any]) -> None:
    # Renamed into place, so that an interruption never leaves half a file.
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    torch.save(state, partial)
    partial.replace(path)


def read_checkpoint(path: Path) -> dict[str, Any]:
    """One that names no system is the default model's."""
    saved: dict[str, Any] = torch.load(path, map_location="cpu")
    return {"system": "evlux", "scale": "compact", "data": "images"} | saved


def is_of_release_02(saved: dict[str, Any]) -> bool:
    return saved["system"] == "evlux" and "decoder.hidden.weight" in saved["network"]


def system_of(saved: dict[str, Any]) -> System:
    system = (Evlux02 if is_of_release_02(saved) else SYSTEMS[saved["system"]])(saved["scale"])
    system.load_state_dict(saved["network"])
    return system.eval()


def adopt_weights(system: System, path: Path) -> None:
    """Takes every weight that the checkpoint has under the same name and shape."""
    own, saved = system.state_dict(), read_checkpoint(path)["network"]
    fitting = {n: w for n, w in saved.items() if n in own and own[n].shape == w.shape}
    if 2 * len(fitting) < len(own):
        raise SystemExit(f"{path} is of another system or size, so a run cannot start from it.")
    system.load_state_dict(fitting, strict=False)
