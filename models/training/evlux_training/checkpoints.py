"""Reads and writes a training run's state."""

from pathlib import Path
from typing import Any

import torch

from .systems.catalogue import SYSTEMS
from .systems.evlux import Evlux02
from .systems.system import System

DISTRICT_LAYERS = ".gating.district_"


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


def earlier_release(saved: dict[str, Any]) -> str | None:
    """The release that saved it, if its network was not today's."""
    if saved["system"] != "evlux" or any(DISTRICT_LAYERS in name for name in saved["network"]):
        return None
    return "0.2" if "decoder.hidden.weight" in saved["network"] else "0.3"


def system_of(saved: dict[str, Any]) -> System:
    release = earlier_release(saved)
    system = (Evlux02 if release == "0.2" else SYSTEMS[saved["system"]])(saved["scale"])
    # At zero, the layers that release 0.3 lacks change nothing.
    lacking = {
        name: torch.zeros_like(weight)
        for name, weight in system.state_dict().items()
        if release == "0.3" and DISTRICT_LAYERS in name
    }
    system.load_state_dict(saved["network"] | lacking)
    return system.eval()


def adopt_weights(system: System, path: Path) -> None:
    """Takes every weight that the checkpoint has under the same name and shape."""
    own, saved = system.state_dict(), read_checkpoint(path)["network"]
    fitting = {n: w for n, w in saved.items() if n in own and own[n].shape == w.shape}
    if 2 * len(fitting) < len(own):
        raise SystemExit(f"{path} is of another system or size, so a run cannot start from it.")
    system.load_state_dict(fitting, strict=False)
