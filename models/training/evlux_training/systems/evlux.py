"""The default model."""

from typing import Any

from ..networks.event_mixer import GRID
from ..networks.evlux import SETTINGS, Encoder, Prompt, decode, repair_map
from ..networks.tint import tints
from ..plan import Map, Stage, Step, stage_of
from .system import Scale, System

SEEN = "image image-1 image+1 voxels"


class Evlux(System):
    smallest_muon_side = 32

    def __init__(self, scale: Scale = "compact") -> None:
        if scale != "compact":
            raise SystemExit("evlux comes from no paper, so it has only the compact size.")
        super().__init__(scale)
        self.encoder = Encoder()
        self.decoder = Prompt()

    def stages(self) -> list[Stage]:
        settings, mixing = " ".join(SETTINGS), "weights biases bend"
        return [
            stage_of(Step("tint", tints, "image", "tint"), whole_frame=True),
            stage_of(
                Step("condition", self.encoder.settings, "statistics tint", settings),
                whole_frame=True,
            ),
            stage_of(
                Step(
                    "encode",
                    self.encoder,
                    f"{SEEN} {settings}",
                    "repaired features",
                    offers_fp16=True,
                )
            ),
            stage_of(
                Step("prompt", self.decoder, "statistics tint brightness curve exposure", mixing),
                whole_frame=True,
            ),
            stage_of(Step("decode", decode, f"repaired features {mixing}", "output")),
        ]

    def maps(self) -> list[Map]:
        return [
            Map("Event gates", "mask", self.encoder.gates, f"{SEEN} {' '.join(SETTINGS)}"),
            Map("Repair", "signed", repair_map, "image repaired unit"),
        ]

    def traits(self) -> dict[str, Any]:
        return {
            "name": "Evlux",
            "events": GRID,
            "frames": {"before": 1, "after": 1},
            "exposure": {"unit": "ms", "rank": 4},
            "sizeMultiple": 8,
            "tileMargin": 64,
            "widestTensor": 28,
            "gpuOnly": True,
            "recipe": {"match": "curve", "sharpen": True},
        }
