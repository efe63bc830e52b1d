"""Random crops, flips and resizing of whole images."""

import numpy as np
from PIL import Image

from .motion import LUMA
from .sources import Pixels

SMALLEST_SIDE = 128


def to_grey(image: Pixels) -> Pixels:
    return np.repeat(np.rint(image @ LUMA).astype(np.uint8)[..., None], 3, axis=-1)


def reframe(
    images: list[Pixels], rng: np.random.Generator, smallest: float, grey_share: float = 0.1
) -> list[Pixels]:
    """The same random crop, flips and loss of colour for every image."""
    height, width = images[0].shape[:2]
    rows, columns = (
        max(int(n * rng.uniform(smallest, 1)) // 4 * 4, SMALLEST_SIDE) for n in (height, width)
    )
    top, left = rng.integers(height - rows + 1), rng.integers(width - columns + 1)
    down, across = rng.choice([1, -1], 2)
    views = [i[top : top + rows, left : left + columns][::down, ::across] for i in images]
    if rng.random() < 0.3:
        views = [view.transpose(1, 0, 2) for view in views]
    convert = to_grey if rng.random() < grey_share else np.ascontiguousarray
    return [convert(view) for view in views]


def resized(image: Pixels, factor: float) -> Pixels:
    width, height = (max(round(n * factor), SMALLEST_SIDE) for n in image.shape[1::-1])
    return np.array(Image.fromarray(image).resize((width, height), Image.Resampling.LANCZOS))
