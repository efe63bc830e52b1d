"""Trains a system. Run the same command again to resume."""

import argparse
from pathlib import Path

import torch

from .checkpoints import read_checkpoint
from .cluster import Cluster, join_cluster
from .systems.catalogue import SYSTEMS
from .trainer import Run, train
from .training_data import KINDS, load_data

STEPS = 3000


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the training data; see docs/training.md")
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--system", choices=SYSTEMS, default="evlux")
    parser.add_argument("--size", choices=["compact", "paper"], default="compact")
    parser.add_argument("--steps", type=int, help=f"in all; {STEPS} by default")
    parser.add_argument("--learning-rate", type=float, help="the peak; the default suits the run")
    parser.add_argument("--data", choices=KINDS, default="images", help="the folder's layout")
    parser.add_argument("--recordings", type=Path, help="real recordings to mix with the images")
    parser.add_argument("--batch", type=int, help="patches a step, in each process")
    parser.add_argument("--patch", type=int, help="their side in pixels")
    parser.add_argument("--start", help="a checkpoint or model folder with the first weights")
    parser.add_argument("--vgg", help="VGG-16 as safetensors, for llve-seg's perceptual loss")
    parser.add_argument("--workers", type=int, default=0, help="processes that make batches")
    parser.add_argument("--seed", type=int, default=0)
    has_gpu = torch.cuda.is_available()
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cuda" if has_gpu else "cpu")
    arguments = parser.parse_args()
    if arguments.steps is not None and arguments.steps < 1:
        parser.error("--steps has to be at least 1")
    if arguments.learning_rate is not None and not 0 < arguments.learning_rate < 1:
        parser.error("--learning-rate has to lie between 0 and 1")
    if arguments.recordings and arguments.data != "images":
        parser.error("--recordings goes with --data images")
    return arguments


def _train(arguments: argparse.Namespace, cluster: Cluster) -> None:
    checkpoint = arguments.checkpoint
    is_resumed = cluster.rank == 0 and checkpoint.is_file()
    saved = cluster.from_leader(read_checkpoint(checkpoint) if is_resumed else None) or {}
    # A run that began before there was a validation split keeps all its frames.
    has_split = saved.get("has_split", not saved)
    run = Run(
        system=arguments.system,
        scale=arguments.size,
        steps=arguments.steps or saved.get("steps", STEPS),
        learning_rate=arguments.learning_rate,
        seed=arguments.seed,
        data=arguments.data,
        batch=arguments.batch,
        patch=arguments.patch,
        start=arguments.start,
        workers=arguments.workers,
        has_split=has_split,
        vgg=arguments.vgg,
    )
    where = run.data, arguments.folder
    data = load_data(*where, "training" if has_split else None, arguments.recordings)
    assert data is not None
    validation = load_data(*where, "validation", arguments.recordings) if has_split else None
    train(run, data, checkpoint, cluster, validation=validation)


def main() -> None:
    arguments = _arguments()
    with join_cluster(arguments.device) as cluster:
        _train(arguments, cluster)


if __name__ == "__main__":
    main()
