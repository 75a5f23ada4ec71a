"""The values that each setting takes, and the checks that turn settings into `Rules`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from companion.core.rules.choices import Choice
from companion.core.rules.game import MOST_PLAYERS, Rules
from companion.errors import Refusal
from companion.text import as_meant

LARGEST_NUMBER = 1_000_000
SETS = (6, 9, 12, 15)


class Kind(Choice):
    CHOICE = "choice"
    SWITCH = "switch"
    NUMBER = "number"
    # A number above 0, or none.
    LIMIT = "limit"
    NUMBERS = "numbers"
    DEAL = "deal"


class Setting(NamedTuple):
    kind: Kind
    choices: tuple[object, ...] = ()


def _setting(key: str, default: object) -> Setting:
    match default:
        case _ if key == "highest":
            return Setting(Kind.CHOICE, SETS)
        case Choice():
            return Setting(Kind.CHOICE, tuple(type(default)))
        case bool():
            return Setting(Kind.SWITCH)
        case int():
            return Setting(Kind.NUMBER)
        case tuple():
            return Setting(Kind.NUMBERS)
        case Mapping():
            return Setting(Kind.DEAL)
    return Setting(Kind.LIMIT)


# What a setting takes follows from its default.
SETTINGS = {key: _setting(key, default) for key, default in Rules()._asdict().items()}


def setting_key(typed: str) -> str:
    key = typed.strip().lower().replace("-", "_")
    if key not in SETTINGS:
        raise Refusal.of("bad-setting.unknown", typed=typed, key=key)
    return key


def changed(rules: Rules, settings: Mapping[str, object]) -> Rules:
    """The rules with these settings in place, each checked by itself."""
    checked: dict[str, Any] = {}
    for typed, value in settings.items():
        key = setting_key(typed)
        checked[key] = _checked(key, as_meant(value))
    return rules._replace(**checked)


def _checked(key: str, value: object) -> object:
    kind, choices = SETTINGS[key]
    match kind, value:
        case Kind.CHOICE, str() | int() if not isinstance(value, bool) and value in choices:
            return choices[choices.index(value)]
        case Kind.SWITCH, bool():
            return value
        case Kind.LIMIT, None | "none":
            return None
        case Kind.NUMBER | Kind.LIMIT, int() if _is_number(value, least=int(kind == Kind.LIMIT)):
            return value
        case Kind.NUMBERS, list() | tuple() if all(map(_is_number, value)):
            return tuple(value)
        case Kind.NUMBERS, int() if _is_number(value):
            return (value,) if value else ()
        case Kind.DEAL, Mapping() if all(_is_deal(*row) for row in value.items()):
            return {int(players): tiles for players, tiles in value.items()}
    raise Refusal.of("bad-setting", key=key, value=value)


def _is_number(value: object, least: int = 0) -> bool:
    return type(value) is int and least <= value <= LARGEST_NUMBER


def _is_deal(players: object, tiles: object) -> bool:
    return str(players) in map(str, range(2, MOST_PLAYERS + 1)) and _is_number(tiles, least=1)


def as_toml(value: object) -> str:
    """A setting's value as it is written in a game's file."""
    match value:
        case bool():
            return str(value).lower()
        case None:
            return '"none"'
        case str():
            return f'"{value}"'
        case Mapping():
            return "{ " + ", ".join(f"{key} = {each}" for key, each in value.items()) + " }"
        case list() | tuple():
            return str(list(value))
    return str(value)
