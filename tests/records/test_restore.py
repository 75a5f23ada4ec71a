"""Putting a backup into an empty home."""

import errno
import random
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from companion import Table
from companion.records import backup_zip
from companion.records import restore as restorer
from companion.store import copies
from tests.store.damage import code, sql
from tests.web.servers import Served

RELEASED = sorted((Path(__file__).parents[1] / "released").glob("format-*"))
GAME, SETTINGS = b'based_on = "draw"\n', b"learner = true\n"


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def answers(domino, home):
    lines = ("status", "history", "history --deleted", "stats", "export 1", "games", "undo", "redo")
    return [domino(f"--home {home} --json {line}").json for line in lines]


@pytest.fixture
def old(tmp_path):
    """A home with a finished match, a deleted one and a current one."""
    with Table(tmp_path / "old") as table:
        for line in ("new draw Ada Ben --to 1", "out Ben", "new tally Cy", "new draw Cy Di"):
            table.enter(line)
        table.enter("Cy: 6-6")
        table.delete(2)
    write(table.home, {"games/ours.toml": GAME, "settings.toml": SETTINGS})
    return table.home


@pytest.fixture
def backup(old, domino, tmp_path):
    assert domino(f"--home {old} backup {tmp_path / 'b.zip'}").status == 0
    return tmp_path / "b.zip"


@pytest.fixture
def packed(old, tmp_path):
    """Zip the old home as another program would."""

    def pack(top="", more=None, method=zipfile.ZIP_DEFLATED):
        files = {top + name: data for name, data in contents(old).items() if data}
        with zipfile.ZipFile(tmp_path / "p.zip", "w", method) as zipped:
            for name, data in (files | (more or {})).items():
                zipped.writestr(name, data)
        return tmp_path / "p.zip"

    return pack


@pytest.fixture
def refused(home, domino):
    """The code of a refusal, once it is seen to have changed nothing."""
    write(home, {"settings.toml": b"volume = 2\n"})

    def restore(file):
        before, answer = contents(home), domino(f"--json restore {file}")
        assert (answer.status, contents(home)) == (1, before)
        return code(answer)

    return restore


def test_a_restored_home_answers_as_the_old_one_does(old, backup, home, domino):
    assert domino(f"--json restore {backup}").json == {
        **{"ok": True, "file": str(backup), "matches": 2, "deleted": 1, "current": 3},
        **{"files": ["matches.db", "games/ours.toml", "settings.toml"]},
        **{"damaged": [], "set_aside": {}, "left_out": []},
    }
    assert answers(domino, home) == answers(domino, old)
    assert (home / "settings.toml").read_bytes() == SETTINGS
    assert domino("--json restore 2").json["restored"] == 2


@pytest.mark.parametrize("release", RELEASED, ids=lambda folder: folder.name)
def test_a_backup_of_an_earlier_release(release, home, domino, tmp_path):
    old = shutil.copytree(release / "home", tmp_path / "old")
    domino(f"--home {old} backup {tmp_path / 'b.zip'}")
    assert domino(f"--json restore {tmp_path / 'b.zip'}").json["damaged"] == []
    assert answers(domino, home) == answers(domino, old)


def test_what_a_migration_could_not_carry_is_restored_too(home, domino, tmp_path):
    old = shutil.copytree(RELEASED[0] / "home", tmp_path / "old")
    sql(old, "UPDATE entries SET line = 'nonsense' WHERE match_id = 1 AND position = 1")
    domino(f"--home {old} backup {tmp_path / 'b.zip'}")
    assert domino(f"--json restore {tmp_path / 'b.zip'}").json["damaged"] == [1]
    assert sql(home, "SELECT * FROM format_1_entries") == sql(old, "SELECT * FROM entries")


@pytest.mark.parametrize("top", ["", "My backup/", "games/", "a\\b\\"])
def test_a_zip_that_a_file_manager_packed_again(top, packed, old, home, domino):
    litter = ["__MACOSX/b/._matches.db", f"{top}.DS_Store", f"{top}games/._ours.toml", "empty/"]
    file = packed(top, dict.fromkeys([*litter, f"{top}phones.keys"], b""))
    (left_out,) = domino(f"--json restore {file}").json["left_out"]
    assert left_out.endswith("phones.keys")
    assert contents(home).keys() == contents(old).keys()
    assert answers(domino, home) == answers(domino, old)


def test_finder_s_accents(packed, domino):
    file = packed(more={"games/dominoXX.toml": GAME})
    file.write_bytes(file.read_bytes().replace(b"dominoXX", "domino\u0301".encode()))
    assert "games/dominó.toml" in domino(f"--json restore {file}").json["files"]


def test_the_home_s_own_files_are_kept(backup, home, domino):
    own = {"settings.toml.kept-1": b"#", "games/mine.toml": GAME, "games/ours.toml": GAME}
    write(home, own | {"settings.toml": b"not = [toml"})
    assert "own settings.toml is kept as settings.toml.kept-2" in domino(f"restore {backup}").out
    files = {name: data for name, data in contents(home).items() if ".toml" in name}
    assert files == own | {"settings.toml": SETTINGS, "settings.toml.kept-2": b"not = [toml"}


@pytest.mark.parametrize("lines", [["new draw Eve Flo"], ["new draw Eve Flo", "delete 1"]])
def test_a_home_with_matches_is_refused(lines, backup, keyed, refused):
    keyed(*lines)
    assert refused(backup) == "home-not-empty"


def test_a_match_that_starts_meanwhile_is_not_lost(backup, home, domino, monkeypatch):
    def unpack(*arguments):
        with Table(home) as other:
            other.enter("new draw Eve Flo")
        return backup_zip.unpack(*arguments)

    monkeypatch.setattr(restorer, "unpack", unpack)
    assert code(domino(f"--json restore {backup}")) == "home-not-empty"
    assert [each["names"] for each in domino("--json history").json["matches"]] == [["Eve", "Flo"]]
    assert list(contents(home)) == ["matches.db"]


def test_a_damaged_home_is_not_written_over(backup, home, refused):
    write(home, {"matches.db": b"what is left of the matches"})
    assert refused(backup) == "damaged-database"


def test_what_is_no_backup(backup, old, packed, refused, tmp_path):
    write(tmp_path, {"cut.zip": backup.read_bytes()[:-30], "empty.zip": b""})
    zipfile.ZipFile(tmp_path / "nothing.zip", "w").close()
    for name in ("cut.zip", "empty.zip", "nothing.zip", "absent.zip", "old", "old/matches.db"):
        assert refused(tmp_path / name) == "bad-file", name
    assert refused(packed("a/", {"b/matches.db": b""})) == "bad-file"
    assert refused(packed(method=zipfile.ZIP_BZIP2)) == "bad-file"


def test_an_encrypted_zip(backup, domino):
    data = bytearray(backup.read_bytes())
    data[data.index(b"PK\x01\x02") + 8] |= 1
    backup.write_bytes(data)
    assert "is encrypted" in " ".join(domino(f"restore {backup}").err.split())


@pytest.mark.parametrize("name", ["../x", "games/../../x", "games\\..\\..\\x", "{}/x", "C:/x"])
def test_a_name_that_climbs_out(name, packed, refused, tmp_path):
    assert refused(packed(more={name.format(tmp_path): b"x"})) == "bad-file"
    assert not (tmp_path / "x").exists()


@pytest.mark.parametrize(("limit", "most"), [("MOST_BYTES", 10_000), ("MOST_FILES", 2)])
def test_a_backup_past_a_limit(limit, most, backup, refused, monkeypatch):
    assert backup.stat().st_size < 10_000
    monkeypatch.setattr(backup_zip, limit, most)
    assert refused(backup) == "too-large"


def test_a_database_that_will_not_do(old, packed, refused, tmp_path):
    whole = (old / "matches.db").read_bytes()
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    foreign = (tmp_path / "other.db").read_bytes()
    for data in (b"", b"text", foreign, whole[:-5000], whole[:-4096] + bytes(4096)):
        assert refused(packed(more={"matches.db": data})) == "damaged-database"
    sql(old, "PRAGMA user_version = 99")
    assert refused(packed()) == "newer-database"


@pytest.mark.parametrize("release", RELEASED, ids=lambda folder: folder.name)
def test_an_earlier_release_s_database_with_a_damaged_page(release, packed, refused):
    whole = (release / "home" / "matches.db").read_bytes()
    file = packed(more={"matches.db": whole[:-4096] + b"x" * 4096})
    assert refused(file) == "damaged-database"


def test_one_damaged_match_does_not_cost_the_others(old, packed, domino):
    sql(old, "DELETE FROM entries WHERE match_id = 1")
    assert "Match 1 was damaged" in domino(f"restore {packed()}").out
    assert domino("--json status").json["ends"] == [6, 6]


def test_a_changed_byte_is_refused_or_does_no_harm(backup, domino, tmp_path):
    whole, rng = backup.read_bytes(), random.Random(1)
    places = [*rng.sample(range(len(whole)), 20), *range(len(whole) - 200, len(whole), 2)]
    for number, place in enumerate(places):
        backup.write_bytes(whole[:place] + bytes([whole[place] ^ 0x81]) + whole[place + 1 :])
        home = tmp_path / str(number)
        answer = domino(f"--home {home} --json restore {backup}").json
        if answer["ok"]:
            assert (answer["matches"], len(answer["files"])) == (2, 3), place
        else:
            assert not home.exists()


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "Full"), KeyboardInterrupt()])
def test_a_restore_that_fails_at_the_last_moment_is_taken_back(
    fault, backup, home, domino, monkeypatch
):
    def copy_and_fail(*connections, copy=copies.copy_tables):
        copy(*connections)
        raise fault

    write(home, {"settings.toml": b"volume = 2\n"})
    with monkeypatch.context() as patch:
        patch.setattr(copies, "copy_tables", copy_and_fail)
        assert code(domino(f"--json restore {backup}")) in ("not-saved", "interrupted")
    assert contents(home) == {"settings.toml": b"volume = 2\n", "matches.db": b""}
    assert domino(f"--json restore {backup}").json["matches"] == 2


def test_a_running_server_sees_the_matches_and_plays_on(backup, home, domino):
    write(home, {"matches.db": b""})
    with Served(home) as served:
        assert served.keeper.state()["error"]["code"] == "no-match"
        assert domino(f"restore {backup}").status == 0
        assert served.keeper.enter("6-4 left").status == 200
    assert domino("--json status").json["ends"] == [4, 6]


def test_an_id_or_a_file(backup, domino, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    shutil.copy(backup, "2")
    assert [code(domino(f"--json restore {word}")) for word in ("2", "0", "b")] == [
        "no-match",
        "usage",
        "usage",
    ]
    assert domino("restore ~/2").status == 0
