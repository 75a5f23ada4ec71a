"""Every screen, at both sizes. `python -m tests.gallery` redraws the manual's pictures."""

import logging
import sqlite3
import tempfile
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from PIL import Image

from companion.store.faults import explained
from hardware.ui.canvas import Canvas
from tests.support.device import device_on_bench
from tests.support.hands import BLOCKED, CLOSED_CHAIN, TRUE_COUNTS

FOLDER = Path(__file__).parent.parent / "docs" / "images"
SIZES = {"128x64": "adafruit-bonnet", "128x32": "pioled"}
ACROSS, GAP, CAPTION = 6, 8, 10


class Shot(NamedTuple):
    """`moves` are keys, `>` and a menu row, or `menu`."""

    caption: str
    entries: list
    moves: tuple = ()
    keys: str = "adafruit-bonnet"
    settings: str = ""


PLAYING = CLOSED_CHAIN[:7]
COUNTED = [*BLOCKED, "count {} {} {}".format(*TRUE_COUNTS)]
SETTLED = [COUNTED[0] + " --to 500", *COUNTED[1:]]
LONG_NAMES = "Bartholomew Maximiliana Wolfgangerl Александрина Łucja-Małgorzata"
FIVE = [
    f"new hughie-nine {LONG_NAMES} --to 900",
    *(f"score {n} +{n.count('a')}23" for n in LONG_NAMES.split()),
]
HUGHIE = ["new hughie Ada Ben --set deal=2", "6-4"]
SPINNER = ["new all-fives Ada Ben", "6-6", "6-3", "6-1", "6-2", "6-4"]
PAIRS = "Ada Ben Cy Di"
FIX = ("menu", ">Fix the record")
NEW = ("menu", ">New match")

SHOTS = [
    Shot("welcome", []),
    Shot("first match", [], ("centre",)),
    Shot("opening, a double", CLOSED_CHAIN[:1]),
    Shot("opening, any tile", FIVE),
    Shot("opening, 6-6", [f"new partners {PAIRS}"]),
    Shot("table", PLAYING),
    Shot("table, numerals", PLAYING, settings='numbers = "numerals"'),
    Shot("table, learner", PLAYING, settings="learner = true"),
    Shot("table, a slip", PLAYING, ("left",)),
    Shot("table, undo", PLAYING, ("b",)),
    Shot("table, closed", CLOSED_CHAIN),
    Shot("table, keypad", PLAYING, ("4",), "keypad"),
    Shot("table, panel", PLAYING, (), "panel"),
    Shot("which end", PLAYING, ("4", "0"), "keypad"),
    Shot("end count", SPINNER[:3]),
    Shot("four arms", SPINNER),
    Shot("paso corrido", [f"new dominican {PAIRS}", "Ada: 6-6", "pass", "pass", "pass", "6-1"]),
    Shot("Hughie, nine pips", [*FIVE, "9-7", "miss", "miss 2-1"]),
    Shot("Hughie, numerals", [*FIVE, "9-8"], settings='numbers = "numerals"'),
    Shot("Hughie, boneyard", ["new hughie-boneyard Ada Ben", "6-4", "miss"]),
    Shot("Hughie, pick up", [*HUGHIE, "miss", "miss", "6-1"]),
    Shot("Hughie, block offer", ["new hughie Ada Ben Cy", "6-4", *["miss"] * 13]),
    Shot("Hughie, glimpsed", [*HUGHIE, "glimpse Ben 3-2"]),
    Shot("Hughie, advice", ["new hughie Ada Ben", "6-4", "4-4", "4-2"], ("6", "2"), "keypad"),
    Shot("glimpse: who", FIVE, ("menu", ">Glimpsed")),
    Shot("glimpse: named?", HUGHIE, ("menu", ">Glimpsed", ">Ben")),
    Shot("which tile", HUGHIE, ("menu", ">Miss")),
    Shot("count", BLOCKED),
    Shot("count, offered", [*BLOCKED, "count Ada 2", "count Ben 116"]),
    Shot("count by tiles", [*BLOCKED, "count Ada 2"], ("menu", ">Count by tiles", "up", "centre")),
    Shot("impossible count", BLOCKED, ("up", "up", "centre")),
    Shot("wrong sum", [*BLOCKED, "count Ada 2", "count Ben 116"], ("right", "up", "centre")),
    Shot(
        "recount", [*BLOCKED, "count Ada 2", "count Ben 116"], ("right", "up", "centre", "centre")
    ),
    Shot("false block", PLAYING, ("menu", ">Blocked")),
    Shot("blocked hand", SETTLED),
    Shot("its debrief", SETTLED, ("down",)),
    Shot("five players", [*FIVE, "blocked", "count 101 77 12 45 60"]),
    Shot("a tie", ["new pip-race Ada Ben", "blocked", "count 9 9"]),
    Shot("capicú", [f"new puerto-rican {PAIRS}", "out Ada", "count 9 12 20", "claim capicu"]),
    Shot("out, or not", ["new draw Ada Ben --set deal=2", "Ada: 6-6", "6-1", "1-2"]),
    Shot("still holds", ["new draw Ada Ben --set deal=1", "Ada: 6-6"], ("menu", ">Ada not")),
    Shot("match won", COUNTED),
    Shot("same again", COUNTED, ("centre",)),
    Shot("scores only", [FIVE[0] + " --set keyed=scores", *FIVE[1:]]),
    Shot(
        "who blocked",
        [f"new dominican {PAIRS} --set block_winner=blocker-or-next"],
        ("menu", ">Blocked"),
    ),
    Shot("one total", ["new pip-race Ada Ben Cy", "out Ada"], ("menu", ">Give one")),
    Shot("tally", ["new tally Ada Ben Cy", "score Ada +35"]),
    Shot("points", ["new tally Ada Ben Cy"], ("centre", "up")),
    Shot("menu", PLAYING, ("menu",)),
    Shot("whose turn", [*FIVE, "9-7"], ("menu", ">Whose")),
    Shot("who went out", PLAYING, ("menu", ">Went out")),
    Shot("points for whom", PLAYING, ("menu", ">Add points")),
    Shot("claim", [f"new puerto-rican {PAIRS}"], ("menu", ">Claim")),
    Shot("fix", PLAYING, FIX),
    Shot("fix tiles", PLAYING, (*FIX, ">Tiles held")),
    Shot("fix tiles of one", PLAYING, (*FIX, ">Tiles held", ">Ben")),
    Shot("fix discards", HUGHIE, (*FIX, ">Discards")),
    Shot("fix discards of one", HUGHIE, (*FIX, ">Discards", ">Ben")),
    Shot("fix ends", SPINNER, (*FIX, ">Open ends")),
    Shot("fix doubles", SPINNER[:3], (*FIX, ">Open ends", "centre")),
    Shot("fix played", PLAYING, (*FIX, ">A tile was played", "up right up centre centre")),
    Shot("no keys", [*FIVE, "blocked", "count 101 77 12 45 60"], (), "pioled"),
    Shot(
        "long team names",
        [f"new puerto-rican {LONG_NAMES.rpartition(' ')[0]} --to 99", "out B", "count 9 8 7"],
    ),
    Shot("fix unplayed", PLAYING, (*FIX, ">A tile wasn't")),
    Shot("fix opener", [f"new dominican {PAIRS}"], (*FIX, ">Who opened")),
    Shot("recount a hand", SETTLED, (*FIX, ">Recount")),
    Shot("nothing to recount", PLAYING, (*FIX, ">Recount")),
    Shot("hint", PLAYING, ("menu", ">Hint")),
    Shot("explain", SETTLED, ("menu", ">Explain")),
    Shot("explain the ends", SPINNER, ("menu", ">Explain")),
    Shot("scores", FIVE, ("menu", ">Scores")),
    Shot("sheet", SETTLED, ("menu", ">Score sheet")),
    Shot("games", PLAYING, (*NEW, ">Game")),
    Shot("players", PLAYING, (*NEW, ">Players")),
    Shot("names", FIVE, (*NEW, ">Names")),
    Shot("a name", PLAYING, (*NEW, ">Names", ">2")),
    Shot("spelling", PLAYING, (*NEW, ">Names", ">2", ">Spell", "down down right down right down")),
    Shot("target", PLAYING, (*NEW, ">Target")),
    Shot("hands", PLAYING, (*NEW, ">Hands")),
    Shot("keying", PLAYING, (*NEW, ">Key")),
    Shot("resume", [*COUNTED, *SPINNER], ("menu", ">Resume")),
    Shot("settle: rules", [], ("menu", ">Settle")),
    Shot(
        "settled",
        [],
        ("menu", ">Settle", ">pip-race", ">3", "4 enter 9 enter 1 2 enter"),
        "keypad",
    ),
    Shot("settings", PLAYING, ("menu", ">Settings")),
    Shot("the keys", PLAYING, ("menu", ">The keys")),
    Shot("power off", PLAYING, ("menu", ">Power off")),
    Shot("goodbye", PLAYING, ("menu", ">Power off", ">Power off")),
    Shot("not saved", PLAYING, ("full disk", "a")),
    Shot("error", PLAYING, ("bug", "a")),
]


def _full_disk(*_):
    error = sqlite3.OperationalError("13")
    error.sqlite_errorname = "SQLITE_FULL"
    raise explained(Path("~/matches.db"), error)


_FAULTS = {"full disk": _full_disk, "bug": ZeroDivisionError("division by zero")}
README_SHOTS = ("table", "four arms", "blocked hand")


def take(shot, board):
    """The screen's name, and its canvas."""
    with tempfile.TemporaryDirectory() as folder, mock.patch("hardware.power.power_off"):
        home = Path(folder)
        (home / "settings.toml").write_text(shot.settings)
        with device_on_bench(home, board, shot.entries, shot.keys) as bench:
            for move in shot.moves:
                if move in _FAULTS:
                    bench.table.apply = mock.Mock(side_effect=_FAULTS[move])
                elif move == "menu":
                    bench.open_menu()
                elif move.startswith(">"):
                    bench.choose(move[1:])
                else:
                    bench.press(move)
            return bench.screen, bench.app.canvas()


def place(number, size):
    """Where a shot lies on its sheet."""
    width, height = size
    left = GAP + number % ACROSS * (width + GAP)
    top = GAP + CAPTION + number // ACROSS * (height + GAP + CAPTION)
    return left, top, left + width, top + height


def sheet(images):
    size = images[0].size
    last_row = place(len(images) - 1, size)
    page = Image.new("L", (place(ACROSS - 1, size)[2] + GAP, last_row[3] + GAP), 200)
    for number, (shot, image) in enumerate(zip(SHOTS, images, strict=True)):
        left, top, _, _ = place(number, size)
        caption = Canvas((size[0], CAPTION))
        caption.text(0, 1, shot.caption)
        page.paste(0, (left, top - CAPTION), caption.image)
        page.paste(image, (left, top))
    return page


def readme_picture(images):
    chosen = [
        image for shot, image in zip(SHOTS, images, strict=True) if shot.caption in README_SHOTS
    ]
    page = Image.new("L", (len(chosen) * (128 + 2 * GAP) - GAP, 64 + GAP), 255)
    for number, image in enumerate(chosen):
        left = number * (128 + 2 * GAP)
        page.paste(0, (left, 0, left + 128 + GAP, page.height))
        page.paste(image, (left + GAP // 2, GAP // 2))
    return page.resize((page.width * 2, page.height * 2), Image.Resampling.NEAREST)


def main():
    # One shot is of a bug, whose traceback would be logged.
    logging.disable()
    FOLDER.mkdir(exist_ok=True)
    for size, board in SIZES.items():
        images = [take(shot, board)[1].image for shot in SHOTS]
        sheet(images).save(FOLDER / f"gallery-{size}.png", optimize=True)
        if size == "128x64":
            readme_picture(images).save(FOLDER / "screens.png", optimize=True)


if __name__ == "__main__":
    main()
