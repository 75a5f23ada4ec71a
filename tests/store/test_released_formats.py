"""What a release has stored, every later one must open. Add fixtures; never change one."""

import json
import shutil
from operator import itemgetter
from pathlib import Path

import pytest

from companion.files.preferences import load_preferences
from companion.notation.record_lines import RECORD_FORMAT
from companion.store.schema import FORMAT
from tests.support.device import device_on_bench

RELEASED = sorted((Path(__file__).parents[1] / "released").glob("format-*"))


def holds(now, then):
    """Later releases may add fields, but not change or drop one. What is said may be reworded."""
    if isinstance(then, dict) and "by_game" in then:
        now, then = unranked(now), unranked(then)
    if isinstance(then, dict):
        return all(now[key] if key == "say" else holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def unranked(stats):
    """Each release has its own order for the standings."""
    return stats | {
        table: sorted(stats[table], key=itemgetter("name", other))
        for table, other in (("players", "name"), ("by_game", "game"), ("partnerships", "partner"))
        if table in stats
    }


def answers_of(release):
    answers = json.loads((release / "answers.json").read_text())
    if release.name == "format-2":
        # That release credited nobody with the rounds of match 9, which is Mexican Train.
        rounds = {"Ada": (0, 16), "Ben": (1, 32), "Cy": (1, 10), "Di": (1, 0)}
        for row in (*answers["stats"]["players"], *answers["stats"]["by_game"]):
            if row["name"] in rounds and row["game"] in (None, "mexican-train"):
                row["hands_won"] += rounds[row["name"]][0]
                row["pips_left"] += rounds[row["name"]][1]
    return answers


@pytest.fixture(params=RELEASED, ids=lambda folder: folder.name)
def release(request, home):
    shutil.copytree(request.param / "home", home)
    return request.param


def test_the_current_formats_have_fixtures():
    assert len(RELEASED) >= max(FORMAT, RECORD_FORMAT)


def test_a_released_home_opens_whole_and_plays_on(release, domino):
    for line, then in answers_of(release).items():
        assert holds(domino(f"--json {line}").json, then), line


def test_a_released_board_and_settings_still_drive_the_device(release, home):
    with device_on_bench(home, load_preferences(home).board) as bench:
        assert bench.bus.picture().rotate(180).tobytes() == bench.frame.image.tobytes()


def test_a_released_record_reads_as_it_did(release, domino, tmp_path):
    """`record.txt` is match 1 of the home, and `record-N.txt` match N."""
    then = json.loads((release / "answers.json").read_text())
    elsewhere = f"--home {tmp_path / 'elsewhere'} --json"
    for record in {release / "record.txt", *release.glob("record-*.txt")}:
        assert domino(f"{elsewhere} import {record}").status == 0
        number = record.stem.partition("-")[2] or 1
        assert holds(domino(f"{elsewhere} sheet").json, then[f"sheet {number}"])
