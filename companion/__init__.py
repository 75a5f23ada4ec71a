"""A scorekeeper for dominoes played with real tiles.

The names in `__all__` are the API for scripts; docs/scripting.md describes them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "1.0.0"

if TYPE_CHECKING:
    from companion.core.rules import Rules
    from companion.core.state import State
    from companion.core.tiles import Tile
    from companion.errors import Refusal
    from companion.files.games import load_rules
    from companion.files.record import read_record
    from companion.match import Match
    from companion.settling import settle
    from companion.store.history import history, stats
    from companion.store.table import Table
    from companion.store.transfer import export_match, import_record
    from companion.views.data import state_data

__all__ = [
    "Match",
    "Refusal",
    "Rules",
    "State",
    "Table",
    "Tile",
    "export_match",
    "history",
    "import_record",
    "load_rules",
    "read_record",
    "settle",
    "state_data",
    "stats",
]

# Each is imported on first use, so that one entry at the command line loads only what it needs.
_MODULES = {
    "Match": "match",
    "Refusal": "errors",
    "Rules": "core.rules",
    "State": "core.state",
    "Table": "store.table",
    "Tile": "core.tiles",
    "export_match": "store.transfer",
    "history": "store.history",
    "import_record": "store.transfer",
    "load_rules": "files.games",
    "read_record": "files.record",
    "settle": "settling",
    "state_data": "views.data",
    "stats": "store.history",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'companion' has no attribute {name!r}")
        return getattr(import_module(f"companion.{_MODULES[name]}"), name)
