"""SEE-Net's graphs. Its 84 Swin blocks run one at a time, from two graphs."""

from torch.nn.functional import hardswish

from ..networks import see_net
from ..networks.see_net import BINS, WINDOW, SeeNet
from ..plan import Plan, Stage, Step

PUBLISHED = {
    "authors": "Lu et al.",
    "code": "https://github.com/yunfanLu/SEE",
    "download": "https://drive.google.com/drive/folders/1SWR9YVIrqFEkGGKrv3wSC5RqmMIEYjV2",
    "file": "the checkpoint in SEENet_SEE",
}


def see_net_plan(is_wide: bool) -> Plan:
    size = see_net.WIDE if is_wide else see_net.PUBLISHED
    network = SeeNet(size)

    def layer(name: str, source: str, result: str) -> list[Step]:
        modules = [f"scn_1.{name}.model.blocks.{index}" for index in range(4)]
        return [
            Step(
                "shifted-block" if index % 2 else "block",
                network.get_submodule(module),
                f"{result if index else source} events inside {'mask' if index % 2 else ''}",
                result,
                module,
            )
            for index, module in enumerate(modules)
        ]

    start = [
        Step("heads", network.heads, "image voxels size", "x events inside mask"),
        *layer("W1", "x", "z"),
        Step("activate", hardswish, "z", "features"),
    ]
    one_round = [
        *layer("S1", "features", "x"),
        Step("gate", lambda x, events: x * events * events, "x events", "x"),
        *layer("S2", "x", "x"),
        Step(
            "update", lambda features, x, z: hardswish(features - x + z), "features x z", "features"
        ),
    ]
    stages = [
        Stage(start, "events inside mask z features"),
        Stage(one_round, "features", size.rounds),
        Stage([Step("decode", network.decode, "features brightness", "output")], "output"),
    ]
    manifest = {
        "id": "see-net-wide" if is_wide else "see-net-paper",
        "name": "SEE-Net, wide" if is_wide else "SEE-Net",
        "checkpoint": {"unused": r"relative_position_index$"}
        | ({} if is_wide else {"published": PUBLISHED}),
        "repeatLabel": "Rounds",
        "events": {"rule": "sign", "bins": BINS, "window": "around"},
        "sizeMultiple": WINDOW,
        "widestTensor": 128,
        "recipe": {"match": "none"},
    }
    return Plan(network, stages, manifest)
