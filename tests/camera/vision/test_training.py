"""What the networks are taught is seeded, and means what the reader takes it to mean."""

import numpy as np
import pytest
from numpy.random import default_rng

from companion.camera.vision import geometry
from companion.camera.vision.geometry import CENTRE, SHAPE, Seen
from scripts.training import examples
from scripts.training.scenes import training_scene
from tests.camera.vision.scenes import UNSEEN


@pytest.fixture(scope="module")
def scenes():
    return [training_scene(default_rng([UNSEEN, number])) for number in range(40)]


def test_a_seed_gives_the_same_scene(scenes):
    assert (training_scene(default_rng([UNSEEN, 7])).pixels == scenes[7].pixels).all()


def test_a_tiles_shape_gives_its_corners_back(scenes):
    for tile in (tile for scene in scenes for tile in scene.tiles):
        flat = geometry.corners_of(tile.corners.mean(0), *geometry.axes(tile.corners))
        back = geometry.corners_from(flat.mean(0), np.array(geometry.shape_of(flat)))
        if 10 < geometry.width_of(flat) < 150:
            assert min(np.abs(back - way).max() for way in (flat, geometry.turned(flat))) < 0.01


def test_the_maps_of_a_turned_crop_put_centres_on_faces(scenes):
    on_faces = []
    for number, scene in enumerate(scenes):
        _, _, maps = examples.finder_example(default_rng(number), scene)
        on_faces += list(maps[geometry.FACE][maps[CENTRE] > 0.8])
        assert not maps[SHAPE][:, maps[CENTRE] <= 0.1].any()
    assert len(on_faces) > 40 and np.mean(on_faces) > 0.85


def test_a_half_is_taught_as_its_pips_or_as_a_fault(scenes):
    taught = set()
    for _, tile, half in examples.readable_halves(scenes):
        numbers = {each for each in tile.answers[half] if each < Seen.MORE}
        assert tile.answers[half]
        assert numbers <= {
            (geometry.on_tile(tile.corners, tile.pips)[:, 0] * (half - 0.5) > 0).sum()
        }
        taught |= tile.answers[half]
    assert taught >= {*range(13), Seen.COVERED, Seen.BLUR}
