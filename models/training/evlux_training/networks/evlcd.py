"""EvLCD (team ACVLab-LCY), under its published parameter names, less those unused at inference."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .evlcd_blocks import AttentionStack, Film, Guide, Mdta, Residual, conv

BINS = 64
WIDTH = 48
DEPTHS = (2, 4)
CONDITION = 256
BOX_SIZES = (4, 8, 16)
INJECTION = 0.1


def rectified(*layers: nn.Module) -> nn.Sequential:
    return nn.Sequential(*(module for layer in layers for module in (layer, nn.ReLU())))


class ColourPyramid(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.projections = nn.ModuleList(rectified(conv(6, 32, 1)) for _ in BOX_SIZES)
        self.aggregator = rectified(conv(96, 32, 1))

    def forward(self, image: Tensor) -> Tensor:
        scales = []
        for size, projection in zip(BOX_SIZES, self.projections, strict=True):
            moments = functional.pad(
                torch.cat([image, image * image], dim=1), (size // 2, size // 2 - 1) * 2
            )
            mean, square = torch.split(functional.avg_pool2d(moments, size, stride=1), 3, dim=1)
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
        series = voxels.flatten(2)[:, None]
        total = series
        for offset, layer, reach in ((0, self.conv_k3, 1), (4, self.conv_k5, 2)):
            for i in range(4):
                filtered = functional.conv2d(series, layer.weight[i : i + 1], padding=(reach, 0))
                total = (
                    total
                    + functional.relu(filtered) * self.proj.weight[:, offset + i : offset + i + 1]
                )
        return total.reshape(voxels.shape)


class UNet(nn.Module):
    """Holds the weights. A level's list is ordered as the checkpoint numbers it."""

    def __init__(self) -> None:
        super().__init__()
        levels = [(WIDTH << level, depth) for level, depth in enumerate(DEPTHS)]
        self.img_head, self.ev_img_align = conv(3, WIDTH, 3), conv(2 * WIDTH, WIDTH, 1)
        self.encoder_layers = nn.ModuleList(
            nn.ModuleList(
                [AttentionStack(w, n), conv(w, 2 * w, 4, 2), conv(w, 2 * w, 4, 2), Guide(w, n)]
            )
            for w, n in levels
        )
        self.enc_inject = nn.ModuleList(conv(WIDTH, w, 1, bias=True) for w, _ in levels)
        self.bottleneck_lcd, self.bottleneck = Guide(4 * WIDTH, 6), AttentionStack(4 * WIDTH, 4)
        self.bot_inject = conv(WIDTH, 4 * WIDTH, 1, bias=True)
        self.film_bot = Film(CONDITION, 4 * WIDTH)
        self.decoder_layers = nn.ModuleList(
            nn.ModuleList(
                [
                    nn.ConvTranspose2d(2 * w, w, 2, 2),
                    conv(2 * w, w, 1),
                    Guide(w, n),
                    AttentionStack(w, n),
                ]
            )
            for w, n in reversed(levels)
        )
        self.dec_inject = nn.ModuleList(conv(WIDTH, w, 1, bias=True) for w, _ in reversed(levels))
        self.film_dec = nn.ModuleList(Film(CONDITION, w) for w, _ in reversed(levels))
        self.mapping, self.mdta_out = conv(WIDTH, 3, 3), Mdta(WIDTH)


def _guide(module: nn.Module) -> Guide:
    assert isinstance(module, Guide)
    return module


class EvLcd(nn.Module):
    """Its methods are the pieces that the app runs in turn; see published/evlcd.py."""

    def __init__(self) -> None:
        super().__init__()
        self.lcd_pyramid = ColourPyramid()
        mask_layers = *rectified(conv(35, 64, 3), conv(64, 32, 3)), conv(32, 3, 1, bias=True)
        self.lcd_mask = nn.ModuleDict({"net": nn.Sequential(*mask_layers)})
        self.dual_illum = nn.ModuleDict({"encoder": rectified(conv(3, 24, 3), conv(24, 24, 3))})
        for head in ("under_dec", "over_dec"):
            self.dual_illum[head] = rectified(conv(24, 24, 3), conv(24, 1, 1, bias=True))
        self.temporal_mixer = TemporalMixer()
        self.ev_encoder = nn.ModuleDict(
            {
                f"scale_{level}": rectified(conv(inputs, WIDTH, 3, stride)).append(Residual(WIDTH))
                for level, (inputs, stride) in enumerate(((BINS, 1), (WIDTH, 2), (WIDTH, 2)))
            }
        )
        self.struct_branch = nn.ModuleDict(
            {name: rectified(conv(WIDTH, WIDTH, 3)) for name in ("sf_h", "sf_h2", "sf_h4")}
        )
        prompt_layers = nn.Linear(1, 128), nn.GELU(), nn.Linear(128, CONDITION), nn.GELU()
        self.nl_stats_mlp = nn.ModuleDict({"mlp": nn.Sequential(*prompt_layers)})
        self.unet = UNet()

    def base(self, image: Tensor) -> tuple[Tensor, Tensor]:
        """The image corrected without events or B, and the mask of its badly exposed parts."""
        shares = self.lcd_mask["net"](torch.cat([image, self.lcd_pyramid(image)], dim=1))
        over, under, normal = shares.softmax(dim=1).split(1, dim=1)

        def brighten(values: Tensor, head: str) -> Tensor:
            gain: Tensor = 1 + self.dual_illum[head](self.dual_illum["encoder"](values))
            return (values * gain).clamp(0, 1)

        corrected = under * brighten(image, "under_dec") + over * (
            1 - brighten(1 - image, "over_dec")
        )
        return corrected + normal * image, over + under

    def events(self, image: Tensor, voxels: Tensor) -> tuple[Tensor, ...]:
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
        head = functional.leaky_relu(self.unet.img_head(image), 0.1)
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
