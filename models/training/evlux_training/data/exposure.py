"""Camera models that turn a well-exposed picture into a badly exposed one."""

import io
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from .sources import Floats, Pixels, is_grey, to_floats, to_pixels

MID_GREY = 0.45


def log_uniform(rng: np.random.Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def power(values: Floats, exponent: float) -> Floats:
    """Several times as fast as NumPy's own, which most CPUs compute one value at a time."""
    return values if exponent == 1 else np.exp(exponent * np.log(np.maximum(values, 1e-12)))


def compressed(image: Pixels, quality: int) -> Pixels:
    buffer = io.BytesIO()
    Image.fromarray(image).save(buffer, "JPEG", quality=quality)
    return np.array(Image.open(buffer))


def video_black(rng: np.random.Generator) -> Floats:
    """A video camera's black in 8-bit levels. White balance raises its red and blue most."""
    tint = rng.uniform(0.3, 2.2) * np.array([rng.uniform(0, 1), -1, rng.uniform(0.4, 1.3)])
    if rng.random() < 0.25:
        tint = rng.normal(0, 0.8, 3)
    black: Floats = (tint - tint.min() * rng.uniform(0.5, 1.5) + 8 * rng.random() ** 2).astype(
        np.float32
    )
    return black


def _smoothed(noise: Floats, grain: float) -> Floats:
    """Shares each value with its neighbours, and keeps the variance."""
    for axis in (0, 1):
        noise = noise + grain * (np.roll(noise, 1, axis) + np.roll(noise, -1, axis))
    return noise / (1 + 2 * grain * grain)


@dataclass(frozen=True)
class Exposure:
    """Scales the light and adds sensor noise. The defaults define "darkened" test images."""

    light_gain: float
    gamma: float = 1.6
    shot_variance: float = 1e-4
    read_variance: float = 9e-8
    # How strongly the response flattens towards white; 0 is a pure power law.
    shoulder: float = 0.0
    # The light below which the response is a straight line, as sRGB's is.
    toe: float = 0.0
    # Whether even a grey scene is taken by a colour sensor.
    has_colour_noise: bool = False
    # What a photo camera adds: noise that spreads to its neighbours, a black level that is off
    # in each colour, and compression.
    grain: float = 0.0
    black: tuple[float, float, float] = (0.0, 0.0, 0.0)
    jpeg_quality: int = 0

    def _ends(self) -> tuple[float, float]:
        low = self.toe ** (1 / self.gamma)
        return low, (1 + self.toe) ** (1 / self.gamma) - low

    def light_of(self, values: Floats) -> Floats:
        low, span = self._ends()
        light: Floats = power(values * span + low, self.gamma) - np.float32(self.toe)
        if self.shoulder:
            light = light / (1 + np.float32(self.shoulder) * (np.float32(1) - light).clip(0))
        return light

    def value_of(self, light: Floats) -> Floats:
        low, span = self._ends()
        if self.shoulder:
            light = (1 + self.shoulder) * light / (1 + self.shoulder * light)
        return (power(light + self.toe, 1 / self.gamma) - np.float32(low)) / np.float32(span)

    def expose(self, values: Floats, rng: np.random.Generator) -> Pixels:
        """`values` are H x W x 3, or x 1 for a grey scene, and may exceed 1."""
        light = self.light_gain * self.light_of(values).clip(0)
        channels = 3 if self.has_colour_noise else values.shape[2]
        noise = rng.standard_normal((*values.shape[:2], channels), dtype=np.float32)
        noise = _smoothed(noise, self.grain) if self.grain else noise
        light = light + noise * np.sqrt(self.shot_variance * light + self.read_variance)
        shown = self.value_of(light.clip(0, 1))
        if any(self.black):
            shown = shown + np.array(self.black[:channels], dtype=np.float32)
        image = to_pixels(shown).repeat(3 // channels, axis=2)
        return compressed(image, self.jpeg_quality) if self.jpeg_quality else image

    def apply(self, photo: Pixels, rng: np.random.Generator) -> Pixels:
        return self.expose(values_of(photo), rng)


def values_of(photo: Pixels) -> Floats:
    return to_floats(photo[..., :1] if is_grey(photo) else photo)


def as_video(camera: Exposure, rng: np.random.Generator) -> Exposure:
    black = tuple((video_black(rng) / 255).tolist())
    return replace(camera, black=black, jpeg_quality=int(rng.integers(60, 95)))


def _random_camera(rng: np.random.Generator, is_photo_camera: bool) -> Exposure:
    """An event camera's frames follow a power law. A photo camera has a curve, and compresses."""
    quality = int(rng.integers(45, 98)) * (rng.random() < (0.45 if is_photo_camera else 0.03))
    if not is_photo_camera:
        return Exposure(1, rng.uniform(1.4, 2.3), jpeg_quality=quality)
    black = (rng.normal(0, 0.3) + rng.normal(0, 0.3, 3)) / 255 * (rng.random() < 0.5)
    camera = Exposure(
        1,
        rng.uniform(1.9, 2.6),
        shoulder=log_uniform(rng, 0.2, 3) * (rng.random() < 0.7),
        toe=log_uniform(rng, 0.0005, 0.03),
        grain=rng.uniform(0.15, 0.7),
        black=tuple(black.tolist()),
        jpeg_quality=quality,
    )
    return as_video(camera, rng) if rng.random() < 0.25 else camera


def random_underexposure(
    rng: np.random.Generator,
    value_gain: float,
    is_photo_camera: bool = False,
    has_colour: bool = True,
) -> Exposure:
    """`value_gain` is the factor on a mid grey's value."""
    camera = _random_camera(rng, is_photo_camera)
    dark = MID_GREY * value_gain
    grey, light, above = camera.light_of(np.array([MID_GREY, dark, 1.05 * dark])).tolist()
    # Noise is drawn for the test camera and converted, so that it looks as strong under any curve.
    conversion = ((above - light) / (0.05 * dark) / (1.6 * dark**0.6)) ** 2
    # A dark colour frame without noise is nearly always a photo camera's.
    is_clean = rng.random() < (0.65 if is_photo_camera else 0.03 if has_colour else 0.2)
    noise = log_uniform(rng, 0.005, 0.25) if is_clean else log_uniform(rng, 0.25, 3)
    return replace(
        camera,
        light_gain=light / grey,
        shot_variance=1e-4 * noise * conversion * dark**1.6 / light,
        read_variance=9e-8 * noise * conversion * log_uniform(rng, 0.4, 2.5),
    )


def random_overexposure(rng: np.random.Generator, is_photo_camera: bool = False) -> Exposure:
    return replace(
        _random_camera(rng, is_photo_camera),
        light_gain=2 ** rng.uniform(0.7, 4.2 if rng.random() < 0.85 else 5.2),
        shot_variance=log_uniform(rng, 1e-6, 1e-4),
        read_variance=0.0,
    )
