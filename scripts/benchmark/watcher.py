"""Drawn films of whole hands, shown to the watcher; and what a still table costs it."""

import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import cv2

from companion import Table
from companion.camera.frames import Frame
from companion.camera.vision.survey import whole_table
from companion.camera.watch.post import Post
from companion.camera.watch.watcher import Watcher
from companion.keeper.keeper import Keeper
from scripts.benchmark.figures import Figure
from tests.camera.vision.films import Film
from tests.camera.vision.studio import Studio
from tests.camera.vision.watched_table import WatchedDevice, WatchedTable
from tests.support.device import device_on_bench
from tests.support.simulated_table import played_hands

HANDS, HANDS_A_FILM = 100, 2
# Partnership hands are keyed on the device's joystick, and the others typed.
GAMES = (
    *(("partners", 4), ("all-fives", 2), ("dominican", 4), ("draw", 3), ("partners", 4)),
    *(("muggins", 2), ("hughie", 3), ("partners", 4), ("block", 2), ("cuban", 4)),
)
STILL_FRAMES = 200


def tally_of_film(seed: int) -> Counter[str]:
    cv2.setNumThreads(1)
    game, players = GAMES[seed % len(GAMES)]
    with (
        tempfile.TemporaryDirectory() as home,
        device_on_bench(Path(home)) as bench,
        Post(Keeper(bench.table)) as post,
    ):
        if game != "partners":
            return Counter(WatchedTable(bench.table, post, game, players).play(seed, HANDS_A_FILM))
        tally: Counter[str] = WatchedDevice(bench, post, game, players).play(seed, HANDS_A_FILM)
        return tally + Counter({"hands on the device": tally["hands"]})


def films() -> Counter[str]:
    """A match may end in one hand, so there are as many films as it takes."""
    tally, seed = Counter[str](), 0
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        while (wanted := -((tally["hands"] - HANDS) // HANDS_A_FILM)) > 0:
            tally = sum(pool.map(tally_of_film, range(seed, seed + wanted)), tally)
            seed += wanted
    return tally


def seconds_a_frame() -> tuple[float, float]:
    """For watching a still table, and for reading every frame of it."""
    hand, steps = next(played_hands("partners", 4, 0))
    studio = Studio(0, size=(1920, 1080))
    Film(studio).still_life(steps[:14], hand.tile_set)
    frames = [Frame(studio.frame()) for _ in range(10)]
    with tempfile.TemporaryDirectory() as home, Table(Path(home)) as table:
        for line in ("new partners North East South West", *(step.line for step in steps[:14])):
            table.enter(line)
        watcher = Watcher(Keeper(table))
        assert not list(watcher.watch(frames))
        started = time.process_time()
        assert not list(watcher.watch(frames * (STILL_FRAMES // len(frames))))
        watching = (time.process_time() - started) / STILL_FRAMES
    started = time.process_time()
    assert all(whole_table(frame.pixels).tiles for frame in frames)
    return watching, (time.process_time() - started) / len(frames)


def figures() -> Iterator[Figure]:
    watching, reading = seconds_a_frame()
    detail = f"{watching * 1000:.0f} ms a frame against {reading * 1000:.0f}, at 1920x1080"
    yield Figure("A still table, against reading every frame", watching / reading, 0.1, "", detail)
    tally = films()
    plays, aided = tally["plays"], tally["plays"] - tally["unaided"]
    detail = f"{aided} of {plays:,} plays in {tally['hands']} hands"
    yield Figure("Watched plays that took a press", 100 * aided / plays, 2, "%", detail)
    yield Figure("Watched plays entered wrongly", tally["wrong"], plays // 1000)
    hands = tally["hands on the device"]
    what = "Presses a watched partnership hand, counts aside"
    yield Figure(what, tally["presses"] / hands, 8, detail=f"over {hands} hands")
