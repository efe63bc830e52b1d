import gzip

import numpy as np
import torch
from make_fixtures import FIXTURES, colour_case
from torch.utils.flop_counter import FlopCounterMode

from evlux_training import tones
from evlux_training.data.colour_events import colour_grid
from evlux_training.data.framing import SMALLEST_SIDE
from evlux_training.data.patches import Batch
from evlux_training.data.sources import Sources, is_grey, load_sources, read_image
from evlux_training.data.variety import varied
from evlux_training.graphs import sample_sources
from evlux_training.losses import as_pale_as_target, saturation_loss
from evlux_training.networks.levelling import curved
from evlux_training.systems.evlux import Evlux


def test_a_cast_of_another_hue_does_not_pass_for_saturation():
    def loss(output, target):
        pictures = (torch.tensor(c).view(1, 3, 1, 1).expand(1, 3, 8, 8) for c in (output, target))
        return saturation_loss(*pictures, torch.ones(1)).item()

    sky, pale, grey, green = (0.4, 0.4, 0.7), (0.45, 0.45, 0.6), (0.5, 0.5, 0.5), (0.4, 0.7, 0.4)
    assert 0 == loss(sky, sky) < loss(pale, sky) < loss(grey, sky) < loss(green, sky)
    assert loss(pale, grey) > 0.1


def test_a_pale_reference_teaches_hue_but_not_paleness():
    def error(colour, paleness):
        shown, pale = (torch.tensor(c).view(1, 3, 1, 1) for c in (colour, (0.45, 0.45, 0.6)))
        batch = Batch({}, pale, torch.ones(1), torch.tensor([paleness]), None)
        return (as_pale_as_target(shown, batch) - pale).abs().max()

    fuller, green, grey = (0.42, 0.42, 0.66), (0.42, 0.66, 0.42), (0.5, 0.5, 0.5)
    assert error(fuller, 2.0) < 1e-3
    assert min(error(fuller, 1.0), error(green, 2.0), error(grey, 2.0)) > 0.05


def test_without_a_correction_the_default_model_gives_the_curve():
    system = Evlux()
    films = *system.decoder.mixing_film.parameters(), *system.decoder.hue_film.parameters()
    for parameter in (*films, system.decoder.curve_film.weight):
        parameter.data.zero_()
    system.decoder.curve_film.bias.data.fill_(30)
    system.encoder.tint_removal.share.bias.data.fill_(-30)
    given = sample_sources(system.plan(), 16, 24) | {
        "curve": torch.tensor([5, 4, 0.2]).view(1, 3, 1, 1)
    }
    with torch.no_grad():
        output = system.plan().run(given)
    assert torch.allclose(output, curved(given["image"], given["curve"]), atol=1e-5)


def test_at_its_own_mean_only_a_frame_with_an_exposure_is_corrected():
    torch.manual_seed(0)
    system = Evlux()
    system.decoder.mixing_film.bias.data.normal_(0, 0.1)
    given = sample_sources(system.plan(), 16, 24)
    image = given["image"] = 0.2 + 0.8 * given["image"]
    given |= {"brightness": image.mean().view(1, 1, 1, 1)}
    given |= {"curve": torch.tensor([1.0, 0, 0]).view(1, 3, 1, 1)}
    with torch.no_grad():
        without, with_one = (
            (system.plan().run(given | {"exposure": torch.full((1, 1, 1, 1), ms)}) - image).abs()
            for ms in (0.0, 5.0)
        )
    assert without.max() < 0.5 / 255 < 5 / 255 < with_one.max()


def test_a_varied_photo_is_large_enough_for_a_patch_and_grey_stays_grey():
    photo = np.random.default_rng(0).integers(256, size=(128, 160, 1), dtype=np.uint8).repeat(3, 2)
    results = [varied(photo, np.random.default_rng(seed)) for seed in range(40)]
    assert all(is_grey(each) and min(each.shape[:2]) >= SMALLEST_SIDE for each in results)
    assert sum(not np.array_equal(each, photo) for each in results) > 25


def test_colour_events_follow_an_edge_a_pixel_at_a_time():
    frames = [np.full((8, 8, 3), 10, dtype=np.uint8) for _ in range(2)]
    frames[0][:, :2, 1], frames[1][:, :6, 1] = 50, 50
    grid = colour_grid([None, None, *frames, None], threshold=2)
    # Green turns on in the third interval, in each column a quarter of it later.
    assert grid[4, :, 7].tolist() == [0, 0, 0.875, 0.625, 0.375, 0.125, 0, 0]
    assert grid[4, :, 8].tolist() == [0, 0, 0.125, 0.375, 0.625, 0.875, 0, 0]
    assert grid.sum() == 8 * 4


def test_the_grids_that_the_app_is_tested_against_are_the_trainers():
    frames, grids = colour_case()
    assert (FIXTURES / "colour-frames.rgb").read_bytes() == frames
    stored = gzip.decompress((FIXTURES / "colour-grids.f32.gz").read_bytes())
    assert np.allclose(*(np.frombuffer(each, np.float32) for each in (stored, grids)), atol=1e-6)


def test_a_padded_346_by_260_frame_costs_at_most_5_gflop():
    with FlopCounterMode(display=False) as counter:
        plan = Evlux().plan()
        plan.run(sample_sources(plan, 264, 352))
    assert 1e9 < counter.get_total_flops() <= 5e9


def test_no_image_is_in_two_splits(shared_data):
    def fingerprints(split):
        pairs = split.dark_pairs + split.under_pairs + split.bright_pairs
        images = split.photos + [i for p in pairs for i in p] + [clip[0] for clip in split.clips]
        return {hash(image.tobytes()) for image in images}

    splits = [
        fingerprints(load_sources(shared_data / "images", name))
        for name in ("training", "validation")
    ]
    tested = ("pairs-test/**/*.png", "*-test/**/*.jpg", "photos/kodak24/*")
    pictures = [read_image(p) for each in tested for p in (shared_data / "images").glob(each)]
    splits.append(fingerprints(Sources([], [], pictures)))
    assert all(splits)
    assert len(set.union(*splits)) == sum(map(len, splits))


def test_fitting_the_tones_lowers_their_loss_and_leaves_the_encoder(sources):
    torch.manual_seed(0)
    system = Evlux()
    encoder = [weight.clone() for weight in system.encoder.parameters()]
    samples = tones.collect(system, sources, frames=16)
    assert samples["is_whole"].sum() == (~samples["is_whole"]).sum() == 16
    before = tones.loss_of(system, samples)
    tones.fit(system, samples, steps=30)
    assert tones.loss_of(system, samples) < before
    assert all(map(torch.equal, encoder, system.encoder.parameters()))
