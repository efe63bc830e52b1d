"""Trains a system. Run the same command again to resume."""

import argparse
from pathlib import Path

import torch

from .cluster import join_cluster
from .systems.catalogue import SYSTEMS
from .trainer import Run, train
from .training_data import KINDS, load_data

# What the shipped weights were trained for.
STEPS = {
    "evlux": 26_000,
    "see-net": 1600,
    "event-scam": 2600,
    "event-restormer": 1600,
    "event-fuse": 3000,
    "evlcd": 3000,
    "refm": 4000,
    "see-splitnet": 1950,
    "llve-seg": 2000,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the training data; see docs/training.md")
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--system", choices=SYSTEMS, default="evlux")
    parser.add_argument("--size", choices=["compact", "paper"], default="compact")
    parser.add_argument("--steps", type=int, help="by default, as many as the shipped weights had")
    parser.add_argument("--event-steps", type=int, default=93_500, help="evlux's second phase")
    parser.add_argument("--data", choices=KINDS, default="images", help="the folder's layout")
    parser.add_argument("--batch", type=int, help="patches a step, in each process")
    parser.add_argument("--patch", type=int, help="their side in pixels")
    parser.add_argument("--start", help="a checkpoint to take the first weights from")
    parser.add_argument("--workers", type=int, default=0, help="processes that make batches")
    parser.add_argument("--seed", type=int, default=0)
    has_gpu = torch.cuda.is_available()
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cuda" if has_gpu else "cpu")
    arguments = parser.parse_args()
    run = Run(
        system=arguments.system,
        scale=arguments.size,
        steps=STEPS[arguments.system] if arguments.steps is None else arguments.steps,
        event_steps=arguments.event_steps,
        seed=arguments.seed,
        data=arguments.data,
        batch=arguments.batch,
        patch=arguments.patch,
        start=arguments.start,
        workers=arguments.workers,
    )
    with join_cluster(arguments.device) as cluster:
        train(run, load_data(run.data, arguments.folder), arguments.checkpoint, cluster)


if __name__ == "__main__":
    main()
