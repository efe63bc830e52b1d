"""The training loop, for any system, source of patches and number of processes."""

import time
from collections.abc import Callable
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import torch

from .checkpoints import adopt_weights, assert_same_network, read_checkpoint, save_checkpoint
from .cluster import ALONE, Cluster
from .curricula import Phase, phases_of
from .data.patches import Batch, PatchSource, made_ahead, to_batch
from .data.voxels import GridSpec, grid_spec
from .optimisers import Optimisers
from .systems.catalogue import SYSTEMS
from .systems.system import Scale

WEIGHT_DECAY = 0.05
SAVE_EVERY = 250
VALIDATION_BATCHES = 6
FIXED_OPTIONS = ("system", "scale", "data", "batch", "patch", "seed", "learning_rate")

# Given a phase, the system's grid and a seed.
type Data = Callable[[Phase, GridSpec, int], PatchSource]


class Run(NamedTuple):
    system: str
    scale: Scale
    steps: int
    # The peak. Without one, `peak_rate` chooses.
    learning_rate: float | None = None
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
    # Whether the last frames of each recording are kept for validation.
    has_split: bool = True
    # The file of VGG-16's weights, for LLVE-SEG's perceptual loss.
    vgg: str | None = None

    def peak_rate(self) -> float:
        if self.learning_rate:
            return self.learning_rate
        if self.scale == "paper":
            return 3e-4
        return 2e-4 if self.start else 2e-3


def _assert_same_run(saved: dict[str, Any], run: Run, begun: list[int], path: Path) -> None:
    assert_same_network(saved, path)
    if "optimisers" not in saved:
        raise SystemExit(f"{path} holds weights alone. Name a new checkpoint, and --start {path}.")
    options = {key: saved.get(key) for key in FIXED_OPTIONS}
    is_same = all(getattr(run, key) == value for key, value in options.items())
    if not is_same or saved["ends"][: len(begun)] != begun:
        named = ", ".join(f"{key} {value}" for key, value in options.items() if value is not None)
        raise SystemExit(
            f"{path} belongs to a run with {named} whose phases end at steps {saved['ends']}. "
            "Repeat its options, or name another checkpoint."
        )


def train(
    run: Run,
    data: Data,
    checkpoint: Path,
    cluster: Cluster = ALONE,
    stop_at: int | None = None,
    validation: Data | None = None,
) -> None:
    torch.manual_seed(run.seed)
    system = SYSTEMS[run.system](run.scale)
    if run.start:
        adopt_weights(system, Path(run.start))
    system.to(cluster.device)
    torch.nn.utils.convert_conv2d_weight_memory_format(system, torch.channels_last)
    optimisers = Optimisers(system, WEIGHT_DECAY)
    is_resumed = cluster.rank == 0 and checkpoint.exists()
    saved = cluster.from_leader(read_checkpoint(checkpoint) if is_resumed else None)
    is_trained = bool(run.start) and system.is_levelled
    phases = phases_of(system, run.steps, run.peak_rate(), is_trained, run.vgg)
    if saved and saved.get("steps") == run.steps and len(saved.get("ends", ())) == len(phases):
        # Version 1 rounded the phases' lengths otherwise.
        lengths = [end - start for start, end in pairwise([0, *saved["ends"]])]
        phases = [p._replace(steps=n) for p, n in zip(phases, lengths, strict=True)]
    starts = [0, *accumulate(phase.steps for phase in phases)]
    ends = starts[1:]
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
    spec, views = grid_spec(traits["events"]), traits["recipe"].get("views", 1)
    seed = run.seed * cluster.size + cluster.rank
    sources = [data(phase, spec, seed) for phase in phases]
    last_step = stop_at or ends[-1]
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

    def loss_of(phase: Phase, batch: Batch) -> torch.Tensor:
        is_fast = cluster.device.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
        with torch.autocast(cluster.device.type, torch.bfloat16, enabled=is_fast):
            return phase.loss(batch.to(cluster.device))

    @cache
    def held_out(index: int) -> list[Batch]:
        assert validation is not None
        source = validation(phases[index], spec, 0)
        count, size = phases[index].batch_shape(0)
        shape = run.batch or count, run.patch or size
        return [to_batch(source.draw(step, *shape), 0) for step in range(VALIDATION_BATCHES)]

    @torch.no_grad()
    def validation_loss(index: int) -> str:
        if validation is None:
            return "no frames to spare for validation"
        torch.manual_seed(0)
        losses = [loss_of(phases[index], batch).item() for batch in held_out(index)]
        return f"validation {sum(losses) / len(losses):.4f}"

    if cluster.rank == 0 and first_step < last_step:
        opening = validation_loss(place_of(first_step)[0])
        print(f"{checkpoint}: starting at step {first_step}  {opening}", flush=True)
    steps = range(first_step, last_step)
    for step, batch in zip(steps, made_ahead(make_batch, steps, run.workers), strict=True):
        index, done = place_of(step)
        phase = phases[index]
        torch.manual_seed(seed * ends[-1] + step)
        loss = loss_of(phase, batch)
        torch.autograd.backward(loss)
        cluster.average_gradients(system)
        optimisers.step(phase.learning_rate(done))
        losses.append(loss.item())
        if cluster.rank == 0 and ((step + 1) % SAVE_EVERY == 0 or step + 1 == last_step):
            seconds = time.monotonic() - started
            progress = {"step": step + 1, "ends": ends, "seconds": seconds}
            state = {"network": system.state_dict(), "optimisers": optimisers.state()}
            save_checkpoint(checkpoint, run._asdict() | progress | state)
            figures = f"loss {sum(losses) / len(losses):.4f}  {validation_loss(index)}"
            print(f"step {step + 1}/{ends[-1]}  {figures}  {seconds:.0f} s", flush=True)
            losses.clear()
