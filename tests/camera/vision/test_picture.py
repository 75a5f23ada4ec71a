"""Photos as phones save them read alike, and what is no photo is refused with the cause."""

import os
import random
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from PIL import Image

from companion.camera.vision.picture import MOST_BYTES, open_picture
from companion.camera.vision.reader import read_tiles
from companion.errors import Refusal
from tests.camera.vision.scenes import Shot, saved

HAND = ["12-7", "6-4", "3-0"]
FORMATS = ["JPEG", "PNG", "WEBP", "HEIF"]


@pytest.fixture(scope="module")
def image():
    return Shot(HAND, seed=1, size=(480, 360)).image()


def tiles_in(source):
    tiles = [each.tile for each in read_tiles(open_picture(source)).tiles]
    return [str(tile) for tile in sorted(tiles, reverse=True)]


def refusal_of(source):
    with pytest.raises(Refusal) as raised:
        open_picture(source)
    return raised.value


@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_reads_alike(image, kind):
    assert tiles_in(saved(image, kind)) == HAND


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("L", "JPEG"), ("CMYK", "JPEG"), ("LA", "PNG"), ("P", "PNG"), ("RGBA", "WEBP")],
)
def test_each_kind_of_pixel_reads_alike(image, mode, kind):
    assert tiles_in(saved(image.convert(mode), kind)) == HAND


def test_sixteen_bits_of_grey_are_not_burnt_out(image):
    deep = Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16) * 257)
    assert tiles_in(saved(deep, "PNG")) == HAND


def test_what_is_transparent_is_not_read(image):
    hidden = image.copy()
    hidden.putalpha(0)
    assert len(open_picture(saved(hidden, "PNG")).image.getcolors()) == 1


@pytest.mark.parametrize("kind", FORMATS)
def test_exif_turns_it_upright_and_is_then_dropped(image, kind):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "A phone"
    on_its_side = saved(image.transpose(Image.Transpose.ROTATE_90), kind, exif=exif.tobytes())
    upright = open_picture(on_its_side).image
    assert np.abs(np.asarray(upright, float) - np.asarray(image)).mean() < 8
    assert not upright.info


def test_48_megapixels_are_decoded_small_and_read(image):
    huge = saved(image.resize((8000, 6000), Image.Resampling.NEAREST), "JPEG")
    assert open_picture(huge).image.size == (2000, 1500)
    assert tiles_in(huge) == HAND


def test_a_path_is_read_and_named_in_a_refusal(image, tmp_path):
    file = tmp_path / "hand.jpg"
    assert refusal_of(file).code == "bad-file"
    file.write_text("6-4 3-0")
    assert "hand.jpg: That is not a picture" in refusal_of(file).reason
    image.save(file)
    assert tiles_in(file) == HAND


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_or_a_folder_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert refusal_of(tmp_path / "pipe").code == refusal_of(tmp_path).code == "bad-file"


def test_what_is_no_photo_is_refused(image, either_language):
    for source in (b"", b"%PDF-1.7", saved(image, "BMP")):
        assert refusal_of(source).code == "bad-file"


@pytest.mark.parametrize("kind", FORMATS)
def test_a_file_that_is_cut_off_is_refused(image, kind):
    whole = saved(image, kind)
    for share in (0.001, 0.5, 0.9):
        assert refusal_of(whole[: int(len(whole) * share)]).code == "bad-file"
    assert "cut off" in refusal_of(whole[: len(whole) * 9 // 10]).reason


@pytest.mark.parametrize("kind", FORMATS)
def test_damage_gives_a_picture_or_a_refusal(image, kind):
    whole, rng = saved(image.reduce(8), kind), random.Random(1)
    outcomes = set()
    for _ in range(80):
        damaged = bytearray(whole)
        damaged[rng.randrange(min(len(whole), 400))] = rng.randrange(256)
        try:
            outcomes.add(open_picture(bytes(damaged)).image.mode)
        except Refusal as refusal:
            outcomes.add(refusal.code)
    assert "bad-file" in outcomes and outcomes <= {"RGB", "bad-file", "too-large"}


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [8400, 10_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    png = saved(Image.new("L", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    refusal = refusal_of(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])
    assert (refusal.code, refusal.reason) == ("too-large", "The photo has more than 70 megapixels.")


def test_too_many_bytes_are_refused():
    assert refusal_of(bytes(MOST_BYTES + 1)).code == "too-large"


def test_the_package_imports_nothing_heavy():
    check = "import sys, companion.camera.vision; print({'numpy', 'cv2', 'PIL'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"
