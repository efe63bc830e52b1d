"""LLVE-SEG's perceptual loss: the distance between two pictures' early VGG-16 features."""

from pathlib import Path

from safetensors import safe_open
from torch import Tensor, nn
from torch.nn import functional

MEAN, DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
# The convolutions up to relu2_2, by torchvision's numbers. Pooling comes before the third.
LAYERS = (0, 2, 5, 7)


class PerceptualLoss(nn.Module):
    def __init__(self, path: Path) -> None:
        super().__init__()
        with safe_open(path, "pt") as file:
            self.layers = [
                [file.get_tensor(f"features.{n}.{part}") for part in ("weight", "bias")]
                for n in LAYERS
            ]

    def _features(self, picture: Tensor) -> Tensor:
        mean, deviation = (picture.new_tensor(n).view(1, 3, 1, 1) for n in (MEAN, DEVIATION))
        x = (picture - mean) / deviation
        for index, (weight, bias) in enumerate(self.layers):
            x = functional.max_pool2d(x, 2) if index == 2 else x
            x = functional.conv2d(x, weight.to(x.device), bias.to(x.device), padding=1).relu()
        return x

    def forward(self, output: Tensor, target: Tensor) -> Tensor:
        return functional.l1_loss(self._features(output), self._features(target))
