"""Every screen is as the manual shows it, and nothing on one overlaps or runs off the edge."""

import re
from itertools import combinations
from pathlib import Path

import pytest
from PIL import Image

import hardware
from hardware.ui.speller import TELEPHONE
from tests import gallery
from tests.support.garbled import english_in, garbling
from tests.support.network import KEYS


def overlap(one, other):
    return all(one[axis] < other[axis + 2] and other[axis] < one[axis + 2] for axis in (0, 1))


@pytest.fixture(scope="module", params=gallery.SIZES)
def taken(request):
    board = gallery.SIZES[request.param]
    return request.param, [gallery.take(shot, board) for shot in gallery.SHOTS]


def test_the_screens_match_the_manual(taken, tmp_path):
    size, screens = taken
    with Image.open(gallery.FOLDER / f"gallery-{size}.png") as shown:
        changed = [
            shot.caption
            for number, (shot, (_, canvas)) in enumerate(zip(gallery.SHOTS, screens, strict=True))
            if shown.crop(gallery.place(number, canvas.image.size)).tobytes()
            != canvas.image.convert("L").tobytes()
        ]
    if changed:
        gallery.sheet([canvas.image for _, canvas in screens]).save(tmp_path / "now.png")
    assert not changed, f"See {tmp_path}/now.png; if it is right, `scripts/start.py gallery`."


def test_nothing_overlaps_or_is_clipped(taken):
    for shot, (_, canvas) in zip(gallery.SHOTS, taken[1], strict=True):
        for left, top, right, bottom in canvas.boxes:
            assert min(left, top) >= 0, shot.caption
            assert right <= canvas.width and bottom <= canvas.height, shot.caption
        assert not any(overlap(*pair) for pair in combinations(canvas.boxes, 2)), shot.caption
        # Only a name, which keeps its last letter, or a list of names may be cut short.
        assert not [w for w in canvas.words if re.search(r"~( |$)", w) and "Names" not in w]


def _words_of_the_table(shot, screen):
    """The names and the games that a shot may show, and what is printed on its keys."""
    typed = [entry.partition(" --")[0].split()[1:] for entry in shot.entries if entry[:4] == "new "]
    letters = ["Ada", "Am", *TELEPHONE] if screen == "spell" else []
    letters += [half for key in KEYS for half in (key, key[8:])] if screen == "phone-link" else []
    names = [name for words in typed for name in words[1:]]
    return [*names, *letters, "OK", "AB"]


@pytest.mark.parametrize("board", gallery.SIZES.values())
def test_no_english_is_left_under_another_catalogue(board):
    left = {}
    with garbling():
        for shot in gallery.SHOTS:
            screen, canvas = gallery.take(shot, board)
            allowed = re.findall("[A-Za-z]+", " ".join(_words_of_the_table(shot, screen)))
            # A long name is cut short.
            beginnings = [word[:end] for word in allowed for end in range(2, len(word) + 1)]
            if english := english_in(" ".join(canvas.words), beginnings):
                left[shot.caption] = english
    assert not left


def test_no_screen_shows_a_command(taken):
    shown = [word for _, canvas in taken[1] for word in canvas.words]
    assert not [words for words in shown if re.search(r"`|--[a-z]|\d>\d|[a-z]=[a-z]", words)]


@pytest.mark.parametrize(("caption", "height"), [("two teams", 24), ("Mexican Train", 14)])
def test_the_totals_can_be_read_across_a_table(taken, caption, height):
    canvas = taken[1][[shot.caption for shot in gallery.SHOTS].index(caption)][1]
    boxes = [
        box for box, words in zip(canvas.boxes, canvas.words, strict=True) if words.isdecimal()
    ]
    lit = [canvas.image.crop(box).getbbox() for box in boxes]
    assert len(lit) >= 2
    assert all(bottom - top >= height for _, top, _, bottom in lit)


def test_the_gallery_has_every_screen(taken):
    source = "".join(path.read_text() for path in Path(hardware.__file__).parent.rglob("*.py"))
    made = r"(?:Menu|Page|Form|Number|Notice|__init__|ask_player|ask_tile)\(?\s*(?:scene,\s*)?"
    names = set(re.findall(made + r'"([a-z-]+)",', source)) - {"starting", "games"}
    assert len(names) > 40
    assert names <= {name for name, _ in taken[1]}
