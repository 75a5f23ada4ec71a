"""Which names can be told apart from the other words of an entry."""

import re
from collections.abc import Iterable

from companion.core.rules.players import (
    LONGEST_NAME,
    has_control_characters,
    name_key,
    tidy,
)
from companion.errors import Refusal
from companion.language import tr, tr_later
from companion.notation.tiles import HALVES, halves_in, plain_dashes
from companion.notation.words import Verbatim
from companion.text import quoted


def checked_name(typed: str) -> str:
    name = tidy(typed) if isinstance(typed, Verbatim) else tidy(typed).rstrip(", ")
    if len(name) > LONGEST_NAME:
        complaint = tr_later("The name {name} is longer than the limit of {limit} characters.")
        raise _bad_name(complaint, name)
    if has_control_characters(name):
        raise _bad_name(tr_later("The name {name} holds a control character."), name)
    if not (isinstance(typed, Verbatim) and name.strip()):
        _check_reads_as_a_name(name)
    return " ".join(name.split())


def _check_reads_as_a_name(name: str) -> None:
    if not name.strip("\u200c\u200d").strip():
        raise _bad_name(tr_later("The name {name} is empty."), name)
    if halves_in(name) or name.lower() == "double":
        raise _bad_name(tr_later("The name {name} reads as a tile."), name)
    if name.lower() in HALVES or re.fullmatch(r"[-+]?\d+([.,]\d+)?", plain_dashes(name)):
        raise _bad_name(tr_later("The name {name} reads as a number."), name)
    if name.startswith(("--", "\u2013", "\u2014")) or name.endswith(":") or name == "and":
        raise _bad_name(tr_later("The name {name} reads as part of an entry."), name)


def _bad_name(complaint: str, name: str) -> Refusal:
    reason = tr(complaint, name=quoted(name), limit=LONGEST_NAME)
    return Refusal("bad-name", reason, tr("Choose another."))


def checked_names(typed: Iterable[str]) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for name in map(checked_name, typed):
        if name_key(name) in names:
            raise _bad_name(tr_later("The name {name} is given twice."), name)
        names[name_key(name)] = name
    return tuple(names.values())
