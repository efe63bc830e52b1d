"""The default model."""

from typing import Any

from torch import nn

from ..networks import evlux_02
from ..networks.evlux import Decoder, Encoder
from ..plan import Stage, Step, stage_of
from .system import SIGN_GRID, Scale, System


class Evlux(System):
    smallest_muon_side = 32

    def __init__(self, scale: Scale = "compact") -> None:
        if scale != "compact":
            raise SystemExit("evlux comes from no paper, so it has only the compact size.")
        super().__init__(scale)
        self.encoder = Encoder()
        self.decoder: nn.Module = Decoder()

    def stages(self) -> list[Stage]:
        return [
            stage_of(Step("encode", self.encoder, "image voxels statistics", "features")),
            stage_of(
                Step("decode", self.decoder, "image features statistics brightness", "output")
            ),
        ]

    def traits(self) -> dict[str, Any]:
        return {
            "name": "Evlux",
            "events": SIGN_GRID,
            "sizeMultiple": 8,
            "tileMargin": 64,
            "gpuOnly": True,
            "recipe": {"match": "gain"},
        }


class Evlux02(Evlux):
    """As in release 0.2. It cannot be chosen for a new run."""

    def __init__(self, scale: Scale = "compact") -> None:
        super().__init__(scale)
        self.encoder = Encoder(is_gated=False)
        self.decoder = evlux_02.Decoder()
