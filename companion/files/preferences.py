"""`settings.toml` in the home: how the table likes things shown and said."""

import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from companion.errors import Refusal
from companion.phrases import listed, nearest
from companion.text import as_meant, quoted

FILE_NAME = "settings.toml"


class Preferences(NamedTuple):
    numbers: str = "pips"
    voice: bool = False
    learner: bool = False
    brightness: int = 4
    rotation: int = 0
    board: str = ""


CHOICES: dict[str, tuple[object, ...]] = {
    "numbers": ("pips", "numerals"),
    "voice": (False, True),
    "learner": (False, True),
    "brightness": (1, 2, 3, 4, 5),
    "rotation": (0, 180),
}


def load_preferences(home: Path) -> Preferences:
    path = home / FILE_NAME
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises in a closed folder)
        return Preferences()
    from companion.files.toml import read_toml

    settings = read_toml(path, "bad-settings")
    try:
        return Preferences(**{key: _checked(key, value) for key, value in settings.items()})
    except Refusal as refusal:
        raise refusal.at(str(path)) from None


def _checked(key: str, value: Any) -> Any:
    if key not in Preferences._fields:
        way_on = f"{nearest(key, Preferences._fields)}It takes {listed(Preferences._fields)}."
        raise Refusal("bad-settings", f"There is no setting called {quoted(key)}.", way_on)
    choices = CHOICES.get(key)
    value = as_meant(value) if choices else value
    if type(value) is not type(getattr(Preferences(), key)) or value not in (choices or [value]):
        takes = listed(map(_as_toml, choices), "or") if choices else "a name in quotes"
        raise Refusal("bad-settings", f"{key} cannot be {quoted(value)}.", f"It takes {takes}.")
    return value


def _as_toml(value: object) -> str:
    return f'"{value}"' if isinstance(value, str) else str(value).lower()


def save_preference(home: Path, key: str, value: object) -> None:
    """Change one line of the file, keeping the others and their comments."""
    from companion.files.text import read_text

    path = home / FILE_NAME
    line = f"{key} = {_as_toml(_checked(key, value))}"
    try:
        text = read_text(path) if path.exists() else ""
        text, changes = re.subn(rf"(?im)^[ \t]*[\"']?{key}[\"']?[ \t]*=[ \t]*[^\s#]*", line, text)
        home.mkdir(parents=True, exist_ok=True)
        # A pulled plug must leave the old file or the new one, never half of one.
        draft = path.with_suffix(".new")
        with draft.open("w", encoding="utf-8") as stream:
            stream.write((text if changes else f"{text}\n{line}").strip() + "\n")
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:
        reason = f"The setting was not saved: {error.strerror}."
        raise Refusal("not-saved", reason, f"Check the space and permissions of {home}.") from None
