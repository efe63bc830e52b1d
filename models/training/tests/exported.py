"""Runs the stages of an exported model on ONNX Runtime, to compare them with PyTorch's."""

import json

import numpy as np
import onnxruntime

from evlux_training.validation.cases import Case
from evlux_training.validation.scoring import sources_of


def _port(port):
    return (port, port) if isinstance(port, str) else (port["name"], port["value"])


class ExportedModel:
    def __init__(self, folder):
        self.manifest = json.loads((folder / "model.json").read_text())
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.sessions = {
            path.name: onnxruntime.InferenceSession(path, options) for path in folder.glob("*.onnx")
        }

    def sources(self, image, voxels, brightness):
        return sources_of(self.manifest, Case("", image, image, voxels), brightness)

    def run(self, image, voxels, brightness, direction="brightening"):
        """The output as H x W x 3."""
        values = {k: v.numpy() for k, v in self.sources(image, voxels, brightness).items()}
        for stage in self.manifest["stages"]:
            runs = stage.get("repeat", 1)
            for run in range(runs if stage.get("when", direction) == direction else 0):
                for name, time in (("time", run / runs), ("timeStep", 1 / runs)):
                    values[name] = np.full((1, 1, 1, 1), time, np.float32)
                for step in stage.get("steps", [stage]):
                    feeds = {name: values[value] for name, value in map(_port, step["inputs"])}
                    names, targets = zip(*map(_port, step["outputs"]), strict=True)
                    results = self.sessions[step["graph"]].run(names, feeds)
                    values |= dict(zip(targets, results, strict=True))
        return values["output"][0, :, : len(image), : image.shape[1]].transpose(1, 2, 0)
