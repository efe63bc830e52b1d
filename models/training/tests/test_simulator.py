import numpy as np
import pytest

from evlux_training.data import mixes
from evlux_training.data.events import Sensor, simulate
from evlux_training.data.exposure import MID_GREY, random_underexposure
from evlux_training.data.highlights import neutral_where_blown
from evlux_training.data.motion import Motion, Renderer, View
from evlux_training.data.objects import with_object
from evlux_training.data.photo_patches import PhotoPatches
from evlux_training.data.voxels import GridSpec, Timing, grid_of, grid_spec
from evlux_training.networks.event_mixer import GRID

PERFECT = Sensor(bayer=False, mismatch=0.0, noise_per_pixel=0.0)
LINEAR = np.linspace(0, 1, 256, dtype=np.float32)


def edge_view(speed, frame_time=0.5, dark=40, bright=220):
    photo = np.full((40, 80, 3), dark, dtype=np.uint8)
    photo[:, 40:] = bright
    return View(photo, 16, 20, Motion(np.tile(np.float32([speed, 0]), (8, 40, 1)), frame_time))


def test_a_passing_edge_fires_once_a_threshold():
    events = simulate(edge_view(4, dark=60, bright=200), PERFECT, np.random.default_rng(0))
    counts = np.bincount(events[events[:, 2] == 3, 1].astype(int), minlength=40)
    dark, bright = np.log((np.array([60, 200]) / 255) ** 1.6 + 0.002)
    assert counts.tolist() == [0] * 18 + [int((bright - dark) / 0.25)] * 4 + [0] * 18
    assert events[:, 3].all()


def test_a_filmed_frame_lies_where_the_events_say():
    rng = np.random.default_rng(0)
    for _ in range(20):
        frame_time, speed = rng.random(), rng.uniform(6, 12)
        view = edge_view(speed, frame_time)
        edge = np.argmax(Renderer(view, LINEAR, True).at(np.zeros(1))[0, 4, :, 0] > 0.5)
        time, x, _, _ = simulate(view, PERFECT, rng).T
        # The edge sweeps left at this speed, and passes the frame's edge at the frame's time.
        assert np.mean(x + speed * (time - frame_time)) == pytest.approx(edge, abs=1.3)


def test_the_grids_double_integral_undoes_the_simulators_blur():
    view = edge_view(16)
    sensor = PERFECT._replace(gamma=1.0, on_threshold=0.15, off_threshold=0.15)
    events = simulate(view, sensor, np.random.default_rng(0))
    grid = grid_of(events, Timing(exposure=1), grid_spec(GRID), (8, 40))
    poses = Renderer(view, LINEAR, True).at(np.linspace(-0.5, 0.5, 65))[..., 0]
    blurred, sharp = poses.mean(axis=0), poses[32]
    assert (
        np.abs(blurred / np.exp(grid[..., 24]) - sharp).mean() < np.abs(blurred - sharp).mean() / 3
    )


def test_an_object_fires_events_before_a_still_background(sources):
    flow = np.tile(np.float32([6, 0]), (64, 64, 1))
    rng = np.random.default_rng(0)
    views = [with_object(View(sources.photos[0], 40, 40, Motion(flow)), rng) for _ in range(12)]
    still = [view for view in views if not view.motion.flow.any()]
    assert still
    for view in still:
        _, x, y, _ = simulate(view, PERFECT, rng).T.astype(int)
        rows = (y + round(view.motion.object_y)).clip(1, 94)
        covered = view.foreground[..., 3].any(axis=1)
        assert (covered[rows - 1] | covered[rows] | covered[rows + 1]).all()
        assert len(x) == 0 or len(set(zip(x, y, strict=True))) < 64 * 64
    assert any(len(simulate(view, PERFECT, rng)) for view in still)


@pytest.mark.parametrize("seed", range(20))
def test_any_camera_curve_darkens_a_mid_grey_by_the_factor_asked_for(seed):
    rng = np.random.default_rng(seed)
    factor = rng.uniform(0.05, 1)
    camera = random_underexposure(rng, factor, is_photo_camera=seed % 2 == 0)
    assert np.allclose(camera.value_of(camera.light_of(LINEAR[1:])), LINEAR[1:], atol=1e-4)
    darkened = camera.value_of(camera.light_gain * camera.light_of(np.array([MID_GREY])))
    assert darkened[0] == pytest.approx(factor * MID_GREY, rel=1e-3)


def test_a_blown_out_target_keeps_only_the_hue_of_the_highlights_around_it():
    blue, grey = [0.3, 0.5, 0.7], [0.5, 0.5, 0.5]
    sky = np.tile(np.float32(blue), (1, 2, 1))

    def beside(neighbour, elsewhere=(0, 0, 0)):
        frame_tints = np.float32([0, 0, 0, *elsewhere, 0]).reshape(7, 1, 1) / 255
        return neutral_where_blown(sky, np.uint8([[[255, 255, 255], neighbour]]), frame_tints)

    assert np.allclose(beside([20, 60, 200], elsewhere=(-12, 2, 10)), [[blue, blue]])
    assert np.allclose(beside([20, 60, 200], elsewhere=(10, 2, -12)), [[grey, blue]])
    assert np.allclose(beside([225, 245, 255]), [[blue, blue]])
    for neighbour in ([230, 230, 230], [255, 245, 225], [20, 60, 200]):
        assert np.allclose(beside(neighbour), [[grey, blue]])


def test_only_a_mix_that_sharpens_states_an_exposure(sources):
    def exposed(mix):
        patches = PhotoPatches(sources, mix, grid_spec(GRID), 0).draw(0, 40, 32)
        assert all(np.isfinite(p.voxels).all() and np.isfinite(p.target).all() for p in patches)
        return sum(patch.voxels[..., 16:26].any() for patch in patches)

    assert exposed(mixes.DEFAULT) > 3
    assert exposed(mixes.BALANCED) == 0


@pytest.mark.parametrize("changed", [{"rule": "bilinear"}, {"window": "before"}])
def test_a_rule_or_window_that_the_trainer_lacks_is_refused(changed):
    with pytest.raises(SystemExit, match="has no rule"):
        grid_spec(GridSpec("sign", 64, "around")._asdict() | changed)
