"""Reads and writes a training run's state."""

from pathlib import Path
from typing import Any

import torch

from .networks.evlux import Evlux


def save_checkpoint(path: Path, state: dict[str, Any]) -> None:
    # Renamed into place, so that an interruption never leaves half a file.
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    torch.save(state, partial)
    partial.replace(path)


def load_network(path: Path) -> Evlux:
    network = Evlux()
    network.load_state_dict(torch.load(path)["network"])
    return network.eval()
