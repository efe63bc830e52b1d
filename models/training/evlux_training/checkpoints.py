"""Reads and writes a training run's state."""

from pathlib import Path
from typing import Any

import torch

from .systems.catalogue import SYSTEMS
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


def system_of(saved: dict[str, Any]) -> System:
    system = SYSTEMS[saved["system"]](saved["scale"])
    system.load_state_dict(saved["network"])
    return system.eval()
