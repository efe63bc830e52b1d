"""Scores the shipped models on the test sets, and writes the table in docs/systems.md."""

import argparse
import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch.utils.flop_counter import FlopCounterMode

from .data.sources import load_test_sources
from .evaluation.cases import cases
from .evaluation.exported import ExportedModel
from .evaluation.scoring import score
from .export import MODELS
from .graphs import sample_sources
from .systems.catalogue import SYSTEMS

PAGE = MODELS.parent / "docs/systems.md"
IDS = (*SYSTEMS, "curve", "gain", "gamma")
FRAME = (260, 346)
HEADINGS = (
    "System",
    "Parameters",
    "GFLOP",
    "Passes",
    "LOL eval15",
    "Empa, under",
    "Empa, over",
    "Mild Kodak24",
    "Darkened Kodak24",
    "Darkened Vid4",
    "Events add: over none",
    "over another scene's",
)


def fingerprint(model: str) -> str:
    """Of everything in a model's folder that decides its pictures."""
    manifest = json.loads((MODELS / model / "model.json").read_text())
    digest = hashlib.sha256(json.dumps(manifest | {"provenance": None}, sort_keys=True).encode())
    for graph in sorted((MODELS / model).glob("*.onnx")):
        digest.update(graph.read_bytes())
    return digest.hexdigest()[:16]


def recorded(model: str) -> dict[str, Any]:
    path = MODELS / model / "scores.json"
    record: dict[str, Any] = json.loads(path.read_text()) if path.exists() else {}
    return record


def _measure(images: Path, model: str) -> None:
    record = {"fingerprint": fingerprint(model)}
    exported = ExportedModel(MODELS / model)
    scores = score(exported, cases(load_test_sources(images), exported.spec))
    (MODELS / model / "scores.json").write_text(
        json.dumps(record | {"scores": scores}, indent=2) + "\n"
    )
    print(f"{model} is scored", flush=True)


def _cost(model: str) -> list[str]:
    """Parameters, the work for one output with the whole recipe, and its passes."""
    if model not in SYSTEMS:
        return ["0", "", ""]
    plan = SYSTEMS[model]("compact").plan()
    recipe, multiple = plan.manifest["recipe"], plan.manifest["sizeMultiple"]
    with torch.no_grad(), FlopCounterMode(display=False) as counter:
        plan.run(sample_sources(plan, *(side + -side % multiple for side in FRAME)))
    views = recipe.get("views", 1)
    passes = "1 or 7" if recipe.get("temporal") else str(views * plan.manifest.get("cascade", 1))
    parameters = sum(parameter.numel() for parameter in plan.network.parameters())
    return [f"{parameters:,}", f"{views * counter.get_total_flops() / 1e9:.1f}", passes]


def _row(model: str) -> list[str]:
    scores = recorded(model)["scores"]

    def pair(group: str) -> str:
        return (
            f"{scores[group]['psnr']:.2f} / {scores[group]['ssim']:.3f}" if group in scores else ""
        )

    def gain(other: str) -> str:
        groups = [group for group in scores if f"{group}, {other}" in scores]
        return "".join(
            f"{scores[g]['psnr'] - scores[f'{g}, {other}']['psnr']:+.2f}" for g in groups
        )

    name = f"[`{model}`](../models/{model}/README.md)" if model in SYSTEMS else f"`{model}`"
    groups = (
        "real dark",
        "real under-exposed",
        "real over-exposed",
        "mildly darkened",
        "darkened",
        "darkened video",
    )
    return [
        name,
        *_cost(model),
        *map(pair, groups),
        gain("no events"),
        gain("another scene's events"),
    ]


def markdown(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows))


def rewrite(page: Path, text: str) -> None:
    generated = r"(?<=<!-- table -->\n).*(?=\n<!-- /table -->)"
    page.write_text(re.sub(generated, lambda _: text, page.read_text(), flags=re.DOTALL))


def table() -> str:
    errors = recorded("llve-seg")["scores"]["event error"]
    events = (
        "On darkened Vid4, `llve-seg`'s raw grid differs from the well-lit frames' by {raw:.4f} "
        "events a cell, and its restored grid by {restored:.4f}. An empty grid would differ by "
        "{empty:.4f}."
    )
    return markdown(HEADINGS, map(_row, IDS)) + "\n\n" + events.format(**errors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", type=Path, help="the image sets; see docs/training.md")
    parser.add_argument("--all", action="store_true", help="also the models that have not changed")
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    stale = [m for m in IDS if arguments.all or recorded(m).get("fingerprint") != fingerprint(m)]
    with ProcessPoolExecutor(arguments.jobs) as pool:
        list(pool.map(partial(_measure, arguments.images), stale))
    rewrite(PAGE, table())


if __name__ == "__main__":
    main()
