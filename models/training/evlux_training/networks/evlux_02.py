"""The decoder of release 0.2's default model, so that its checkpoints still open."""

from torch import Tensor, nn
from torch.nn import functional

from . import statistics
from .blocks import condition_network, modulate, quiet_conv
from .evlux import CONDITION, FEATURES, prompted
from .levelling import correct, gain_for


class Decoder(nn.Module):
    """Corrects the plain gain B / mean, pixel by pixel."""

    def __init__(self) -> None:
        super().__init__()
        self.condition = condition_network(statistics.COUNT + 4, CONDITION)
        self.first_film = quiet_conv(CONDITION, 2 * FEATURES)
        self.second_film = quiet_conv(CONDITION, 2 * FEATURES)
        self.colour_gains = quiet_conv(CONDITION, 3)
        self.hidden = nn.Conv2d(FEATURES, FEATURES, 1)
        self.output = quiet_conv(FEATURES, 6)

    def forward(self, image: Tensor, features: Tensor, frame: Tensor, brightness: Tensor) -> Tensor:
        gain = gain_for(brightness, frame)
        condition = self.condition(prompted(frame, brightness))
        hidden = functional.relu(modulate(features, self.first_film(condition), FEATURES))
        hidden = modulate(self.hidden(hidden), self.second_film(condition), FEATURES)
        terms = self.output(functional.relu(hidden)).float()
        base = (image * gain).clamp(max=1.25)
        correction = (
            base * (terms[:, :3] + self.colour_gains(condition)) + brightness * terms[:, 3:]
        )
        return correct(base, correction, frame, brightness)
