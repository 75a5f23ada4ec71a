"""A measured figure with the limit that it is held to, and a process's memory."""

from pathlib import Path
from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    value: float
    limit: float | None = None
    unit: str = ""
    detail: str = ""

    @property
    def missed(self) -> bool:
        return self.limit is not None and self.value > self.limit

    def __str__(self) -> str:
        limit = "" if self.limit is None else f"{round(self.limit, 2):g}"
        value = f"{round(self.value, 3 if self.value < 0.1 else 2):g} {self.unit}".strip()
        return f"| {self.what} | {value}{' MISSED' * self.missed} | {limit} | {self.detail} |"


def memory_mib(field: str, pid: int | str = "self") -> float:
    rows = dict(row.split(":", 1) for row in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(rows[field].split()[0]) / 1024
