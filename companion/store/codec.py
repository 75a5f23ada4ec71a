"""How entries, set-ups and standings are spelt in the database: JSON, led by their types.

A named tuple is an object of the fields that differ from their defaults, so a new field with a
default needs nothing here, and a new entry needs a tag. Tags, field names and defaults are part
of the format: never change one that has been released.
"""

import json
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from companion.core.model import entries
from companion.core.model.entries import Entry

TAGS: dict[type, str] = {
    entries.Play: "play",
    entries.Draw: "draw",
    entries.Pass: "pass",
    entries.Miss: "miss",
    entries.Glimpse: "glimpse",
    entries.Count: "count",
    entries.Blocked: "blocked",
    entries.Out: "out",
    entries.OutFor: "out-for",
    entries.Redeal: "redeal",
    entries.Score: "score",
    entries.Claim: "claim",
    entries.Fix: "fix",
    entries.Lay: "lay",
    entries.Mend: "mend",
    entries.MendGlimpse: "mend-glimpse",
    entries.Adjust: "adjust",
    entries.Won: "won",
    entries.Round: "round",
    entries.Fill: "fill",
    entries.MarkUp: "mark",
    entries.Strike: "strike",
    entries.Amend: "set",
    entries.Substitute: "seat",
    entries.Join: "join",
    entries.Leave: "leave",
    entries.EndMatch: "finish",
    entries.AsBefore: "as-before",
}

Value = TypeVar("Value")
as_json = json.JSONEncoder(separators=(",", ":")).encode


class Misfit(ValueError):
    """A value, or its stored text, is not of the type that is declared for it."""


def encode(value: object, kind: object) -> str:
    try:
        return as_json(_codec(kind).write(value))
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise Misfit(error) from error


def decode(text: str, kind: type[Value]) -> Value:
    hashable: Any = kind
    try:
        return cast(Value, _codec(hashable).read(json.loads(text)))
    except (ValueError, TypeError, LookupError) as error:
        raise Misfit(error) from error


def encode_entry(entry: Entry) -> str:
    return encode(entry, Entry)


def decode_entry(text: str) -> Entry:
    return decode(text, cast(type[Entry], Entry))


class _Codec(NamedTuple):
    """From a value to plain data, and back."""

    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


@cache
def _codec(kind: Any) -> _Codec:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (UnionType, Union):
        present = [part for part in parts if part is not NoneType]
        codec = _codec(present[0]) if len(present) == 1 else _tagged(present)
        return _optional(codec) if NoneType in parts else codec
    if origin is tuple:
        return _sequence(_codec(parts[0])) if parts[-1] is ... else _fixed(parts)
    if origin is Mapping:
        pairs = _sequence(_fixed(parts))
        return _Codec(lambda value: pairs.write(value.items()), lambda data: dict(pairs.read(data)))
    if kind in (int, bool, str):
        return _scalar(kind)
    if issubclass(kind, Enum):
        return _Codec(lambda value: kind(value).value, kind)
    return _fields(kind)


def _exactly(kind: type, data: Any) -> Any:
    if type(data) is not kind:
        raise TypeError(kind, data)
    return data


def _scalar(kind: type) -> _Codec:
    def write(value: object) -> object:
        # A script's 1 for True, or 50.0 for 50, is the same value.
        if (plain := kind(value)) != value:
            raise TypeError(kind, value)
        return plain

    return _Codec(write, lambda data: _exactly(kind, data))


def _optional(codec: _Codec) -> _Codec:
    return _Codec(
        lambda value: None if value is None else codec.write(value),
        lambda data: None if data is None else codec.read(data),
    )


def _sequence(item: _Codec) -> _Codec:
    return _Codec(
        lambda values: list(map(item.write, values)),
        lambda data: tuple(map(item.read, _exactly(list, data))),
    )


def _fixed(kinds: tuple[Any, ...]) -> _Codec:
    codecs = list(map(_codec, kinds))
    return _Codec(
        lambda values: [c.write(each) for c, each in zip(codecs, values, strict=True)],
        lambda data: tuple(
            c.read(each) for c, each in zip(codecs, _exactly(list, data), strict=True)
        ),
    )


def _fields(kind: Any) -> _Codec:
    codecs = {name: _codec(hint) for name, hint in get_type_hints(kind).items()}
    defaults = kind._field_defaults

    def write(value: object) -> dict[str, object]:
        given = ((name, getattr(value, name)) for name in codecs)
        return {
            name: codecs[name].write(each)
            for name, each in given
            if name not in defaults or each != defaults[name]
        }

    def read(data: object) -> object:
        given = _exactly(dict, data).items()
        return kind(**{name: codecs[name].read(each) for name, each in given})

    return _Codec(write, read)


def _tagged(kinds: list[type]) -> _Codec:
    """Each kind's codec is made on first use: start-up stays quick, and an entry may nest one."""
    by_tag = {TAGS[kind]: kind for kind in kinds}

    def write(value: object) -> list[object]:
        tag = TAGS[type(value)]
        return [tag, _codec(by_tag[tag]).write(value)]

    def read(data: object) -> object:
        tag, fields = _exactly(list, data)
        return _codec(by_tag[tag]).read(fields)

    return _Codec(write, read)
