"""The manual's examples. `python -m scripts.manual` rewrites them from the product.

A `console` block gets the real output of its commands. Before one, "Keyed so far:" and a
code span key some entries; `<!-- file: NAME -->` saves the block after it.
"""

import io
import re
import shlex
import tempfile
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path

from companion.cli.main import execute

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_PART = re.compile(
    r"Keyed so far: `(?P<given>.*?)`"
    r"|<!-- file: (?P<file>\S+) -->\n```\w+\n(?P<content>.*?)```"
    r"|```console\n(?P<console>.*?)```",
    re.DOTALL,
)


def _domino(words: str) -> tuple[int, list[str]]:
    output = io.StringIO()
    with redirect_stdout(output), redirect_stderr(output):
        status = execute(["--home", ".", *shlex.split(words)])
    return status, output.getvalue().splitlines(keepends=True)


def _shown(line: str) -> str:
    """A command and its output, through the two bits of shell that the manual uses."""
    command = re.fullmatch(r"\$ domino (.*?)(?:( > /dev/null)| \| tail -n (\d+))?", line)
    assert command, line
    words, hidden, last = command.groups()
    status, output = _domino(words)
    assert status == 0 or not (hidden or last), output
    return "".join([f"{line}\n", *([] if hidden else output[-int(last or 0) :])])


def _remade(part: re.Match[str]) -> str:
    if part["console"]:
        commands = [line for line in part["console"].splitlines() if line.startswith("$ ")]
        return f"```console\n{''.join(map(_shown, commands))}```"
    if part["file"]:
        Path(part["file"]).parent.mkdir(exist_ok=True)
        Path(part["file"]).write_text(part["content"], encoding="utf-8")
    for entry in part["given"].split(";") if part["given"] else ():
        status, output = _domino(entry)
        assert status == 0, output
    return part[0]


def remade(page: Path) -> str:
    with tempfile.TemporaryDirectory() as home, chdir(home):
        return _PART.sub(_remade, page.read_text(encoding="utf-8"))


if __name__ == "__main__":
    for each in PAGES:
        each.write_text(remade(each), encoding="utf-8")
