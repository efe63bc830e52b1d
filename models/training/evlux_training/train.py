"""Trains the default model. Run the same command again to resume."""

import argparse
import time
from pathlib import Path

import torch

from .checkpoints import save_checkpoint
from .data.batches import BatchMaker
from .data.sources import Sources, load_sources
from .losses import restoration_loss
from .networks.evlux import Evlux
from .optimisers import Optimisers

PEAK_LEARNING_RATE = 2e-3
WEIGHT_DECAY = 0.05
WARM_UP_STEPS = 200
SAVE_EVERY = 500


def learning_rate(step: int, steps: int) -> float:
    return PEAK_LEARNING_RATE * min((step + 1) / WARM_UP_STEPS, 1 - step / steps)


def batch_shape(step: int, steps: int) -> tuple[int, int]:
    """Patch count and size. Late patches are larger, so that most pixels lie far from padding."""
    return (16, 64) if step < 0.75 * steps else (10, 96)


def train(sources: Sources, checkpoint: Path, steps: int, seed: int, stop_at: int) -> None:
    torch.manual_seed(seed)
    network = Evlux()
    torch.nn.utils.convert_conv2d_weight_memory_format(network, torch.channels_last)
    optimisers = Optimisers(network, WEIGHT_DECAY)
    first_step, seconds = 0, 0.0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        if (saved["steps"], saved["seed"]) != (steps, seed):
            raise SystemExit(
                f"{checkpoint} belongs to a run with --steps {saved['steps']} "
                f"--seed {saved['seed']}. Repeat those, or name another checkpoint."
            )
        network.load_state_dict(saved["network"])
        optimisers.restore(saved["optimisers"])
        first_step, seconds = saved["step"], saved["seconds"]

    batches = BatchMaker(sources, seed)
    started, losses = time.monotonic() - seconds, []
    for step in range(first_step, stop_at):
        batch = batches.make(step, *batch_shape(step, steps))
        with torch.autocast("cpu", torch.bfloat16):
            output = network(
                batch.image, batch.voxels.bfloat16(), batch.statistics, batch.brightness
            )
        loss = restoration_loss(output, batch.target, batch.brightness, batch.weight)
        torch.autograd.backward(loss)
        optimisers.step(learning_rate(step, steps))
        losses.append(loss.item())
        if (step + 1) % SAVE_EVERY == 0 or step + 1 == stop_at:
            seconds = time.monotonic() - started
            progress = {"step": step + 1, "steps": steps, "seed": seed, "seconds": seconds}
            state = {"network": network.state_dict(), "optimisers": optimisers.state()}
            save_checkpoint(checkpoint, progress | state)
            mean_loss = sum(losses) / len(losses)
            print(f"step {step + 1}/{steps}  loss {mean_loss:.4f}  {seconds:.0f} s", flush=True)
            losses.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", type=Path, help="the image sets; see docs/training.md")
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--steps", type=int, default=26_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    sources = load_sources(arguments.images, "training")
    train(sources, arguments.checkpoint, arguments.steps, arguments.seed, arguments.steps)


if __name__ == "__main__":
    main()
