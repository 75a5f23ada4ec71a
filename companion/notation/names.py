"""Which names can be told apart from the other words of an entry."""

import re
from collections.abc import Iterable

from companion.core.rules.players import (
    LONGEST_NAME,
    bad_name,
    has_control_characters,
    name_key,
    tidy,
)
from companion.notation.tiles import HALVES, halves_in, plain_dashes


def checked_name(typed: str) -> str:
    name = tidy(typed).rstrip(", ")
    if len(name) > LONGEST_NAME:
        raise bad_name(name, f"is longer than the limit of {LONGEST_NAME} characters")
    if has_control_characters(name):
        raise bad_name(name, "holds a control character")
    if not name.strip("\u200c\u200d").strip():
        raise bad_name(name, "is empty")
    if halves_in(name) or name.lower() == "double":
        raise bad_name(name, "reads as a tile")
    if name.lower() in HALVES or re.fullmatch(r"[-+]?\d+([.,]\d+)?", plain_dashes(name)):
        raise bad_name(name, "reads as a number")
    if name.startswith(("--", "\u2013", "\u2014")) or name.endswith(":") or name == "and":
        raise bad_name(name, "reads as part of an entry")
    return " ".join(name.split())


def checked_names(typed: Iterable[str]) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for name in map(checked_name, typed):
        if name_key(name) in names:
            raise bad_name(name, "is given twice")
        names[name_key(name)] = name
    return tuple(names.values())
