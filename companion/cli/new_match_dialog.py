"""The prompt's questions for a new match. Enter takes the answer in brackets."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from companion.cli.context import Context
from companion.core.rules import Setup
from companion.core.rules.conflicts import player_counts
from companion.errors import Refusal
from companion.files.catalogue import catalogue
from companion.files.games import FIRST_GAME, Game, keyings, load_game, set_up
from companion.notation.new_match import parse_new
from companion.notation.words import is_number, split_words
from companion.phrases import listed
from companion.store.history import recent_names
from companion.views.layout import clipped, wrapped

_KEYING = {
    "all": "every play, draw and pass",
    "plays": "no draws",
    "scores": "only how each hand ends",
}
Ask = Callable[[str, Sequence[str]], str]
Answer = TypeVar("Answer")


def ask_for_match(context: Context, ask: Ask, last: Setup | None) -> Setup:
    """A wrong answer is explained, and its question asked again."""
    games = sorted(catalogue("game", context.home))
    print("\n".join(wrapped([f"Games: {', '.join(games)}"], "  ")))
    default = last.game if last and last.game in games else FIRST_GAME

    def which_game() -> Game | Setup:
        words = split_words(ask(f"Game [{default}]: ", games)) or [default]
        begun = [game for game in games if game.startswith(words[0].lower())]
        name = begun[0] if len(begun) == 1 else words[0]
        if words[1:]:
            return set_up(parse_new([name, *words[1:]]), context.home)
        return load_game(name, context.home)

    game: Game | Setup = _until_sound(context, which_game)
    if isinstance(game, Setup):
        return game
    counts = player_counts(game.rules)
    same = last.names if last and len(last.names) in counts else ()
    print(f"Name the players in the order of play, or say how many ({listed(counts, 'or')}).")

    def players() -> Setup:
        offered = clipped(", ".join(same), 50) or min(counts, default=2)
        typed = ask(f"Players [{offered}]: ", recent_names(context.table))
        words = [n.strip() for n in typed.split(",")] if "," in typed else split_words(typed)
        words = list(filter(None, words)) or list(same) or [str(offered)]
        if is_number(words[0]):
            words.insert(0, "--players")
        return set_up(parse_new([game.name, *words]), context.home)

    setup = _until_sound(context, players)
    return _until_sound(context, lambda: _with_keying(setup, ask)) if setup.rules.chain else setup


def _with_keying(setup: Setup, ask: Ask) -> Setup:
    ways = {key: _KEYING[key] for key in keyings(setup.rules)}
    print("\n".join(wrapped([f"Key {listed((f'{k} ({w})' for k, w in ways.items()), 'or')}?"])))
    typed = ask(f"Key [{setup.rules.keyed}]: ", list(ways)).lower()
    chosen = (
        next((key for key in ways if key.startswith(typed)), None) if typed else setup.rules.keyed
    )
    if chosen is None:
        raise Refusal("usage", "That is not one of the choices.", f"Type {listed(ways, 'or')}.")
    return setup._replace(rules=setup.rules._replace(keyed=chosen))


def _until_sound(context: Context, question: Callable[[], Answer]) -> Answer:
    while True:
        try:
            return question()
        except Refusal as refusal:
            context.refuse(refusal)
