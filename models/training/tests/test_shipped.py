"""The shipped weights' scores. `python -m evlux_training.table` measures them, in half an hour."""

from pathlib import Path

import pytest

from evlux_training.data.sources import Sources, load_test_sources
from evlux_training.evaluation.exported import ExportedModel
from evlux_training.evaluation.scoring import score
from evlux_training.export import MODELS
from evlux_training.table import IDS, PAGE, fingerprint, recorded, table

IMAGES = Path(__file__).parents[4] / "shared/data/images"
PAPERS = [model for model in IDS if model not in ("evlux", "gain", "gamma")]


def psnr(model, group):
    return recorded(model)["scores"][group]["psnr"]


@pytest.mark.parametrize("model", IDS)
def test_the_scores_are_of_the_shipped_files(model):
    assert recorded(model)["fingerprint"] == fingerprint(model)


def test_the_page_holds_the_table():
    assert table() in PAGE.read_text()


def test_the_eight_systems_are_under_25_mb():
    assert len(PAPERS) == 8
    assert sum(f.stat().st_size for model in PAPERS for f in (MODELS / model).iterdir()) < 25e6


@pytest.mark.parametrize("model", [model for model in PAPERS if model != "llve-seg"])
def test_a_challenge_system_meets_its_targets(model):
    assert psnr(model, "real dark") >= psnr("gamma", "real dark") + 3
    assert psnr(model, "real over-exposed") >= psnr("gamma", "real over-exposed") + 2
    assert psnr(model, "mildly darkened") > psnr("gamma", "mildly darkened")
    assert psnr(model, "darkened") >= psnr(model, "darkened, another scene's events") + 0.5


def test_the_default_model_meets_its_targets():
    assert psnr("evlux", "real dark") >= 26.5
    assert recorded("evlux")["scores"]["real dark"]["ssim"] >= 0.85
    assert psnr("evlux", "real over-exposed") >= 23
    assert psnr("evlux", "darkened") >= psnr("evlux", "darkened, another scene's events") + 2
    assert psnr("evlux", "mildly darkened") >= psnr("gain", "mildly darkened")


def test_llve_seg_meets_its_targets():
    best_baseline = max(psnr(baseline, "darkened video") for baseline in ("gain", "gamma"))
    assert psnr("llve-seg", "darkened video") >= best_baseline + 3
    for group in ("real dark", "mildly darkened"):
        assert psnr("llve-seg", group) > psnr("gamma", group)
    errors = recorded("llve-seg")["scores"]["event error"]
    assert errors["restored"] < errors["raw"]


@pytest.mark.skipif(not IMAGES.exists(), reason="needs the image sets in ../shared/data")
def test_scoring_again_gives_the_recorded_figures():
    lol = Sources(load_test_sources(IMAGES).dark_pairs, [], [])
    for model in ("gamma", "event-scam"):
        measured = score(ExportedModel(MODELS / model), lol)["real dark"]["psnr"]
        assert measured == pytest.approx(psnr(model, "real dark"), abs=0.01)
    # Known from an independent implementation.
    assert psnr("gain", "real dark") == pytest.approx(18.55, abs=0.02)
    assert psnr("gamma", "real dark") == pytest.approx(19.44, abs=0.02)
