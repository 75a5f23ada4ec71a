"""TOML files that people edit by hand."""

import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from companion.errors import Refusal
from companion.files.text import read_text
from companion.language import ENGLISH, language_code, tr
from companion.text import printable

LARGEST_TOML = 64 * 1024
# tomllib's time and memory grow with the square of a dotted key's parts.
_MOST_DOTS_IN_A_LINE = 100
_DEEPEST = 16
# People write `TRUE` and `0X3C`, which TOML takes only in lower case.
_BARE_VALUE = re.compile(r"(?im)=[ \t]*(true|false|0[xob]\w+)(?=[ \t]*([#,}]|$))")


def read_toml(path: Path, code: str) -> dict[str, Any]:
    """The file's table, with its keys in lower case. `code` names the refusal of a broken one."""
    text = read_text(path, LARGEST_TOML)
    try:
        return parse_toml(text)
    except ValueError as error:
        raise _not_toml(code, error).at(str(path)) from None


def with_values(path: Path, code: str, values: Mapping[str, object]) -> str:
    """The text that the file would have with these keys set. It need not exist yet."""
    import tomlkit

    exists = os.path.exists(path)  # noqa: PTH110 (Path.exists can raise)
    text = read_text(path, LARGEST_TOML) if exists else ""
    try:
        parse_toml(text)
        document = tomlkit.parse(_values_lowered(text))
    except ValueError as error:
        raise _not_toml(code, error).at(str(path)) from None
    for key, value in values.items():
        document[next((each for each in document if each.lower() == key), key)] = value
    return tomlkit.dumps(document)


def _not_toml(code: str, error: ValueError) -> Refusal:
    cause = printable(str(error)[:200]).rstrip(".")
    # The libraries explain in English, so other languages get only the place.
    if language_code() != ENGLISH and type(error) is not ValueError:
        line = re.search(r"at line (\d+)", str(error))
        cause = tr("see line {number}", number=line[1]) if line else tr("see its last line")
    reason = tr("It is not valid TOML: {cause}.", cause=cause)
    return Refusal(code, reason, tr('Each line should read like name = "word" or name = 7.'))


def parse_toml(text: str) -> dict[str, Any]:
    """Like `tomllib.loads`, but within limits, and letter case matters only in a quoted value."""
    if any(line.count(".") > _MOST_DOTS_IN_A_LINE for line in text.split("\n")):
        raise ValueError(tr("A line has more than {limit} dots.", limit=_MOST_DOTS_IN_A_LINE))
    try:
        table: dict[str, Any] = _checked(tomllib.loads(_values_lowered(text)), 0)
    except RecursionError:
        raise ValueError(tr("It is nested too deeply.")) from None
    return table


def _values_lowered(text: str) -> str:
    return _BARE_VALUE.sub(lambda value: value[0].lower(), text)


def _checked(value: Any, depth: int) -> Any:
    """The value with its keys in lower case, if it is small enough to quote in a message."""
    if depth > _DEEPEST:
        raise ValueError(tr("It is nested too deeply."))
    if isinstance(value, int) and value.bit_length() > 256:
        raise ValueError(tr("A number is far too large."))
    if isinstance(value, list):
        return [_checked(each, depth + 1) for each in value]
    return _folded(value.items(), depth) if isinstance(value, dict) else value


def _folded(pairs: Iterable[tuple[str, Any]], depth: int) -> dict[str, Any]:
    """`[Keys]` and `[keys.pins]` are one table."""
    given: dict[str, list[Any]] = {}
    for key, value in pairs:
        given.setdefault(key.lower(), []).append(value)
    table = {}
    for key, values in given.items():
        if len(values) == 1:
            table[key] = _checked(values[0], depth + 1)
        elif all(isinstance(each, dict) for each in values) and depth < _DEEPEST:
            table[key] = _folded((pair for each in values for pair in each.items()), depth + 1)
        else:
            raise ValueError(tr("A key is given twice, in different letter cases."))
    return table
