import os
import sys
import zipfile

import pytest

from tests.store.damage import code
from tests.support.processes import run_domino

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's names and limits")


@linux_only
def test_names_that_are_not_utf_8(home, keyed, domino, tmp_path):
    keyed("new draw Ada Ben", "Ada: 6-6")
    (home / "games").mkdir()
    (home / "games" / os.fsdecode(b"caf\xe9.toml")).write_text('based_on = "draw"')
    folder = tmp_path / os.fsdecode(b"\xff")
    folder.mkdir()
    target = folder / os.fsdecode(b"\xe9.zip")
    assert domino("backup", target).status == 0
    with zipfile.ZipFile(target) as zipped:
        assert zipped.namelist() == ["matches.db", "games/caf%E9.toml"]
        zipped.extractall(tmp_path / "restored")
    assert domino(f"--home {tmp_path / 'restored'} --json status").json["ends"] == [6, 6]


def test_a_mistyped_home_is_not_backed_up(home, domino, tmp_path):
    answer = domino(f"--json backup {tmp_path / 'b.zip'}")
    assert code(answer) == "not-saved"
    assert f"nothing to back up in {home}" in answer.json["error"]["message"]
    assert list(tmp_path.iterdir()) == []


@linux_only
def test_a_full_disk_is_the_target_s_fault(home, keyed, tmp_path):
    import resource

    keyed("new draw Ada Ben")
    refused = run_domino(
        *("--json", "backup", tmp_path / "b.zip"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)),
        text=True,
    )
    assert refused.returncode == 1
    assert "b.zip could not be written" in refused.stdout
    assert str(home) not in refused.stdout
    assert list(tmp_path.iterdir()) == [home]
