"""Every screen is as the manual shows it, and nothing on one overlaps or runs off the edge."""

import re
from functools import cache
from itertools import combinations, product
from pathlib import Path

import pytest
from PIL import Image

import hardware
from companion.keeper import dialogues
from companion.language import ENGLISH, language_name, languages, speaking, tr
from hardware.ui.fonts import can_draw
from hardware.ui.lists import Menu
from hardware.ui.speller import TELEPHONE
from scripts import gallery
from tests.support.garbled import english_in, garbling
from tests.support.network import KEYS

pytestmark = pytest.mark.slow


def overlap(one, other):
    return all(one[axis] < other[axis + 2] and other[axis] < one[axis + 2] for axis in (0, 1))


@cache
def _screens(size, language):
    return [gallery.take(shot, gallery.SIZES[size], language) for shot in gallery.SHOTS]


@pytest.fixture(params=list(product(gallery.SIZES, languages())), ids="-".join)
def taken(request):
    return request.param, _screens(*request.param)


def test_the_screens_match_the_manual(taken, tmp_path):
    kind, screens = taken
    with Image.open(gallery.sheet_file(*kind)) as shown:
        changed = [
            shot.caption
            for number, (shot, (_, canvas)) in enumerate(zip(gallery.SHOTS, screens, strict=True))
            if shown.crop(gallery.place(number, canvas.image.size)).tobytes()
            != canvas.image.convert("L").tobytes()
        ]
    if changed:
        gallery.sheet([canvas.image for _, canvas in screens]).save(tmp_path / "now.png")
    assert not changed, f"See {tmp_path}/now.png; if it is right, `scripts/start.py gallery`."


def _cut_short(words, language):
    """Only a name, which keeps its last letter, or a list of names may be."""
    with speaking(language):
        return [w for w in words if re.search(r"~( |$)", w) and tr("Names") not in w]


def test_nothing_overlaps_or_is_clipped(taken):
    for shot, (_, canvas) in zip(gallery.SHOTS, taken[1], strict=True):
        for left, top, right, bottom in canvas.boxes:
            assert min(left, top) >= 0, shot.caption
            assert right <= canvas.width and bottom <= canvas.height, shot.caption
        assert not any(overlap(*pair) for pair in combinations(canvas.boxes, 2)), shot.caption
        assert _cut_short(canvas.words, taken[0][1]) == [], shot.caption
        assert can_draw("".join(canvas.words)), shot.caption


@pytest.mark.parametrize("language", languages())
def test_no_row_further_down_a_menu_is_clipped(language):
    def every_row(bench):
        menu, words = bench.app.screen, set()
        for row in range(len(bench.labels)) if isinstance(menu, Menu) else ():
            menu.chosen = row
            words.update(bench.app.canvas().words)
        return words

    board = gallery.SIZES["128x64"]
    shots = [shot for shot in gallery.SHOTS if shot.moves or not shot.entries]
    words = set().union(*(gallery.take(shot, board, language, every_row) for shot in shots))
    assert len(words) > 200
    assert _cut_short(words, language) == []


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("caption", ["table", "two teams", "blocked hand"])
def test_the_main_screens_have_room_to_name_undo(language, caption):
    place = [shot.caption for shot in gallery.SHOTS].index(caption)
    assert "#6" in _screens("128x64", language)[place][1].words[-1]


def test_each_language_reaches_the_same_screens(taken):
    (size, _), screens = taken
    assert [name for name, _ in screens] == [name for name, _ in _screens(size, ENGLISH)]


def _words_of_the_table(shot, screen):
    """The names and the games that a shot may show, and what is printed on its keys."""
    typed = [entry.partition(" --")[0].split()[1:] for entry in shot.entries if entry[:4] == "new "]
    letters = ["Ada", "Am", *TELEPHONE] if screen == "spell" else []
    letters += [half for key in KEYS for half in (key, key[8:])] if screen == "phone-link" else []
    names = [name for words in typed for name in words[1:]]
    in_their_own = []
    for code in languages()[1:] if shot.is_first_start else ():
        with speaking(code):
            in_their_own += [language_name(code), tr("Language")]
    return [*names, *letters, *in_their_own, "OK", "AB"]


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
    folders = (Path(package.__file__).parent for package in (hardware, dialogues))
    source = "".join(path.read_text() for folder in folders for path in folder.rglob("*.py"))
    made = r'(?:Menu|Page|Form|Notice|__init__)\(\s*"([a-z-]+)",'
    # The keys of a page are no screen.
    names = set(re.findall(made, source)) - {"starting", "at-hand"}
    assert len(names) > 40
    assert names <= {name for name, _ in taken[1]}
