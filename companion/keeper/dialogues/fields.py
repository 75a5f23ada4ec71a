"""What a form can ask for. Each front end draws these kinds, and knows no other.

`label` stands beside a field, among others. `question` is for where it is asked by itself.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from companion.core.rules import Setup
from companion.core.state import State
from companion.core.tiles import Tile


@dataclass(frozen=True)
class Field:
    """`value` is what it is filled in with: the answer, if nobody touches it."""

    name: str
    label: str
    value: Any = None
    _: KW_ONLY
    question: str = ""
    note: str = ""
    # Most tables leave it as it is, so it must cost them no press.
    is_extra: bool = False

    @property
    def asked(self) -> str:
        return self.question or self.label


class Option(NamedTuple):
    value: Any
    label: str


@dataclass(frozen=True, kw_only=True)
class Choice(Field):
    """A player, a side, or one of any few things."""

    options: Sequence[Option]


@dataclass(frozen=True, kw_only=True)
class Number(Field):
    signed: bool = False
    # What every likely answer is a multiple of.
    step: int = 1
    # An untouched 0 would be a slip.
    needs_keying: bool = False
    # It is so many pips, which a photo could count.
    is_pips: bool = False
    # What 0 is called, if it stands for none.
    zero: str = ""


@dataclass(frozen=True, kw_only=True)
class Pips(Field):
    """One player's count. The answer is a number, or the tiles."""

    setup: Setup
    seat: int
    among: Sequence[Tile]
    held: int | None = None
    hand: int | None = None
    by_tiles: bool = False


@dataclass(frozen=True, kw_only=True)
class OneTile(Field):
    among: Sequence[Tile]


@dataclass(frozen=True, kw_only=True)
class Name(Field):
    known: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class Reason(Field):
    """Free text, which may be left empty."""


@dataclass(frozen=True, kw_only=True)
class AnyMove(Field):
    """A move, keyed with the usual keys on the table as it `then` stood."""

    then: State


def player(setup: Setup, label: str, likeliest: int | None = None, name: str = "seat") -> Choice:
    options = [Option(seat, setup.names[seat]) for seat in setup.seated]
    return Choice(name, label, likeliest if likeliest in setup.seated else None, options=options)
