"""EvLCD (team ACVLab-LCY), under its published parameter names, less those unused at inference."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .blocks import channels_innermost, conv
from .evlcd_blocks import AttentionStack, Film, Guide, Mdta, Residual, Size

BOX_SIZES = (4, 8, 16)
INJECTION = 0.1


def rectified(*layers: nn.Module) -> nn.Sequential:
    return nn.Sequential(*(module for layer in layers for module in (layer, nn.ReLU())))


class ColourPyramid(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.projections = nn.ModuleList(rectified(conv(6, width, 1)) for _ in BOX_SIZES)
        self.aggregator = rectified(conv(len(BOX_SIZES) * width, width, 1))

    def forward(self, image: Tensor) -> Tensor:
        scales = []
        for size, projection in zip(BOX_SIZES, self.projections, strict=True):
            moments = functional.pad(
                torch.cat([image, image * image], dim=1), (size // 2, size // 2 - 1) * 2
            )
            for box in ((size, 1), (1, size)):
                moments = functional.avg_pool2d(moments, box, stride=1)
            mean, square = torch.split(moments, 3, dim=1)
            deviation = torch.sqrt(functional.relu(square - mean * mean) + 1e-8)
            scales.append(projection(torch.cat([mean, deviation], dim=1)))
        result: Tensor = self.aggregator(torch.cat(scales, dim=1))
        return result


class TemporalMixer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.conv_k3 = nn.Conv2d(1, 4, (3, 1), padding=(1, 0), bias=False)
        self.conv_k5 = nn.Conv2d(1, 4, (5, 1), padding=(2, 0), bias=False)
        self.proj = conv(8, 1, 1)

    def forward(self, voxels: Tensor) -> Tensor:
        # One filter at a time: together they would be 512 channels wide.
        series = voxels.contiguous().flatten(2)[:, None]
        total = series
        for offset, layer, reach in ((0, self.conv_k3, 1), (4, self.conv_k5, 2)):
            for i in range(4):
                filtered = functional.conv2d(series, layer.weight[i : i + 1], padding=(reach, 0))
                total = total + functional.relu(filtered) * self.proj.weight[0, offset + i].type_as(
                    filtered
                )
        return channels_innermost(total.reshape(voxels.shape))


class UNet(nn.Module):
    """Holds the weights. A level's list is ordered as the checkpoint numbers it."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        top = size.width

        def attention(level: int) -> AttentionStack:
            return AttentionStack(top << level, size.attention_depths[level], size)

        def guide(level: int) -> Guide:
            return Guide(top << level, size.guide_depths[level])

        down, up = [(0, top), (1, 2 * top)], [(1, 2 * top), (0, top)]
        self.img_head: nn.Module = conv(3, top, 3)
        self.ev_img_align = conv(2 * top, top, 1)
        self.encoder_layers = nn.ModuleList(
            nn.ModuleList([attention(n), conv(w, 2 * w, 4, 2), conv(w, 2 * w, 4, 2), guide(n)])
            for n, w in down
        )
        self.enc_inject = nn.ModuleList(conv(top, w, 1, bias=True) for _, w in down)
        self.bottleneck_lcd, self.bottleneck = guide(2), attention(2)
        self.bot_inject = conv(top, 4 * top, 1, bias=True)
        self.film_bot = Film(size.condition, 4 * top)
        self.decoder_layers = nn.ModuleList(
            nn.ModuleList(
                [nn.ConvTranspose2d(2 * w, w, 2, 2), conv(2 * w, w, 1), guide(n), attention(n)]
            )
            for n, w in up
        )
        self.dec_inject = nn.ModuleList(conv(top, w, 1, bias=True) for _, w in up)
        self.film_dec = nn.ModuleList(Film(size.condition, w) for _, w in up)
        self.mapping: nn.Module = conv(top, 3, 3)
        self.mdta_out = Mdta(top)


def _guide(module: nn.Module) -> Guide:
    assert isinstance(module, Guide)
    return module


def blend_exposures(image: Tensor, maps: Tensor) -> Tensor:
    over, under, normal, gain, negative_gain = torch.split(maps, 1, dim=1)
    darkened = 1 - ((1 - image) * negative_gain).clamp(0, 1)
    return under * (image * gain).clamp(0, 1) + over * darkened + normal * image


def badly_exposed(maps: Tensor) -> Tensor:
    return maps[:, :1] + maps[:, 1:2]


class EvLcd(nn.Module):
    """Its methods are the pieces that the app runs in turn; see published/evlcd.py."""

    def __init__(self, size: Size, stride: int = 1) -> None:
        """`stride` is the pixels a side to one of the U-Net's top features."""
        super().__init__()
        width, colours, light = size.width, size.colour_width, size.illumination_width
        self.lcd_pyramid = ColourPyramid(colours)
        mask_layers = rectified(conv(3 + colours, 2 * colours, 3), conv(2 * colours, colours, 3))
        self.lcd_mask = nn.ModuleDict({"net": mask_layers.append(conv(colours, 3, 1, bias=True))})
        encoder = rectified(conv(3, light, 3), conv(light, light, 3))
        self.dual_illum = nn.ModuleDict({"encoder": encoder})
        for head in ("under_dec", "over_dec"):
            self.dual_illum[head] = rectified(conv(light, light, 3), conv(light, 1, 1, bias=True))
        self.temporal_mixer = TemporalMixer()
        entries = (
            conv(size.bins, width, 2 + stride, stride),
            *(conv(width, width, 3, 2) for _ in "12"),
        )
        self.ev_encoder = nn.ModuleDict(
            {
                f"scale_{n}": rectified(each).append(Residual(width))
                for n, each in enumerate(entries)
            }
        )
        self.struct_branch = nn.ModuleDict(
            {name: rectified(conv(width, width, 3)) for name in ("sf_h", "sf_h2", "sf_h4")}
        )
        half = size.condition // 2
        prompt_layers = nn.Linear(1, half), nn.GELU(), nn.Linear(half, size.condition), nn.GELU()
        self.nl_stats_mlp = nn.ModuleDict({"mlp": nn.Sequential(*prompt_layers)})
        self.unet = UNet(size)

    def exposure_maps(self, image: Tensor) -> Tensor:
        """The over, under and normal shares, then the gains on the image and on its negative."""
        shares = self.lcd_mask["net"](torch.cat([image, self.lcd_pyramid(image)], dim=1))
        gains = [
            1 + self.dual_illum[head](self.dual_illum["encoder"](values))
            for head, values in (("under_dec", image), ("over_dec", 1 - image))
        ]
        return torch.cat([shares.float().softmax(dim=1), *gains], dim=1)

    def base(self, image: Tensor) -> tuple[Tensor, Tensor]:
        """The image corrected without events or B, and the mask of its badly exposed parts."""
        maps = self.exposure_maps(image)
        return blend_exposures(image, maps), badly_exposed(maps)

    def events(self, image: Tensor, voxels: Tensor) -> tuple[Tensor, ...]:
        return self.join(self.unet.img_head(image), voxels)

    def join(self, head: Tensor, voxels: Tensor) -> tuple[Tensor, ...]:
        """The U-Net's first features, then the events and their structure at its three levels."""
        encoded = [self.temporal_mixer(voxels)]
        for stage in self.ev_encoder.values():
            encoded.append(stage(encoded[-1]))
        structure = [
            layer(each)
            for layer, each in zip(self.struct_branch.values(), encoded[1:], strict=True)
        ]
        guides = [encoded[1]]
        for level in self.unet.encoder_layers:
            guides.append(level.get_submodule("2")(guides[-1]))
        head = functional.leaky_relu(head, 0.1)
        return self.unet.ev_img_align(torch.cat([head, guides[0]], dim=1)), *guides, *structure

    def encoder_term(self, level: int, events: Tensor, structure: Tensor, mask: Tensor) -> Tensor:
        """What the events add to the features on the way down. Level 2 is the bottom."""
        unet = self.unet
        guide = (
            unet.bottleneck_lcd
            if level == 2
            else _guide(unet.encoder_layers[level].get_submodule("3"))
        )
        inject = unet.bot_inject if level == 2 else unet.enc_inject[level]
        result: Tensor = guide.guidance(events, mask, level) + INJECTION * inject(structure)
        return result

    def decoder_term(self, level: int, events: Tensor, structure: Tensor, mask: Tensor) -> Tensor:
        guidance = _guide(self.unet.decoder_layers[1 - level].get_submodule("2")).guidance(
            events, mask, level
        )
        result: Tensor = guidance + INJECTION * self.unet.dec_inject[1 - level](structure)
        return result

    def down(self, level: int, x: Tensor, term: Tensor) -> tuple[Tensor, Tensor]:
        """Gives the skip connection and the next level's features."""
        attention, halve, _, guide = self.unet.encoder_layers[level].children()
        skip = _guide(guide).img_blocks(attention(x)) + term
        return skip, halve(skip)

    def bottom(self, x: Tensor, term: Tensor) -> Tensor:
        result: Tensor = self.unet.bottleneck(self.unet.bottleneck_lcd.img_blocks(x) + term)
        return result

    def up(self, level: int, x: Tensor, skip: Tensor, term: Tensor, brightness: Tensor) -> Tensor:
        condition = self.nl_stats_mlp["mlp"](brightness.reshape(-1, 1))
        if level == 1:
            x = self.unet.film_bot(x, condition)
        double, merge, guide, attention = self.unet.decoder_layers[1 - level].children()
        x = _guide(guide).img_blocks(merge(torch.cat([double(x), skip], dim=1))) + term
        result: Tensor = self.unet.film_dec[1 - level](attention(x), condition)
        return result

    def finish(self, x: Tensor, base: Tensor) -> Tensor:
        result: Tensor = (base + self.unet.mapping(self.unet.mdta_out(x))).clamp(0, 1)
        return result
