"""Scores a checkpoint on the validation split, beside the baseline `curve`."""

import argparse
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .checkpoints import read_checkpoint, system_of
from .data.real_events import load_recordings
from .data.sources import load_sources
from .data.voxels import GridSpec, grid_spec
from .validation.cases import Case, cases, half_size_cases, recording_cases
from .validation.scoring import output_of, score


def _cases(images: Path | None, recordings: Path | None, spec: GridSpec) -> Iterator[Case]:
    if images:
        sources = load_sources(images, "validation")
        yield from cases(sources, spec)
        yield from half_size_cases(sources)
    if recordings:
        if spec.rule == "colour":
            raise SystemExit("llve-seg reads no camera's events, so leave out --recordings.")
        yield from recording_cases(load_recordings(recordings, "validation"), spec)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path, help="or a built-in model's folder")
    parser.add_argument("--images", type=Path, help="the image sets; see docs/training.md")
    parser.add_argument("--recordings", type=Path, help="recordings with real events")
    arguments = parser.parse_args()
    if not arguments.images and not arguments.recordings:
        parser.error("give --images, --recordings or both")
    plan = system_of(read_checkpoint(arguments.checkpoint)).plan()
    where = arguments.images, arguments.recordings, grid_spec(plan.manifest["events"])
    scores = score(partial(output_of, plan), _cases(*where))
    baseline = score(lambda case: case.image, _cases(*where))
    if not scores:
        raise SystemExit("No recording is long enough to spare frames for validation.")
    for group, measures in scores.items():
        figures = "  ".join(f"{name} {value:.3f}" for name, value in measures.items())
        curve = f"  (curve: {baseline[group]['psnr']:.2f} dB)" if group in baseline else ""
        print(f"{group:34} {figures}{curve}")


if __name__ == "__main__":
    main()
