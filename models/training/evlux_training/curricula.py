"""The phases that each system is trained in, and what each phase minimises."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from .data import mixes
from .data.patches import Batch
from .losses import SATURATION, as_pale_as_target, restoration_loss, saturation_loss
from .networks.levelling import curved
from .perceptual import PerceptualLoss
from .plan import Direction
from .systems.evlux import Evlux
from .systems.llve_seg import LlveSeg
from .systems.refm import Refm
from .systems.see_net import SplitNet
from .systems.system import System

type Loss = Callable[[Batch], Tensor]

WARM_UP_STEPS = 200
OCCUPIED = 0.1
FLOW_WEIGHT = 0.02
PERCEPTUAL_WEIGHT, PERCEPTUAL_EVERY = 0.01, 4


class Phase(NamedTuple):
    """Only the weights that `loss` reaches are trained; the others are frozen."""

    steps: int
    peak_learning_rate: float
    mix: mixes.Mix
    loss: Loss
    # Which pairs of a recorded data set it learns from.
    direction: Direction | None = None
    needs_target_grids: bool = False

    def learning_rate(self, done: int) -> float:
        warm_up = min(WARM_UP_STEPS, self.steps // 20 + 1)
        return self.peak_learning_rate * min((done + 1) / warm_up, 1 - done / self.steps)

    def batch_shape(self, done: int) -> tuple[int, int]:
        """Patch count and size. Late patches are larger, so most pixels lie far from padding."""
        return (16, 64) if done < 0.85 * self.steps else (10, 96)


def _picture_loss(
    system: System, direction: Direction = "brightening", saturation: float = 0
) -> Loss:
    plan = system.plan()

    def loss(batch: Batch) -> Tensor:
        output = as_pale_as_target(plan.run(batch.sources, direction).float(), batch)
        target = batch.target
        error = restoration_loss(output, target, batch.sources["brightness"], batch.weight)
        if not saturation:
            return error
        return error + saturation * saturation_loss(output, target, batch.weight)

    return loss


def _refm_phases(system: Refm, steps: int, rate: float) -> list[Phase]:
    coder = system.autoencoder

    def pictures(batch: Batch) -> tuple[Tensor, Tensor]:
        source = system.source_picture(batch.sources["image"], batch.sources["statistics"])
        if not system.is_levelled:
            return source, batch.target
        change = batch.target - curved(batch.sources["image"], batch.sources["curve"])
        return source, source + change / system.picture_gain(batch.sources["brightness"])

    def reconstruction(batch: Batch) -> Tensor:
        coder.requires_grad_(True)
        both = torch.cat(pictures(batch))
        return functional.l1_loss(coder.decode(coder.encode(both)), both)

    def flow(batch: Batch) -> Tensor:
        coder.requires_grad_(False)
        image, voxels, frame, brightness = (
            batch.sources[name] for name in ("image", "voxels", "statistics", "brightness")
        )
        start, *given = system.encode(image, voxels, frame)
        path = coder.encode(pictures(batch)[1]) - start
        # Early times matter most: later points already hold a part of the answer.
        time = torch.rand_like(brightness) ** 2
        velocity = system.flow(start + time * path, time, *given, frame, brightness)
        errors = ((velocity - path) ** 2).mean(dim=(1, 2, 3))
        return (torch.sqrt(errors + 1e-5) * batch.weight).mean()

    unrolled = _picture_loss(system)

    def both(batch: Batch) -> Tensor:
        return FLOW_WEIGHT * flow(batch) + unrolled(batch)

    return [
        Phase(steps // 10, 2 * rate, mixes.BALANCED, reconstruction),
        Phase(steps // 10, rate, mixes.BALANCED, flow),
        Phase(steps - 2 * (steps // 10), rate, mixes.BALANCED, both),
    ]


def _llve_phases(system: LlveSeg, steps: int, rate: float, vgg: str | None) -> list[Phase]:
    plan = system.plan()
    perceptual = PerceptualLoss(Path(vgg)) if vgg else None

    def event_restoration(batch: Batch) -> Tensor:
        assert batch.target_voxels is not None
        logits, values = system.restorer(batch.sources["voxels"])
        occupied = (batch.target_voxels >= OCCUPIED).float()
        # The gate passes no gradient, so P learns from the cross-entropy alone.
        error = (values * (logits >= 0) - batch.target_voxels).abs().mean()
        total: Tensor = functional.binary_cross_entropy_with_logits(logits, occupied) + error
        return total

    def enhancement(batch: Batch) -> Tensor:
        output, target = as_pale_as_target(plan.run(batch.sources).float(), batch), batch.target
        output = torch.where(target >= 1, output.clamp(max=1), output)
        error = ((output - target).abs().mean(dim=(1, 2, 3)) * batch.weight).mean()
        if perceptual is None:
            return error
        # VGG costs more than the network does, so it sees only some of the patches.
        some = slice(None, None, PERCEPTUAL_EVERY)
        distance: Tensor = perceptual(output[some], target[some])
        return error + PERCEPTUAL_WEIGHT * distance

    return [
        Phase(steps // 4, rate, mixes.EVENTLESS, event_restoration, needs_target_grids=True),
        Phase(steps - steps // 4, rate, mixes.EVENTLESS, enhancement),
    ]


def phases_of(
    system: System, steps: int, rate: float, is_trained: bool = False, vgg: str | None = None
) -> list[Phase]:
    """A system that `is_trained` leaves out the phases that only prepare a part of it."""
    if isinstance(system, Evlux):
        return [Phase(steps, rate, mixes.DEFAULT, _picture_loss(system, saturation=SATURATION))]
    if isinstance(system, SplitNet):
        low, high = _picture_loss(system, "brightening"), _picture_loss(system, "darkening")
        return [
            Phase(steps - steps // 3, rate, mixes.BRIGHTENING, low, "brightening"),
            Phase(steps // 3, rate, mixes.DARKENING, high, "darkening"),
        ]
    if isinstance(system, Refm):
        phases = _refm_phases(system, steps, rate)
    elif isinstance(system, LlveSeg):
        phases = _llve_phases(system, steps, rate, vgg)
    else:
        phases = [Phase(steps, rate, mixes.BALANCED, _picture_loss(system))]
    return [phases[-1]._replace(steps=steps)] if is_trained else phases
