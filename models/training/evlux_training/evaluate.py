"""Scores a checkpoint on the validation split, or on the test sets once it has been chosen."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from .data.sources import load_sources, load_test_sources
from .evaluation.exported import ExportedModel
from .evaluation.scoring import score
from .export import MODELS, export


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", type=Path, help="the image sets; see docs/training.md")
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--test", action="store_true", help="LOL eval15, Empa, Kodak24 and Vid4")
    arguments = parser.parse_args()
    root = arguments.images
    sources = load_test_sources(root) if arguments.test else load_sources(root, "validation")
    with TemporaryDirectory() as folder:
        export(arguments.checkpoint, Path(folder))
        scores = score(ExportedModel(Path(folder)), sources)
    baseline = score(ExportedModel(MODELS / "gain"), sources)
    for group, measures in scores.items():
        figures = "  ".join(f"{name} {value:.3f}" for name, value in measures.items())
        gain = f"  (gain: {baseline[group]['psnr']:.2f} dB)" if group in baseline else ""
        print(f"{group:34} {figures}{gain}")


if __name__ == "__main__":
    main()
