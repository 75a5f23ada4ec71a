"""Named tuples that gain fields and keep their length, as `os.stat_result` does."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

Kind = TypeVar("Kind", bound=type)


def released_with(length: int) -> Callable[[Kind], Kind]:
    """Scripts unpack the first `length` fields, so later ones are reached by name alone.

    Those need defaults. They take part in `==`, `_asdict` and `_replace`, and are not printed.
    """

    def grown(whole: Any) -> Any:
        later = {name: whole._field_defaults[name] for name in whole._fields[length:]}

        class Grown(whole):  # type: ignore[misc]
            def __new__(cls, *values: object, **named: object) -> "Grown":
                every = whole(*values, **named)
                self = tuple.__new__(cls, every[:length])
                self.__dict__.update(zip(later, every[length:], strict=True))
                return self

            def _asdict(self) -> dict[str, object]:
                return dict(zip(whole._fields, self, strict=False)) | vars(self)

            def _replace(self, **changes: object) -> "Grown":
                return Grown(**self._asdict() | changes)

            def __eq__(self, other: object) -> bool:
                return tuple.__eq__(self, other) is True and vars(self) == getattr(
                    other, "__dict__", vars(self)
                )

            def __ne__(self, other: object) -> bool:
                return not self == other

            __hash__ = tuple.__hash__

            def __repr__(self) -> str:
                shown = (f"{name}={getattr(self, name)!r}" for name in self._fields)
                return f"{whole.__name__}({', '.join(shown)})"

        for name, default in later.items():
            setattr(Grown, name, default)
        for name in ("__name__", "__qualname__", "__module__", "__doc__"):
            setattr(Grown, name, getattr(whole, name))
        Grown._fields = whole._fields[:length]
        Grown._make = classmethod(lambda cls, values: cls(*values))
        return Grown

    return cast(Callable[[Kind], Kind], grown)
