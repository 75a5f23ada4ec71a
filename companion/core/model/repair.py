"""How a chain that has been seen whole differs from the record."""

from typing import NamedTuple

from companion.core.model.entries import Fix, Mend
from companion.core.tiles import Tile


class Repair(NamedTuple):
    """With no `entry`, the record agrees already. `mistaken` tiles are in it, and not laid."""

    entry: Mend | Fix | None
    missed: list[Tile]
    mistaken: list[Tile]
    ends: tuple[int, ...]
