"""The titles by which people know the games."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

from companion.errors import Refusal
from companion.language import any_of, languages, speaking, tr
from companion.notation.words import Quoted, without_accents
from companion.text import quoted

_SPELT_OUT = {"5s": "fives", "3s": "threes", "&": "and"}
_MOST_WORDS_IN_A_TITLE = 12


@cache
def _our_title(game: str) -> str | None:
    folder = Path(import_module("companion.config").__path__[0], "games")
    path = next((path for path in folder.iterdir() if path.name == f"{game}.toml"), None)
    return tomllib.loads(path.read_text(encoding="utf-8"))["title"] if path else None


def game_title(game: str) -> str:
    """A game of the table's own goes by the name of its file."""
    title = _our_title(game)
    return tr(title) if title else game[:1].upper() + game[1:].replace("-", " ")


def game_named(typed: str, home: Path | None) -> str:
    """The short name of the game with this title. Anything else comes back as it is."""
    found = take_game([typed], home)
    return found[0] if found else typed


def take_game(words: Sequence[str], home: Path | None) -> tuple[str, list[str]] | None:
    """The short name of the longest title that these words start with, and the words after it."""
    from companion.files.catalogue import catalogue

    names = list(catalogue("game", home))
    return _take_among(names, words) or _take_in_any_language(names, words)


def _take_in_any_language(names: list[str], words: Sequence[str]) -> tuple[str, list[str]] | None:
    for code in languages():
        with speaking(code), suppress(Refusal):
            if found := _take_among(names, words):
                return found
    return None


def _take_among(names: list[str], words: Sequence[str]) -> tuple[str, list[str]] | None:
    keys = {name: set(map(_key, _titles(name))) for name in names}
    for length in range(_longest_title(words), 0, -1):
        text, rest = " ".join(words[:length]), list(words[length:])
        if length == 1 and text.lower() in names:
            return text.lower(), rest
        games = [name for name in names if _key(text.rstrip(",")) in keys[name]]
        if len(games) > 1:
            reason = tr("{text} could be {names}.", text=quoted(text), names=any_of(games))
            raise Refusal("unknown-game", reason, tr("Type the one that you mean."))
        if games:
            return games[0], rest
    return None


def games_starting(begun: str, home: Path | None) -> list[str]:
    """By their short names; or else by their titles."""
    from companion.files.catalogue import catalogue

    names = list(catalogue("game", home))
    return [name for name in names if name.startswith(begun.lower())] or [
        name
        for name in names
        if any(
            _key(title).startswith(_key(begun))
            for title in (game_title(name), _our_title(name) or name)
        )
    ]


def _longest_title(words: Sequence[str]) -> int:
    """Quotes show where one ends, for a player who is called Boneyard."""
    for place, word in enumerate(words[:_MOST_WORDS_IN_A_TITLE]):
        if isinstance(word, Quoted) or " " in word or not _key(word):
            return max(place, 1)
    return min(len(words), _MOST_WORDS_IN_A_TITLE)


def _titles(game: str) -> Iterator[str]:
    """In English as well as in the table's language. A variant may follow its parent's title."""
    yield from (game, game_title(game), _our_title(game) or game)
    parent, _, variant = game.partition("-")
    if variant and (title := _our_title(parent)):
        yield from (f"{title} {variant}", f"{game_title(parent)} {variant}")


def _key(title: str) -> str:
    words = re.split(r"[-_\s]+", without_accents(title).replace("'", ""))
    return "".join(_SPELT_OUT.get(word, word) for word in words)
