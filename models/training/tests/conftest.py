import os
from pathlib import Path

import numpy as np
import pytest
import torch

from evlux_training.data.sources import Sources

# The tensors are tiny, and the browser's tests may be running beside these.
torch.set_num_threads(1)


@pytest.fixture(scope="session")
def sources():
    rng = np.random.default_rng(0)
    photo = rng.integers(40, 200, (20, 20, 3), dtype=np.uint8).repeat(8, 0).repeat(8, 1)
    clip = [np.roll(photo, shift, axis=1) for shift in range(6)]
    pairs = [(photo // 8, photo)], [(photo + 55, photo)]
    return Sources(*pairs, [photo], [(photo // 3, photo)], [clip])


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).parents[4] / "shared/data"
    if not folder.exists():
        missing = pytest.fail if os.environ.get("EVLUX_REQUIRE_DATA") else pytest.skip
        missing("needs the research data in ../shared/data")
    return folder
