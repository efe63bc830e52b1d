"""What the trainer has in common with the app, held to the same fixture as the app is."""

import json

import numpy as np
import pytest
from make_fixtures import FIXTURES

from evlux_training.data.colour_events import threshold_for
from evlux_training.data.curve import curve_for
from evlux_training.data.exposure import Exposure
from evlux_training.data.sources import to_floats, to_pixels
from evlux_training.data.synthesis import synthesise
from evlux_training.data.voxels import GridSpec, Timing, grid_of

TWINS = json.loads((FIXTURES / "trainer-twins.json").read_text())
EVENTS = np.array(TWINS["events"], dtype=np.float64)
SHAPE = TWINS["sensor"]["height"], TWINS["sensor"]["width"]


def picture(name):
    stored = TWINS["pictures"][name]
    return np.array(stored["rgb"], np.uint8).reshape(stored["height"], stored["width"], 3)


def assert_grid(grid, case):
    assert np.allclose(grid.transpose(2, 0, 1).ravel(), case["output"]["grid"], atol=1e-4)


@pytest.mark.parametrize("case", TWINS["anchored"])
def test_the_anchored_grid(case):
    (start, end), (opens, closes) = case["window"].values(), case["exposure"].values()
    events = EVENTS[(EVENTS[:, 0] >= min(start, opens)) & (EVENTS[:, 0] <= max(end, closes))]
    timing = Timing(start, end, (opens + closes) / 2, closes - opens)
    assert_grid(
        grid_of(events, timing, GridSpec("anchored", window="around", **case["spec"]), SHAPE), case
    )


@pytest.mark.parametrize("case", [c for c in TWINS["voxels"] if c["spec"]["rule"] != "bilinear"])
def test_the_sign_and_sum_grids(case):
    assert_grid(grid_of(EVENTS, Timing(), GridSpec(window="around", **case["spec"]), SHAPE), case)


@pytest.mark.parametrize("case", TWINS["synthesis"])
def test_synthesis(case):
    before, after = picture(case["before"]), picture(case["after"])
    assert threshold_for(before) == case["output"]["threshold"]
    events = synthesise(before, after, *case["range"].values(), threshold_for(before))
    assert sorted(np.floor(events + 1e-6).tolist()) == sorted(case["output"]["events"])


@pytest.mark.parametrize("case", TWINS["darkening"])
def test_darkening(case):
    exposure = Exposure(case["k"], shot_variance=0, read_variance=0)
    darkened = exposure.apply(picture(case["picture"]), np.random.default_rng(0))
    assert darkened.ravel().tolist() == case["output"]["rgb"]


CURVES = [c for c in TWINS["matching"] if c["method"] == "curve" and c["scale"] == 1]


@pytest.mark.parametrize("case", CURVES, ids=lambda c: c["picture"])
def test_the_curve(case):
    image = picture(case["picture"])
    matched = to_pixels(curve_for(image, case["brightness"]).apply(to_floats(image)))
    assert np.abs(matched.ravel() - np.array(case["output"]["rgb"])).max() <= 1
