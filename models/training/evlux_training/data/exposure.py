"""Camera models that turn a well-exposed photo into a badly exposed one."""

from dataclasses import dataclass

import numpy as np

from .sources import Floats, Pixels, is_grey, to_floats, to_pixels


def log_uniform(rng: np.random.Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


@dataclass(frozen=True)
class Exposure:
    """Scales the light and adds sensor noise. The defaults define "darkened" test images."""

    light_gain: float
    gamma: float = 1.6
    shot_variance: float = 1e-4
    read_variance: float = 9e-8
    # How strongly the response flattens towards white; 0 is a pure power law.
    shoulder: float = 0.0
    # Whether even a grey scene is taken by a colour sensor.
    has_colour_noise: bool = False

    def apply(self, photo: Pixels, rng: np.random.Generator) -> Pixels:
        response = to_floats(np.arange(256, dtype=np.uint8)) ** self.gamma
        light_of_level = self.light_gain * response / (1 + self.shoulder * (1 - response))
        light: Floats = light_of_level.astype(np.float32)[photo]
        channels = 1 if is_grey(photo) and not self.has_colour_noise else 3
        noise = rng.standard_normal((*photo.shape[:2], channels), dtype=np.float32)
        light += noise * np.sqrt(self.shot_variance * light + self.read_variance)
        light = light.clip(0, 1)
        if self.shoulder:
            light = (1 + self.shoulder) * light / (1 + self.shoulder * light)
        return to_pixels(light ** np.float32(1 / self.gamma))


def random_underexposure(rng: np.random.Generator, low: float, high: float) -> Exposure:
    """`low` and `high` bound the factor on pixel values."""
    gamma = rng.uniform(1.4, 2.3)
    value_gain = log_uniform(rng, low, high)
    # Noise is drawn for gamma 1.6 and converted, so that it looks as strong under any gamma.
    conversion = value_gain ** (gamma - 1.6)
    noise = log_uniform(rng, 0.25, 3) if rng.random() < 0.85 else log_uniform(rng, 0.005, 0.25)
    read_variance = 9e-8 * noise * log_uniform(rng, 0.4, 2.5) * conversion**2
    return Exposure(value_gain**gamma, gamma, 1e-4 * noise * conversion, read_variance)


def random_overexposure(rng: np.random.Generator) -> Exposure:
    shoulder = log_uniform(rng, 0.7, 5) if rng.random() < 0.6 else 0.0
    stops = rng.uniform(0.7, 4.2 if rng.random() < 0.85 else 5.2)
    return Exposure(2**stops, rng.uniform(1.4, 2.3), log_uniform(rng, 1e-6, 1e-4), 0.0, shoulder)
