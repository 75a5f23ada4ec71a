import shutil
import subprocess
from pathlib import Path

import pytest

from companion.errors import Refusal
from hardware.boards import load_board
from hardware.service import unit_text
from tests.support.programs import fake_program

PROGRAM = Path("/opt/bin/domino")


def setting(unit, name):
    return next(line.partition("=")[2] for line in unit.splitlines() if line.startswith(f"{name}="))


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
@pytest.mark.parametrize("folder", ["plain", "100% fun $HOME %z \u00e9"])
def test_systemd_accepts_the_unit(tmp_path, folder):
    program = fake_program(tmp_path / folder / "domino", "")
    file = tmp_path / "domino-companion.service"
    unit = unit_text(tmp_path / folder / 'it\'s "home"', "pioled", "numpad", program)
    file.write_text(unit, encoding="utf-8")
    checked = subprocess.run(["systemd-analyze", "verify", file], capture_output=True)
    assert checked.returncode == 0, checked.stderr
    assert file.name.encode() not in checked.stderr


def test_the_unit_runs_the_device_on_this_home_and_never_gives_up():
    unit = unit_text(Path("/srv/5% of $x"), "pioled", "numpad", PROGRAM)
    assert setting(unit, "ExecStart") == (
        '/opt/bin/domino --home "/srv/5%% of $$x" device --board pioled --keys numpad'
    )
    assert (setting(unit, "Restart"), setting(unit, "StartLimitIntervalSec")) == ("always", "0")


def test_relative_paths_become_absolute(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(load_board("keypad", None).file, "mine.toml")
    command = setting(unit_text(Path("data"), "mine.toml", None, PROGRAM), "ExecStart")
    assert f"{tmp_path}/data" in command
    assert f"{tmp_path}/mine.toml" in command


@pytest.mark.parametrize(
    ("home", "board", "program", "cause"),
    [
        ("/srv", "terminal", PROGRAM, "no terminal"),
        ("/srv/a\nb", "keypad", PROGRAM, "control characters"),
        ("/srv", "keypad", Path("/it's/domino"), "quote or backslash"),
    ],
)
def test_a_unit_that_could_not_work_is_refused(home, board, program, cause):
    with pytest.raises(Refusal, match=cause):
        unit_text(Path(home), board, None, program)
