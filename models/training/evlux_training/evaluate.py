"""Scores a checkpoint on the validation split, or on the test sets once it has been chosen."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from .data.real_events import calibration_recordings, held_out_recordings
from .data.sources import load_sources, load_test_sources
from .evaluation.exported import ExportedModel
from .evaluation.field import real_event_scores
from .evaluation.scoring import score
from .export import MODELS, export


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", type=Path, help="the image sets; see docs/training.md")
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--test", action="store_true", help="LOL eval15, Empa, Kodak24 and Vid4")
    parser.add_argument("--recordings", type=Path, help="also score on real events from here")
    arguments = parser.parse_args()
    root = arguments.images
    sources = load_test_sources(root) if arguments.test else load_sources(root, "validation")
    with TemporaryDirectory() as folder:
        export(arguments.checkpoint, Path(folder))
        model = ExportedModel(Path(folder))
    scores = score(model, sources)
    if arguments.recordings:
        recordings = held_out_recordings if arguments.test else calibration_recordings
        scores |= real_event_scores(model, recordings(arguments.recordings))
    baseline = score(ExportedModel(MODELS / "gain"), sources)
    for group, measures in scores.items():
        figures = "  ".join(f"{name} {value:.3f}" for name, value in measures.items())
        gain = f"  (gain: {baseline[group]['psnr']:.2f} dB)" if group in baseline else ""
        print(f"{group:34} {figures}{gain}")


if __name__ == "__main__":
    main()
