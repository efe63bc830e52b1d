"""The default model on real events, colour and video. `python -m evlux_training.audit` measures."""

import json
from pathlib import Path

import numpy as np
import pytest

from evlux_training.audit import CARD, RECORD, tables
from evlux_training.data.real_events import calibration_recordings, held_out_recordings
from evlux_training.evaluation.exported import ExportedModel
from evlux_training.evaluation.field import chroma, real_event_scores
from evlux_training.export import MODELS
from evlux_training.table import fingerprint

RECORDINGS = Path(__file__).parents[4] / "shared/data/events"
needs_recordings = pytest.mark.skipif(
    not RECORDINGS.exists(), reason="needs the recordings in ../shared/data"
)
missed = pytest.mark.xfail(strict=True, reason="a target that the model card lists as missed")


@pytest.fixture(scope="module")
def audit():
    return json.loads(RECORD.read_text())


@pytest.fixture(scope="module")
def gains(audit):
    return {name: each["own"] - each["none"] for name, each in audit["real events"].items()}


@pytest.fixture(scope="module")
def held_out():
    return held_out_recordings(RECORDINGS)


def test_the_audit_is_of_the_shipped_files(audit):
    assert audit["fingerprint"] == fingerprint("evlux")
    assert tables(audit) in CARD.read_text()


@missed
def test_real_events_add_half_a_decibel(gains):
    assert np.mean(list(gains.values())) >= 0.5


def test_real_events_help_by_what_they_show(audit, gains):
    assert np.mean(list(gains.values())) > 0
    assert all(each["own"] > each["turned"] for each in audit["real events"].values())


def test_real_events_harm_no_recording(gains):
    assert len(gains) == 4
    assert min(gains.values()) >= -0.1


def test_synthesised_events_cost_nothing(audit):
    assert audit["video"]["synthesised events"]["psnr"] >= audit["video"]["no events"]["psnr"]


@pytest.mark.parametrize("events", ["synthesised events", "no events"])
def test_it_flickers_no_more_than_gain(audit, events):
    assert audit["video"][events]["flicker"] <= audit["video"]["`gain`"]["flicker"]


@pytest.mark.parametrize("group", ["real dark", "real over-exposed", "darkened"])
def test_chroma_is_within_a_tenth_of_the_references(audit, group):
    measured = audit["chroma"][group]
    assert measured["output"] == pytest.approx(measured["reference"], rel=0.1)


@pytest.mark.parametrize("group", ["grey", pytest.param("grey with colour noise", marks=missed)])
def test_grey_stays_grey(audit, group):
    # A difference of about 1 is the least that can be seen.
    assert audit["chroma"][group]["output"] < 1


def test_chroma_is_cielabs():
    assert chroma(np.full((2, 2, 3), (255, 0, 0), np.uint8)) == pytest.approx(104.55, abs=0.01)


@needs_recordings
def test_auditing_again_gives_the_recorded_figures(audit, held_out):
    one = {"hdrev-real": held_out["hdrev-real"]}
    measured = real_event_scores(ExportedModel(MODELS / "evlux"), one)["hdrev-real"]
    assert measured == pytest.approx(audit["real events"]["hdrev-real"], abs=0.01)


@needs_recordings
def test_no_test_recording_calibrates_the_simulator(held_out):
    def frames(recordings):
        return {shot.frame.tobytes() for shots in recordings.values() for shot in shots}

    assert all(len(shot.events) > 0 for shots in held_out.values() for shot in shots)
    assert frames(held_out).isdisjoint(frames(calibration_recordings(RECORDINGS)))
