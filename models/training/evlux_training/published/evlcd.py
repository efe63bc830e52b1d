"""EvLCD's graphs. Everything before its first FiLM is kept while B moves."""

from functools import partial

from ..networks.evlcd import EvLcd
from ..networks.evlcd_blocks import Size
from ..plan import Plan, Stage, Step

PUBLISHED = {
    "authors": "team ACVLab-LCY",
    "code": "https://github.com/Kahiok/EvLCD-SEE2026",
    "download": "https://drive.google.com/drive/folders/1HxCKfv87fEP9Q9bHBmSfntYaYRcdF6Fo",
    "file": "EvLCD_finetune_ep019.pth.tar",
}


def evlcd_plan() -> Plan:
    network = EvLcd(Size())
    encode = [
        Step("base", network.base, "image", "base mask"),
        Step(
            "events",
            network.events,
            "image voxels",
            "x events0 events1 events2 structure0 structure1 structure2",
        ),
    ]
    for n in range(3):
        guides = f"events{n} structure{n} mask"
        encode.append(Step(f"encoder-term{n}", partial(network.encoder_term, n), guides, "term"))
        if n < 2:
            encode.append(Step(f"down{n}", partial(network.down, n), "x term", f"skip{n} x"))
            encode.append(
                Step(f"decoder-term{n}", partial(network.decoder_term, n), guides, f"term{n}")
            )
    encode.append(Step("bottom", network.bottom, "x term", "x"))
    decode = [
        *(
            Step(f"up{n}", partial(network.up, n), f"x skip{n} term{n} brightness", "x")
            for n in (1, 0)
        ),
        Step("finish", network.finish, "x base", "output"),
    ]
    manifest = {
        "id": "evlcd-paper",
        "name": "EvLCD",
        "checkpoint": {"unused": r"^struct_branch\.edge_", "published": PUBLISHED},
        "events": {
            "rule": "sum",
            "bins": Size().bins,
            "scale": 0.2,
            "window": "around",
            "padding": "mirror",
        },
        "sizeMultiple": 4,
        "widestTensor": 192,
        "recipe": {"match": "shift", "views": 4},
    }
    return Plan(
        network,
        [Stage(encode, "base x skip0 skip1 term0 term1"), Stage(decode, "output")],
        manifest,
    )
