"""The `new` line as people say it. Reading it takes the games that the home has."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from companion.core.model.entries import New
from companion.errors import Refusal
from companion.files.games import set_up
from companion.files.titles import take_game
from companion.notation.new_match import new_match, parse_new, take_new_options
from companion.notation.players import has_a_parting_sign, read_players
from companion.notation.words import is_number


def read_new(words: Sequence[str], home: Path | None) -> New:
    """From the words after `new`."""
    plain, options = take_new_options(words)
    found = take_game(plain, home)
    if found is None:
        return parse_new(words)
    game, rest = found
    # What the first release read as a game and its players still means that.
    if game == plain[0].lower() and rest == plain[1:] and not has_a_parting_sign(rest):
        with suppress(Refusal):
            return _sound(parse_new(words), home)
    return read_seating(game, rest, options, home)


def read_seating(
    game: str, words: Sequence[str], options: dict[str, list[str]], home: Path | None
) -> New:
    """From the players' names, which `to 50` may follow."""
    if len(words) > 1 and words[-2].lower() == "to" and is_number(words[-1]):
        words, options = words[:-2], {"to": [words[-1]], **options}

    def reading(by_spaces: bool | None) -> New:
        names, in_pairs = read_players(words, by_spaces)
        new = new_match(game, names, options)
        return new._replace(settings=(("teams", "true"), *new.settings)) if in_pairs else new

    try:
        return _sound(reading(None), home)
    except Refusal:
        # `Mary Jo and Billy Ray and Cy` is too many names, if each word is one.
        with suppress(Refusal):
            if len((grouped := reading(by_spaces=False)).names) > 1:
                return _sound(grouped, home)
        return reading(None)


def _sound(new: New, home: Path | None) -> New:
    set_up(new, home)
    return new
