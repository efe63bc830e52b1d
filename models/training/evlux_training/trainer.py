"""The training loop, for any system, source of patches and number of processes."""

import time
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import torch

from .checkpoints import adopt_weights, earlier_release, read_checkpoint, save_checkpoint
from .cluster import ALONE, Cluster
from .curricula import Phase, phases_of
from .data.patches import Batch, PatchSource, made_ahead, to_batch
from .data.voxels import GridSpec
from .optimisers import Optimisers
from .systems.catalogue import SYSTEMS
from .systems.system import Scale

WEIGHT_DECAY = 0.05
SAVE_EVERY = 250

# Given a phase, the system's grid and a seed.
type Data = Callable[[Phase, GridSpec, int], PatchSource]


class Run(NamedTuple):
    system: str
    scale: Scale
    steps: int
    event_steps: int = 0
    seed: int = 0
    # The kind of data, which the exported model names.
    data: str = "images"
    # Patch count and size for each process, in place of the phase's own.
    batch: int | None = None
    patch: int | None = None
    # A checkpoint whose weights a new run starts from.
    start: str | None = None
    # Processes that make batches meanwhile. The batches are the same for any number.
    workers: int = 0


def _assert_same_run(saved: dict[str, Any], run: Run, begun: list[int], path: Path) -> None:
    if release := earlier_release(saved):
        raise SystemExit(
            f"{path} is of release {release}. Name a new checkpoint, and --start {path}."
        )
    options = {key: saved.get(key) for key in ("system", "scale", "data", "batch", "patch", "seed")}
    is_same = all(getattr(run, key) == value for key, value in options.items())
    if not is_same or saved["ends"][: len(begun)] != begun:
        named = ", ".join(f"{key} {value}" for key, value in options.items() if value is not None)
        raise SystemExit(
            f"{path} belongs to a run with {named} whose phases end at steps {saved['ends']}. "
            "Repeat its options, or name another checkpoint."
        )


def train(
    run: Run, data: Data, checkpoint: Path, cluster: Cluster = ALONE, stop_at: int | None = None
) -> None:
    torch.manual_seed(run.seed)
    system = SYSTEMS[run.system](run.scale)
    if run.start:
        adopt_weights(system, Path(run.start))
    system.to(cluster.device)
    torch.nn.utils.convert_conv2d_weight_memory_format(system, torch.channels_last)
    optimisers = Optimisers(system, WEIGHT_DECAY)
    phases = phases_of(system, run.steps, run.event_steps)
    starts = [0, *accumulate(phase.steps for phase in phases)]
    ends = starts[1:]
    is_resumed = cluster.rank == 0 and checkpoint.exists()
    saved = cluster.from_leader(read_checkpoint(checkpoint) if is_resumed else None)
    first_step, seconds = (saved["step"], saved["seconds"]) if saved else (0, 0.0)
    if saved:
        begun = [end for start, end in zip(starts, ends, strict=False) if start < first_step]
        _assert_same_run(saved, run, begun, checkpoint)
        system.load_state_dict(saved["network"])
        optimisers.restore(saved["optimisers"])

    traits = system.traits()
    if (run.patch or 0) % traits["sizeMultiple"]:
        raise SystemExit(
            f"--patch has to be a multiple of {traits['sizeMultiple']} for {run.system}."
        )
    spec, views = GridSpec(**traits["events"]), traits["recipe"].get("views", 1)
    seed = run.seed * cluster.size + cluster.rank
    sources = [data(phase, spec, seed) for phase in phases]
    last_step = stop_at or ends[-1]
    if cluster.rank == 0:
        print(f"{checkpoint}: starting at step {first_step}", flush=True)
    started, losses = time.monotonic() - seconds, []

    def place_of(step: int) -> tuple[int, int]:
        """The phase's index, and how many of its steps are done."""
        index = next(index for index, end in enumerate(ends) if step < end)
        return index, step - starts[index]

    def make_batch(step: int) -> Batch:
        index, done = place_of(step)
        count, size = phases[index].batch_shape(done)
        patches = sources[index].draw(step, run.batch or count, run.patch or size)
        # A flip moves the Bayer pattern, so a system that averages views trains on them all.
        return to_batch(patches, step % views)

    steps = range(first_step, last_step)
    for step, made in zip(steps, made_ahead(make_batch, steps, run.workers), strict=True):
        index, done = place_of(step)
        phase, batch = phases[index], made.to(cluster.device)
        torch.manual_seed(seed * ends[-1] + step)
        with torch.autocast(cluster.device.type, torch.bfloat16):
            loss = phase.loss(batch)
        torch.autograd.backward(loss)
        cluster.average_gradients(system)
        optimisers.step(phase.learning_rate(done))
        losses.append(loss.item())
        if cluster.rank == 0 and ((step + 1) % SAVE_EVERY == 0 or step + 1 == last_step):
            seconds = time.monotonic() - started
            progress = {"step": step + 1, "ends": ends, "seconds": seconds}
            state = {"network": system.state_dict(), "optimisers": optimisers.state()}
            save_checkpoint(checkpoint, run._asdict() | progress | state)
            mean_loss = sum(losses) / len(losses)
            print(f"step {step + 1}/{ends[-1]}  loss {mean_loss:.4f}  {seconds:.0f} s", flush=True)
            losses.clear()
