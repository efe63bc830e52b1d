"""Objects that move in front of a photo."""

import numpy as np
from PIL import Image, ImageDraw

from .exposure import log_uniform
from .motion import View
from .sources import Pixels, to_floats, to_pixels

SIDE = 96


def _outline(rng: np.random.Generator) -> Pixels:
    """Discs, polygons and thin rods, drawn at twice the size for smooth edges."""
    canvas = Image.new("L", (2 * SIDE, 2 * SIDE))
    pen = ImageDraw.Draw(canvas)
    for _ in range(rng.integers(1, 4)):
        points, shape = rng.uniform(4, 2 * SIDE - 4, (5, 2)), rng.random()
        if shape < 0.4:
            pen.ellipse([*points[:3].min(axis=0), *points[:3].max(axis=0)], 255)
        elif shape < 0.7:
            pen.polygon(points.ravel().tolist(), 255)
        else:
            pen.line(points[:3].ravel().tolist(), 255, int(log_uniform(rng, 2, 24)))
    return np.pad(np.array(canvas.reduce(2))[1:-1, 1:-1], 1)


def with_object(view: View, rng: np.random.Generator) -> View:
    """The object takes the view's speed, and the background slows down or stands still."""
    photo, motion = view.photo, view.motion
    top, left = (rng.integers(n - SIDE + 1) for n in photo.shape[:2])
    texture = to_floats(photo[top : top + SIDE, left : left + SIDE][::-1])
    foreground = np.dstack([to_pixels(texture * log_uniform(rng, 0.4, 1.6)), _outline(rng)])
    size = len(motion.flow)
    corner, speed = (SIDE - size) / 2 + rng.uniform(-16, 16, 2), motion.flow[size // 2, size // 2]
    share = 0.0 if rng.random() < 0.6 else rng.uniform(-0.4, 0.7)
    motion = motion._replace(
        flow=motion.flow * np.float32(share),
        bend_x=motion.bend_x * share,
        bend_y=motion.bend_y * share,
        shake_x=motion.shake_x * share,
        shake_y=motion.shake_y * share,
        object_x=float(corner[0]),
        object_y=float(corner[1]),
        object_flow_x=float(speed[0]),
        object_flow_y=float(speed[1]),
    )
    return view._replace(motion=motion, foreground=foreground)
