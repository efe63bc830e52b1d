"""The training loss."""

import torch
from torch import Tensor
from torch.nn import functional

from .data.patches import Batch

PIXELS = (1, 2, 3)
# The weight of `saturation_loss` for the default model.
SATURATION = 0.6


def _detail_loss(output: Tensor, target: Tensor) -> Tensor:
    """The error within 8 x 8 blocks, plainly and as SSIM weighs it, apart from that of tone."""
    error = output - target
    moments = torch.cat([output, target, error * error, output * output + target * target], dim=1)
    mean_output, mean_target, error_power, power = functional.avg_pool2d(moments, 8).chunk(4, dim=1)
    error_variance = error_power - (mean_output - mean_target) ** 2
    variances = power - mean_output**2 - mean_target**2
    dissimilarity = (error_variance / (variances + 0.03**2)).mean(dim=PIXELS)
    return torch.sqrt(error_variance.mean(dim=PIXELS) + 1e-5) + 0.12 * dissimilarity


def as_pale_as_target(output: Tensor, batch: Batch) -> Tensor:
    """A pale reference teaches tone and hue, but not how saturated a picture should be."""
    if not (batch.paleness > 1).any():
        return output
    shown, wanted = (each - each.mean(dim=1, keepdim=True) for each in (output, batch.target))
    sizes = [(each * each).mean(dim=PIXELS).add(1e-6).sqrt() for each in (shown, wanted)]
    excess = torch.minimum((sizes[0] / sizes[1]).clamp(min=1), batch.paleness)
    return output + (1 / excess - 1).view(-1, 1, 1, 1) * shown


def restoration_loss(output: Tensor, target: Tensor, brightness: Tensor, weight: Tensor) -> Tensor:
    # Overshooting a clipped target is no error: the app clips too.
    output = torch.where(target >= 1, output.clamp(max=1), output)
    error = (output - target) * torch.rsqrt(brightness.clamp(min=0.1) / 0.4)
    chroma_error = error - error.mean(dim=1, keepdim=True)
    per_patch = (
        torch.sqrt((error * error).mean(dim=PIXELS) + 1e-5)
        + 0.3 * chroma_error.abs().mean(dim=PIXELS)
        + _detail_loss(output, target)
    )
    return (per_patch * weight).mean()


def saturation_loss(output: Tensor, target: Tensor, weight: Tensor) -> Tensor:
    """Where a hue is in doubt, the other terms are content with grey.

    Only colour of the target's hue makes up for a lack, or any cast would do.
    """

    def colour_of(picture: Tensor) -> tuple[Tensor, Tensor]:
        blocks = functional.avg_pool2d(picture, 4)
        colour = blocks - blocks.mean(dim=1, keepdim=True)
        return colour, torch.sqrt((colour * colour).sum(dim=1, keepdim=True) + 1e-6)

    (shown, shown_size), (wanted, wanted_size) = colour_of(output.clamp(0, 1)), colour_of(target)
    lack = ((wanted - shown) * wanted / wanted_size).sum(dim=1, keepdim=True).mean(dim=PIXELS)
    excess = (shown_size - wanted_size).mean(dim=PIXELS)
    return ((lack.relu() + excess.relu()) * weight).mean()
