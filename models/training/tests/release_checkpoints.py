"""Checkpoints that release 0.4.1 wrote, kept with their tensors zeroed so that they compress."""

import io
import lzma
from pathlib import Path

import torch

FOLDER = Path(__file__).parent / "release-041"


def seeded(weights):
    generator = torch.Generator().manual_seed(0)
    return {
        name: 0.05 * torch.randn(w.shape, generator=generator) if w.is_floating_point() else w
        for name, w in weights.items()
    }


def write_old_checkpoint(name, path):
    saved = torch.load(io.BytesIO(lzma.decompress((FOLDER / f"{name}.pt.xz").read_bytes())))
    saved["network"] = seeded(saved["network"])
    torch.save(saved, path)
    return saved
