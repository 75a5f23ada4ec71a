"""The titles by which people know the games."""

from functools import cache
from importlib import import_module
from pathlib import Path

from companion.language import tr


@cache
def _our_title(game: str) -> str | None:
    """Each of our files starts with it. Every answer shows it, and loading TOML would slow them."""
    folder = Path(import_module("companion.config").__path__[0], "games")
    path = next((path for path in folder.iterdir() if path.name == f"{game}.toml"), None)
    return path.read_text(encoding="utf-8").split('"')[1] if path else None


def game_title(game: str) -> str:
    """A game of the table's own goes by the name of its file."""
    title = _our_title(game)
    return tr(title) if title else game[:1].upper() + game[1:].replace("-", " ")
