"""Restores recordings in PyTorch, from file to picture: what `evlux restore` is timed against."""

import argparse
import json
import time
from pathlib import Path
from statistics import median

import numpy as np
from PIL import Image

from .checkpoints import read_checkpoint, system_of
from .data.curve import curve_for
from .data.real_events import Recording, load_recordings
from .data.sources import Pixels, to_floats, to_pixels
from .data.voxels import grid_of, grid_spec
from .plan import Plan
from .validation.cases import Case
from .validation.scoring import output_of

LEVEL = 102


def restore(plan: Plan, recording: Recording, index: int) -> Pixels:
    before, image, after = recording.around(index)
    timing, spec = recording.timing(index), grid_spec(plan.manifest["events"])
    voxels = grid_of(recording.between(timing[0], timing[1]), timing, spec, image.shape[:2])
    output = output_of(plan, Case("", image, np.full_like(image, LEVEL), voxels, [before, after]))
    return to_pixels(curve_for(output, LEVEL / 255).apply(to_floats(output)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    plan = system_of(read_checkpoint(arguments.checkpoint)).eval().plan()
    arguments.out.mkdir(parents=True, exist_ok=True)
    seconds = []
    for recording in load_recordings(arguments.recordings):
        for index, path in enumerate(recording.frames):
            began = time.perf_counter()
            picture = restore(plan, recording, index)
            seconds.append(time.perf_counter() - began)
            Image.fromarray(picture).save(arguments.out / f"{recording.name}-{path.stem}.png")
    print(json.dumps({"rerunMs": 1000 * median(seconds)}))


if __name__ == "__main__":
    main()
