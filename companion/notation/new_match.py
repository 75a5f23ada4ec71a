"""The `new` line: a game, its players and changes to its settings."""

from collections.abc import Sequence

from companion.core.model.entries import (
    New,
)
from companion.core.rules import MOST_PLAYERS
from companion.core.rules.players import numbered_names
from companion.errors import Refusal
from companion.language import tr, tr_later, trn
from companion.notation.words import (
    Verbatim,
    read_number,
    take_options,
    usage,
)
from companion.text import quoted

_EXAMPLE = "new pip-race North East South"


def is_new(words: Sequence[str]) -> bool:
    """The line starts a match. A player may be called New, so `New Kid:` does not."""
    return bool(words) and words[0].lower() == "new" and not any(w.endswith(":") for w in words[:2])


def take_new_options(words: Sequence[str]) -> tuple[list[str], dict[str, list[str]]]:
    return take_options(words, (), ("to", "hands", "set", "players"))


def parse_new(words: Sequence[str]) -> New:
    """A game by its short name, then one word for each player."""
    plain, options = take_new_options(words)
    if not plain:
        raise usage(tr("Which game? `domino games` lists them."), _EXAMPLE)
    game, *names = [word for word in plain if word != "and" or isinstance(word, Verbatim)] or plain
    return new_match(game, names, options)


def new_match(game: str, names: Sequence[str], options: dict[str, list[str]]) -> New:
    if "players" in options:
        players = read_number(
            options["players"][-1], tr_later("{word} cannot be a number of players.")
        )
        if names and len(names) != players:
            reason = tr("--players {players} does not agree with the names given.", players=players)
            raise usage(reason, _EXAMPLE)
        if players > MOST_PLAYERS:
            reason = trn("No game takes {n} player.", "No game takes {n} players.", players)
            raise Refusal("bad-players", reason, tr("The limit is {limit}.", limit=MOST_PLAYERS))
        names = names or list(numbered_names(players))
    settings = [("target", "none")] if "hands" in options else []
    settings += map(read_setting, options.get("set", []))
    for option, key in (("to", "target"), ("hands", "hands")):
        settings += [(key, value) for value in options.get(option, [])]
    return New(game, tuple(names), tuple(settings))


def read_setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise usage(tr("{text} is not KEY=VALUE.", text=quoted(text)), "--set tie=void")
    return key.strip().lower(), value.strip()
