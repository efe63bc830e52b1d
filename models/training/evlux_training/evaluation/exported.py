"""Runs a model folder with its recipe, as the app does, on ONNX Runtime."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from ..data.curve import curve_for
from ..data.sources import Floats, Pixels, to_floats, to_pixels
from ..data.voxels import grid_spec
from .matching import match_mean

type Arrays = dict[str, Floats]


def _scalar(value: float) -> Floats:
    return np.full((1, 1, 1, 1), value, dtype=np.float32)


def _port(port: str | dict[str, str]) -> tuple[str, str]:
    return (port, port) if isinstance(port, str) else (port["name"], port["value"])


def _flip(planes: Floats, view: int) -> Floats:
    return planes[..., :: -1 if view & 2 else 1, :: -1 if view & 1 else 1]


def _swap(planes: Floats, view: int) -> Floats:
    return planes.swapaxes(2, 3) if view & 4 else planes


class ExportedModel:
    def __init__(self, folder: Path) -> None:
        self.manifest: dict[str, Any] = json.loads((folder / "model.json").read_text())
        self.spec = grid_spec(self.manifest["events"]) if "events" in self.manifest else None
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.sessions = {
            path.name: onnxruntime.InferenceSession(path, options) for path in folder.glob("*.onnx")
        }

    def stages(self, direction: str) -> list[dict[str, Any]]:
        return [s for s in self.manifest["stages"] if s.get("when", direction) == direction]

    def _run(self, stages: list[dict[str, Any]], values: Arrays) -> Arrays:
        for stage in stages:
            runs = stage.get("repeat", 1)
            for run in range(runs):
                values |= {"time": _scalar(run / runs), "timeStep": _scalar(1 / runs)}
                for step in stage.get("steps", [stage]):
                    feeds = {name: values[value] for name, value in map(_port, step["inputs"])}
                    names, targets = zip(*map(_port, step["outputs"]), strict=True)
                    results = self.sessions[step["graph"]].run(names, feeds)
                    values |= dict(zip(targets, results, strict=True))
        return values

    def _padded(self, planes: Floats, is_mirrored: bool) -> Floats:
        multiple = self.manifest.get("sizeMultiple", 1)
        padding = (0, 0), (0, 0), (0, -planes.shape[2] % multiple), (0, -planes.shape[3] % multiple)
        return np.pad(planes, padding, "reflect" if is_mirrored else "constant").astype(
            np.float32, "C"
        )

    def sources(
        self,
        image: Pixels,
        voxels: Floats | None,
        brightness: float,
        view: int,
        neighbours: list[Pixels] | None = None,
        exposure_ms: float = 0,
    ) -> Arrays:
        def viewed(array: Floats) -> Floats:
            return _swap(_flip(array.transpose(2, 0, 1)[None], view), view)

        planes = viewed(to_floats(image))
        values = {
            "image": self._padded(planes, is_mirrored=True),
            "brightness": _scalar(brightness),
            "exposure": _scalar(exposure_ms),
            "size": np.array(planes.shape[2:], dtype=np.float32).reshape(1, 2, 1, 1),
        }
        values["curve"] = np.array(curve_for(image, brightness), np.float32).reshape(1, 3, 1, 1)
        if "frames" in self.manifest:
            for name, frame in zip(("image-1", "image+1"), neighbours or [image] * 2, strict=True):
                values[name] = self._padded(viewed(to_floats(frame)), is_mirrored=True)
        if self.spec and voxels is None:
            values["voxels"] = np.zeros(
                (1, self.spec.channels, *values["image"].shape[2:]), np.float32
            )
        elif self.spec and voxels is not None:
            values["voxels"] = self._padded(viewed(voxels), self.spec.padding == "mirror")
        return values

    def run(
        self,
        image: Pixels,
        voxels: Floats | None,
        brightness: float,
        neighbours: list[Pixels] | None = None,
        exposure_ms: float = 0,
    ) -> Arrays:
        """The first view's values, with `output` as the mean of all the views, H x W x 3."""
        stages = self.stages("brightening" if brightness > image.mean() / 255 else "darkening")
        whole = [stage for stage in stages if stage.get("wholeFrame")]
        # Planar in memory, which makes the flips cheap.
        if voxels is not None:
            voxels = np.ascontiguousarray(voxels.transpose(2, 0, 1)).transpose(1, 2, 0)
        first: Arrays = {}
        outputs = []
        for view in range(self.manifest["recipe"].get("views", 1)):
            sources = self.sources(image, voxels, brightness, view, neighbours, exposure_ms)
            known = first or self._run(whole, dict(sources))
            values = self._run([stage for stage in stages if stage not in whole], known | sources)
            first = first or values
            upright = _swap(values[self.manifest["output"]], view)
            outputs.append(_flip(upright[..., : image.shape[0], : image.shape[1]], view))
        return first | {"output": np.mean(outputs, axis=0)[0].transpose(1, 2, 0)}

    def finish(self, output: Floats, brightness: float) -> Pixels:
        return to_pixels(match_mean(output, self.manifest["recipe"]["match"], brightness))
