"""A measured figure, and the limit that it is held to."""

from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    value: float
    limit: float | None = None
    unit: str = ""
    detail: str = ""

    @property
    def missed(self):
        return self.limit is not None and self.value > self.limit

    def __str__(self):
        limit = "" if self.limit is None else f"{round(self.limit, 2):g}"
        value = f"{round(self.value, 3 if self.value < 0.1 else 2):g} {self.unit}".strip()
        return f"| {self.what} | {value}{' MISSED' * self.missed} | {limit} | {self.detail} |"
