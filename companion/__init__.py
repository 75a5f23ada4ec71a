"""A scorekeeper for dominoes played with real tiles.

The names in `__all__` are the API for scripts; docs/scripting.md describes them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from companion.errors import Refusal, Words

__version__ = "2.0.0"

if TYPE_CHECKING:
    from companion.core.rules import Rules
    from companion.core.state import State
    from companion.core.tiles import Tile
    from companion.files.games import load_rules
    from companion.keeper.match import Match
    from companion.keeper.settle import settle
    from companion.keeper.table import Table
    from companion.records.export import export_match, import_record
    from companion.records.history import history, stats
    from companion.records.text import read_record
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
    "Match": "keeper.match",
    "Rules": "core.rules",
    "State": "core.state",
    "Table": "keeper.table",
    "Tile": "core.tiles",
    "export_match": "records.export",
    "history": "records.history",
    "import_record": "records.export",
    "load_rules": "files.games",
    "read_record": "records.text",
    "settle": "keeper.settle",
    "state_data": "views.data",
    "stats": "records.history",
}


def _word(refusal: Refusal) -> Words:
    from companion.wording.refusals import refusal_words

    return refusal_words(refusal)


Refusal.word = _word

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'companion' has no attribute {name!r}")
        return getattr(import_module(f"companion.{_MODULES[name]}"), name)
