"""EvLCD. The compact size finds its exposure maps, and runs its U-Net, at half the frame's size."""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from ..networks import levelling
from ..networks.blocks import enlarged, quiet_conv, strength
from ..networks.evlcd import EvLcd, badly_exposed, blend_exposures
from ..networks.evlcd_blocks import Film, Size
from ..plan import Map, Stage, Step, stage_of
from .system import Scale, System

COMPACT = Size(
    width=16,
    attention_depths=(0, 1, 1),
    guide_depths=(1, 1, 1),
    ff_ratio=2,
    condition=32,
    colour_width=8,
    illumination_width=8,
    bins=8,
    scrambles=False,
)
STRIDE = 2
KEPT = "x blend skip0 skip1 term0 term1"


class EvLcdSystem(System):
    def __init__(self, scale: Scale) -> None:
        super().__init__(scale)
        self.size = COMPACT if self.is_levelled else Size(scrambles=False)
        self.core = EvLcd(self.size, STRIDE if self.is_levelled else 1)
        unet = self.core.unet
        if self.is_levelled:
            unet.img_head = levelling.ImageStem(self.size.width, STRIDE, is_levelled=True)
            unet.mapping = quiet_conv(self.size.width, levelling.TERMS * STRIDE**2, 3)
        films = [module.proj for module in unet.modules() if isinstance(module, Film)]
        for layer in (*films, unet.mdta_out.proj, unet.mdta_out.ffn_pw2):
            for parameter in layer.parameters():
                torch.nn.init.zeros_(parameter)
        # A rectified gain that starts below zero never learns.
        for head in ("under_dec", "over_dec"):
            torch.nn.init.constant_(self.core.get_parameter(f"dual_illum.{head}.2.bias"), 0.1)

    def _entrance(self, image: Tensor, frame: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The blend of exposures (when levelled, what it adds), the mask and the first features."""
        if not self.is_levelled:
            return *self.core.base(image), self.core.unet.img_head(image)
        scaled = levelling.level(image, frame)
        clipped = scaled.clamp(max=1)
        maps = self.core.exposure_maps(functional.avg_pool2d(clipped, STRIDE))
        full = functional.interpolate(maps, scale_factor=STRIDE, mode="bilinear")
        blend = blend_exposures(clipped, full) - clipped
        return blend, badly_exposed(maps), self.core.unet.img_head(image, frame)

    def encode(self, image: Tensor, voxels: Tensor, frame: Tensor) -> tuple[Tensor, ...]:
        core = self.core
        blend, mask, head = self._entrance(image, frame)
        # Sums over five are too faint for a short training.
        x, *guides = core.join(head, voxels * 5 if self.is_levelled else voxels)
        levels = [(n, guides[n], guides[3 + n], mask) for n in range(3)]
        skip0, x = core.down(0, x, core.encoder_term(*levels[0]))
        skip1, x = core.down(1, x, core.encoder_term(*levels[1]))
        x = core.bottom(x, core.encoder_term(*levels[2]))
        return x, blend, skip0, skip1, core.decoder_term(*levels[0]), core.decoder_term(*levels[1])

    def decode(self, base: Tensor, frame: Tensor, brightness: Tensor, *kept: Tensor) -> Tensor:
        core = self.core
        x, blend, skip0, skip1, term0, term1 = kept
        x = core.up(0, core.up(1, x, skip1, term1, brightness), skip0, term0, brightness)
        if not self.is_levelled:
            return core.finish(x, blend)
        terms = functional.pixel_shuffle(core.unet.mapping(core.unet.mdta_out(x)), STRIDE)
        start = base + blend * brightness / levelling.WORKING_MEAN
        return levelling.compose(terms, base, frame, brightness, start)

    def stages(self) -> list[Stage]:
        return [
            stage_of(Step("encode", self.encode, "image voxels statistics", KEPT)),
            stage_of(
                Step("decode", self.decode, f"{self.base} statistics brightness {KEPT}", "output")
            ),
        ]

    def maps(self) -> list[Map]:
        def mask(image: Tensor, frame: Tensor) -> Tensor:
            return enlarged(self._entrance(image, frame)[1].mean(dim=1, keepdim=True), STRIDE)

        def guidance(term: Tensor) -> Tensor:
            return strength(term, STRIDE)

        return [
            Map("Badly exposed", "mask", mask, "image statistics"),
            Map("Event guidance", "mask", guidance, "term0"),
        ]

    def traits(self) -> dict[str, Any]:
        grid = {"rule": "sum", "bins": self.size.bins, "scale": 0.2, "window": "around"}
        return {
            "name": "EvLCD",
            "events": grid | {"padding": "mirror"},
            "sizeMultiple": 4 * STRIDE if self.is_levelled else 4,
            "widestTensor": 32 if self.is_levelled else 192,
            "recipe": {"match": "shift", "views": 4},
        }
