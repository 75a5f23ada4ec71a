"""TOML files that people edit by hand."""

import re
import tomllib
from pathlib import Path
from typing import Any

from companion.errors import Refusal
from companion.files.text import read_text
from companion.text import printable

_QUOTED_OR_BARE = re.compile(r"""("(?:[^"\\\n]|\\.)*"|'[^'\n]*')|[^"'\n]+""")


def read_toml(path: Path, code: str) -> dict[str, Any]:
    """The file's table, with its keys in lower case. `code` names the refusal of a broken one."""
    text = read_text(path)
    try:
        return parse_toml(text)
    except ValueError as error:
        raise Refusal(
            code,
            f"It is not valid TOML: {printable(str(error)[:200])}.",
            'Each line should read like name = "word" or name = 7.',
        ).at(str(path)) from None


def parse_toml(text: str) -> dict[str, Any]:
    """Like `tomllib.loads`, but letter case matters only inside a quoted value."""
    lowered = _QUOTED_OR_BARE.sub(lambda found: found[1] or found[0].lower(), text)
    try:
        return _with_lower_keys(tomllib.loads(lowered))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def _with_lower_keys(table: dict[str, Any]) -> dict[str, Any]:
    lowered = {
        key.lower(): _with_lower_keys(value) if isinstance(value, dict) else value
        for key, value in table.items()
    }
    if len(lowered) < len(table):
        raise ValueError("a key is given twice, in different letter cases")
    return lowered
