"""Trains the default model. Run the same command again to resume."""

import argparse
import time
from pathlib import Path
from typing import NamedTuple

import torch

from .checkpoints import save_checkpoint
from .data.batches import BatchMaker
from .data.mixes import BROAD, EVENT_HEAVY, Mix
from .data.sources import Sources, load_sources
from .losses import restoration_loss
from .networks.evlux import Evlux
from .optimisers import Optimisers

WEIGHT_DECAY = 0.05
WARM_UP_STEPS = 200
SAVE_EVERY = 500


class Phase(NamedTuple):
    mix: Mix
    start: int
    end: int
    peak_learning_rate: float

    def learning_rate(self, step: int) -> float:
        done = step - self.start
        shape = min((done + 1) / WARM_UP_STEPS, 1 - done / (self.end - self.start))
        return self.peak_learning_rate * shape

    def batch_shape(self, step: int) -> tuple[int, int]:
        """Patch count and size. Late patches are larger, so most pixels lie far from padding."""
        return (16, 64) if step - self.start < 0.75 * (self.end - self.start) else (10, 96)


def phases_of(steps: int, event_steps: int) -> list[Phase]:
    return [Phase(BROAD, 0, steps, 2e-3), Phase(EVENT_HEAVY, steps, steps + event_steps, 1.2e-3)]


def train(sources: Sources, checkpoint: Path, phases: list[Phase], seed: int, stop_at: int) -> None:
    torch.manual_seed(seed)
    network = Evlux()
    torch.nn.utils.convert_conv2d_weight_memory_format(network, torch.channels_last)
    optimisers = Optimisers(network, WEIGHT_DECAY)
    first_step, seconds = 0, 0.0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        begun = [phase.end for phase in phases if phase.start < saved["step"]]
        if (saved["ends"][: len(begun)], saved["seed"]) != (begun, seed):
            raise SystemExit(
                f"{checkpoint} belongs to a run with seed {saved['seed']} whose phases end at "
                f"steps {saved['ends']}. Repeat its options, or name another checkpoint."
            )
        network.load_state_dict(saved["network"])
        optimisers.restore(saved["optimisers"])
        first_step, seconds = saved["step"], saved["seconds"]

    makers = {phase: BatchMaker(sources, phase.mix, seed) for phase in phases}
    ends = [phase.end for phase in phases]
    started, losses = time.monotonic() - seconds, []
    for step in range(first_step, stop_at):
        phase = next(phase for phase in phases if step < phase.end)
        batch = makers[phase].make(step, *phase.batch_shape(step))
        with torch.autocast("cpu", torch.bfloat16):
            output = network(
                batch.image, batch.voxels.bfloat16(), batch.statistics, batch.brightness
            )
        loss = restoration_loss(output, batch.target, batch.brightness, batch.weight)
        torch.autograd.backward(loss)
        optimisers.step(phase.learning_rate(step))
        losses.append(loss.item())
        if (step + 1) % SAVE_EVERY == 0 or step + 1 == stop_at:
            seconds = time.monotonic() - started
            progress = {"step": step + 1, "ends": ends, "seed": seed, "seconds": seconds}
            state = {"network": network.state_dict(), "optimisers": optimisers.state()}
            save_checkpoint(checkpoint, progress | state)
            mean_loss = sum(losses) / len(losses)
            print(f"step {step + 1}/{ends[-1]}  loss {mean_loss:.4f}  {seconds:.0f} s", flush=True)
            losses.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", type=Path, help="the image sets; see docs/training.md")
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--steps", type=int, default=26_000)
    parser.add_argument("--event-steps", type=int, default=11_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    sources = load_sources(arguments.images, "training")
    phases = phases_of(arguments.steps, arguments.event_steps)
    train(sources, arguments.checkpoint, phases, arguments.seed, stop_at=phases[-1].end)


if __name__ == "__main__":
    main()
