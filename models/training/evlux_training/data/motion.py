"""A photo in motion, perhaps behind a moving object. Time runs from 0 to 1 over the window."""

from typing import NamedTuple

import numba
import numpy as np

from .sources import Floats, Pixels

LUMA = np.array([0.299, 0.587, 0.114], dtype=np.float32)
NO_OBJECT: Pixels = np.zeros((0, 0, 4), dtype=np.uint8)
NO_MOSAIC = -1


class Motion(NamedTuple):
    """`flow` is H x W x 2, in pixels over the window; the frame is taken at `frame_time`."""

    flow: Floats
    frame_time: float = 0.5
    bend_x: float = 0.0
    bend_y: float = 0.0
    shake_x: float = 0.0
    shake_y: float = 0.0
    shake_rate: float = 0.0
    shake_phase: float = 0.0
    # Off the photo's own pixels, whose sharpness would otherwise betray the frame's time.
    start_x: float = 0.0
    start_y: float = 0.0
    # Where the view's corner lies within the object, and how far that moves over the window.
    object_x: float = 0.0
    object_y: float = 0.0
    object_flow_x: float = 0.0
    object_flow_y: float = 0.0

    def length(self) -> float:
        """About the longest way that anything moves."""
        drift = np.hypot(self.bend_x, self.bend_y) + 2 * np.hypot(self.shake_x, self.shake_y)
        corners = np.abs(self.flow[:: max(len(self.flow) // 4, 1), ::8])
        background = np.hypot(*corners.max(axis=(0, 1))) + drift
        return float(max(background, np.hypot(self.object_flow_x, self.object_flow_y)))


class View(NamedTuple):
    """The part of `photo` whose corner is (top, left). `foreground` is RGBA."""

    photo: Pixels
    top: int
    left: int
    motion: Motion
    foreground: Pixels = NO_OBJECT


@numba.njit(cache=True, fastmath=True, inline="always")
def _sample(planes: Floats, u: float, v: float, colour: int) -> float:
    u, v = min(max(u, 0.0), planes.shape[1] - 1.001), min(max(v, 0.0), planes.shape[0] - 1.001)
    j, i = int(u), int(v)
    upper = planes[i, j, colour] * (j + 1 - u) + planes[i, j + 1, colour] * (u - j)
    lower = planes[i + 1, j, colour] * (j + 1 - u) + planes[i + 1, j + 1, colour] * (u - j)
    value: float = upper + (lower - upper) * (v - i)
    return value


@numba.njit(cache=True, fastmath=True)
def _render(
    planes: Floats, front: Floats, top: int, left: int, motion: Motion, times: Floats, mosaic: int
) -> Floats:
    height, width = motion.flow.shape[:2]
    colours = planes.shape[2] if mosaic == NO_MOSAIC else 1
    seen = np.empty((len(times), height, width, colours), dtype=np.float32)
    for step, time in enumerate(times):
        swing = np.sin(motion.shake_phase + motion.shake_rate * time) - np.sin(motion.shake_phase)
        across = left + motion.start_x + time * time * motion.bend_x + swing * motion.shake_x
        down = top + motion.start_y + time * time * motion.bend_y + swing * motion.shake_y
        for y in range(height):
            front_v = y + motion.object_y + time * motion.object_flow_y
            for x in range(width):
                front_u = x + motion.object_x + time * motion.object_flow_x
                u = x + across + time * motion.flow[y, x, 0]
                v = y + down + time * motion.flow[y, x, 1]
                cover = _sample(front, front_u, front_v, planes.shape[2]) if len(front) else 0.0
                first = 0 if mosaic == NO_MOSAIC else ((y + (mosaic >> 1)) & 1) + ((x + mosaic) & 1)
                for colour in range(colours):
                    value = _sample(planes, u, v, first + colour) if cover < 1 else 0.0
                    if cover > 0:
                        value += cover * (_sample(front, front_u, front_v, first + colour) - value)
                    seen[step, y, x, colour] = value
    return seen


class Renderer:
    """Renders a view at any times, with `table` giving the light of each 8-bit level."""

    def __init__(self, view: View, table: Floats, is_grey: bool, reach: float = 1) -> None:
        """No time lies further than `reach` from the frame's."""
        height, width = view.motion.flow.shape[:2]
        margin = 2 + int(reach * view.motion.length())
        row, column = max(view.top - margin, 0), max(view.left - margin, 0)
        region = view.photo[row : view.top + height + margin, column : view.left + width + margin]

        def light_of(pixels: Pixels) -> Floats:
            light = table.take(pixels)
            return (light @ LUMA)[..., None] if is_grey else light

        cover = view.foreground[..., 3:] / np.float32(255)
        front = np.concatenate([light_of(view.foreground[..., :3]), cover], axis=2)
        self.layers = light_of(region), front, view.top - row, view.left - column, view.motion

    def at(self, times: Floats, mosaic: int = NO_MOSAIC) -> Floats:
        """T x H x W x colours, at `times` after the frame's. `mosaic` is a Bayer filter's phase."""
        return _render(*self.layers, times, mosaic)
