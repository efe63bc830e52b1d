"""Scores the shipped default model on real events, colour and video, and rewrites its card."""

import argparse
import json
from pathlib import Path
from typing import Any

import numpy as np

from .data.real_events import Recordings, held_out_recordings
from .data.sources import Sources, load_test_sources
from .evaluation.exported import ExportedModel
from .evaluation.field import colour_scores, real_event_scores, video_scores
from .export import MODELS
from .table import fingerprint, markdown, rewrite

RECORD, CARD = MODELS / "evlux/audit.json", MODELS / "evlux/README.md"
COLOUR_SETS = {
    "real dark": "LOL eval15",
    "real over-exposed": "Empa",
    "darkened": "Darkened Kodak24",
    "grey": "The same in grey",
    "grey with colour noise": "In grey, with a colour sensor's noise",
}


def audit(model: ExportedModel, sources: Sources, recordings: Recordings) -> dict[str, Any]:
    return {
        "real events": real_event_scores(model, recordings),
        "chroma": colour_scores(model, sources),
        "video": {
            "synthesised events": video_scores(model, sources.clips, has_events=True),
            "no events": video_scores(model, sources.clips, has_events=False),
            "`gain`": video_scores(ExportedModel(MODELS / "gain"), sources.clips, has_events=False),
        },
    }


def tables(record: dict[str, Any]) -> str:
    real = record["real events"]
    kinds = ("none", "own", "turned")
    real = real | {"Mean": {k: np.mean([each[k] for each in real.values()]) for k in kinds}}
    events = [
        [name, f"{each['none']:.2f}", *(f"{each[k] - each['none']:+.2f}" for k in kinds[1:])]
        for name, each in real.items()
    ]
    chroma = [
        [COLOUR_SETS[name], f"{each['output']:.1f}", f"{each['reference']:.1f}"]
        for name, each in record["chroma"].items()
    ]
    video = [
        [name.capitalize(), f"{each['psnr']:.2f}", f"{each['flicker']:.2f}"]
        for name, each in record["video"].items()
    ]
    return "\n\n".join(
        [
            markdown(
                ["Recording", "PSNR without events", "Its events add", "Turned, they add"], events
            ),
            markdown(["Mean chroma", "Output", "Reference"], chroma),
            markdown(["Darkened Vid4", "PSNR", "Flicker"], video),
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", type=Path, help="the image sets; see docs/training.md")
    parser.add_argument("recordings", type=Path, help="the real recordings; see the same page")
    arguments = parser.parse_args()
    sources, recordings = (
        load_test_sources(arguments.images),
        held_out_recordings(arguments.recordings),
    )
    record = {"fingerprint": fingerprint("evlux")}
    record |= audit(ExportedModel(MODELS / "evlux"), sources, recordings)
    RECORD.write_text(json.dumps(record, indent=2) + "\n")
    rewrite(CARD, tables(record))


if __name__ == "__main__":
    main()
