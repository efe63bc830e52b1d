"""Writes a checkpoint as a model folder, to drop into the app or to ship with it."""

import argparse
from pathlib import Path
from typing import Any

from .checkpoints import (
    WEIGHTS_FILE,
    assert_same_network,
    read_checkpoint,
    save_checkpoint,
    system_of,
)
from .graphs import write_plan

MODELS = Path(__file__).resolve().parents[2]
DATA_NAMES = {
    "images": "LOL, exposure brackets and photos with simulated events",
    "recordings": "your recordings",
    "see-600k": "SEE-600K",
    "sde": "SDE",
    "videos": "paired videos",
}


def _header(saved: dict[str, Any], name: str, folder: Path) -> dict[str, Any]:
    system, scale = saved["system"], saved["scale"]
    data = DATA_NAMES[saved["data"]]
    if system == "llve-seg" and saved["data"] == "images":
        data = "LOL, exposure brackets, photos and darkened clips"
    is_our_recipe = (scale, saved["data"]) == ("compact", "images")
    if not is_our_recipe or folder != MODELS / system:
        description = (
            f"{name} at the {scale} size, trained by you for {saved['step']} steps on {data}."
        )
        provenance = {"weights": "user", "description": description}
        return {
            "id": folder.name,
            "name": f"{name} · {folder.name}",
            "provenance": provenance,
        }
    if system != "llve-seg":
        data = "LOL, exposure brackets, photos with simulated events and a few real recordings"
    description = f"Our compact version of {name}, briefly trained on {data}."
    description += " Not its authors' weights or data."
    if system == "evlux":
        description = f"Our compact network, trained on {data}."
        description += " Not the published SEE-Net, and not trained on SEE-600K."
    if system == "llve-seg":
        description += " The paper has no B, so B is applied afterwards, by the curve."
    return {"id": system, "provenance": {"weights": "ours", "description": description}}


def export(checkpoint: Path, folder: Path) -> None:
    saved = read_checkpoint(checkpoint)
    assert_same_network(saved, checkpoint)
    plan = system_of(saved).plan()
    if folder.resolve() == MODELS / saved["system"]:
        for graph in folder.glob("*.onnx"):
            graph.unlink()
    write_plan(plan, folder, _header(saved, plan.manifest["name"], folder.resolve()))
    # A folder to drop into the app holds nothing else, and its checkpoint is at hand.
    if folder.resolve() == MODELS / saved["system"]:
        kept = {key: saved[key] for key in ("system", "scale", "data", "step", "network")}
        save_checkpoint(folder / WEIGHTS_FILE, kept)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("folder", type=Path, help="its name becomes the model's id")
    arguments = parser.parse_args()
    export(arguments.checkpoint, arguments.folder)


if __name__ == "__main__":
    main()
