"""Closed pipes, full disks and an ASCII locale."""

import json
import os
import resource
import subprocess
from pathlib import Path

import pytest

from tests.support.hands import BLOCKED
from tests.support.processes import DOMINO, run_domino

ASCII_LOCALE = {"LC_ALL": "POSIX", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def into(output, line, **options):
    command = [*DOMINO, *line.split()]
    return subprocess.run(command, stdout=output, stderr=subprocess.PIPE, timeout=120, **options)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize(
    ("line", "unbuffered"),
    [("export", ""), ("export", "1"), ("export --format json", "1"), ("sheet --html", "1")],
)
def test_a_file_that_is_cut_short_fails(keyed, line, unbuffered):
    limit = 64 * 1024  # room for SQLite's own files
    keyed(*BLOCKED)
    with Path("cut.txt").open("wb") as file:
        file.seek(limit - 20)
        done = into(
            file,
            line,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        )
    assert Path("cut.txt").stat().st_size == limit
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)
    assert b"could not be written" in done.stderr


@pytest.mark.sweep
@pytest.mark.parametrize(
    "line",
    [
        "score Ada +5",
        "--json undo",
        "new block Cy Di",
        "resume 1",
        "rename Ada Eve",
        "import lines.txt",
        "run lines.txt",
        "backup all.zip",
        "screen table.png",
    ],
)
def test_a_change_that_nobody_reads_of_still_succeeds(keyed, domino, closed_pipe, line):
    def everything():
        return domino("--json history"), domino("export"), sorted(Path().iterdir())

    keyed("new draw Cy Di", "new draw Ada Ben", "Ada: 6-6")
    Path("lines.txt").write_text("new block Cy Di\nCy: 5-5\n5-1\n")
    before = everything()
    done = into(closed_pipe, line)
    assert (done.returncode, done.stderr) == (0, b"")
    assert everything() != before
    if "lines.txt" in line:
        assert domino("--json status").json["ends"] == [1, 5]


@pytest.mark.parametrize("line", ["status", "--json 9-9", "import lines.txt --dry-run"])
def test_a_lost_answer_with_nothing_changed_fails(keyed, closed_pipe, line):
    keyed("new draw Ada Ben")
    Path("lines.txt").write_text("new block Cy Di\n")
    done = into(closed_pipe, line)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs /dev/full")
def test_an_entry_answered_to_a_full_disk_is_saved_and_says_so(keyed, domino):
    keyed("new draw Ada Ben")
    with Path("/dev/full").open("wb") as full:
        done = into(full, "Ada: 6-6")
    assert done.returncode == 0
    assert b"could not be written" in done.stderr
    assert domino("--json status").json["ends"] == [6, 6]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("score José +5", "José"),
        ("stats José", "José"),
        ("rename José Zoë", '"matches": 1'),
        ("settle José=5 B=5 C=5 D=5 --game dominican --opener José", "José"),
        ("import año.txt", "Zoë"),
        ("backup año.zip", "año.zip"),
        ("boards año.toml", "año"),
    ],
)
def test_an_ascii_locale_reads_names_and_opens_files(keyed, line, shown):
    keyed("new draw José Ben", "out José")
    Path("año.txt").write_text("new draw Zoë Ben\n", encoding="utf-8")
    Path("año.toml").write_text('[display]\ncontroller = "terminal"\n')
    done = run_domino("--json", *line.split(), env=os.environ | ASCII_LOCALE)
    assert done.returncode == 0, done.stdout
    assert shown in json.dumps(json.loads(done.stdout), ensure_ascii=False)
