"""The `new` line as people say it. Reading it takes the games that the home has."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from companion.core.model.entries import New
from companion.errors import Refusal
from companion.files.games import load_game, set_up, with_typed_settings
from companion.files.titles import take_game
from companion.notation.new_match import new_match, parse_new, take_new_options
from companion.notation.players import read_players
from companion.notation.table_words import link
from companion.notation.to_english import options_in_english
from companion.notation.words import is_number


def read_new(words: Sequence[str], home: Path | None) -> New:
    """From the words after `new`."""
    words = options_in_english(words)
    plain, options = take_new_options(words)
    found = take_game(plain, home)
    return read_seating(*found, options, home) if found else parse_new(words)


def read_seating(
    game: str, words: Sequence[str], options: dict[str, list[str]], home: Path | None
) -> New:
    """From the players' names, which `to 50` may follow."""
    ending = words[-3:-1] if words and link(words[-1]) == "points" else words[-2:]
    if len(ending) == 2 and link(ending[0]) == "to" and is_number(ending[1]):
        words = words[: -2 if is_number(words[-1]) else -3]
        options = {"to": [ending[1]], **options}
    settings = new_match(game, (), options).settings
    has_teams = with_typed_settings(load_game(game, home).rules, settings).teams

    def reading(by_spaces: bool) -> New:
        names, in_pairs = read_players(words, has_teams, by_spaces)
        new = new_match(game, names, options)
        return new._replace(settings=(("teams", "true"), *new.settings)) if in_pairs else new

    # `Mary Jo and Billy Ray and Cy` is too many names, if each word is one.
    for by_spaces in (True, False):
        with suppress(Refusal):
            if len((new := reading(by_spaces)).names) > 1:
                set_up(new, home)
                return new
    return reading(by_spaces=True)
