"""Games' files, and the set-up of a match from one."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from companion.core.model.entries import New
from companion.core.rules import MOST_PLAYERS, Rules, Setup
from companion.core.rules.choices import NoMatch
from companion.core.rules.conflicts import check_setup, player_counts
from companion.core.rules.players import numbered_names
from companion.core.rules.settings import changed
from companion.errors import Refusal
from companion.files.catalogue import catalogue, find
from companion.files.toml import parse_toml, read_toml
from companion.notation.names import checked_names
from companion.text import printable

FIRST_GAME = "pip-race"
OWN_FAMILY = "Your own"
FAMILY_ORDER = ("Classic", "Blind Hughie", "Partnership", "Caribbean", "Scoring the ends")


class Game(NamedTuple):
    name: str
    family: str
    about: str
    rules: Rules


def load_game(name: str, home: Path | None = None) -> Game:
    """A game that comes with the product, or one from `games/` in a home."""
    return _read_game(find("game", name, home), home, ())


def load_rules(game: str, home: Path | None = None, **settings: object) -> Rules:
    """A game's rules with any settings changed, as in `load_rules("draw", target=5)`."""
    return with_settings(load_game(game, home).rules, settings.items())


def all_games(home: Path | None) -> tuple[list[Game], list[Refusal]]:
    """The games in the order in which they are listed, and what is wrong with any others."""
    games, problems = [], []
    for path in catalogue("game", home).values():
        try:
            games.append(_read_game(path, home, ()))
        except Refusal as refusal:
            problems.append(refusal)
    places = {family: place for place, family in enumerate(FAMILY_ORDER)}
    games.sort(key=lambda game: (places.get(game.family, len(places)), game.family, game.name))
    return games, problems


def keyings(rules: Rules) -> list[str]:
    """The values of `keyed` worth offering: `plays` saves nothing in a game with no draws."""
    return ["all", "plays", "scores"] if rules.no_match == NoMatch.DRAW else ["all", "scores"]


def _read_game(path: Path, home: Path | None, on_the_way: tuple[Path, ...]) -> Game:
    settings = read_toml(path, "bad-game")
    try:
        family, about, base = (_text(settings, key) for key in ("family", "about", "based_on"))
        rules = _base_rules(base, home, (*on_the_way, path)) if base else Rules()
        rules = with_settings(rules, settings.items())
        if rules.chain and not rules.deal:
            way_on = 'Add a line such as deal = { 2 = 7, 3 = 5 }, or based_on = "draw".'
            raise Refusal("bad-game", "It does not say how many tiles are dealt.", way_on)
    except Refusal as refusal:
        raise refusal.at(str(path)) from None
    return Game(path.stem.lower(), family or OWN_FAMILY, about, rules)


def _text(settings: dict[str, object], key: str) -> str:
    value = settings.pop(key, "")
    if not isinstance(value, str):
        raise Refusal("bad-game", f"{key} must be text.", "Put it in quotes.")
    return printable(value.strip())


def _base_rules(base: str, home: Path | None, on_the_way: tuple[Path, ...]) -> Rules:
    # Our games build on ours alone, so that a user's file never changes another game.
    ours = catalogue("game", None)
    if on_the_way[-1] in ours.values() or (
        base.lower() in ours and on_the_way[-1].stem.lower() == base.lower()
    ):
        home = None
    path = find("game", base, home)
    if path in on_the_way:
        raise Refusal("bad-game", "It is based on itself.", "Name another game in based_on.")
    return _read_game(path, home, on_the_way).rules


def with_settings(rules: Rules, settings: Iterable[tuple[str, object]]) -> Rules:
    for key, value in settings:
        if key == "deal" and type(value) is int:
            value = dict.fromkeys(range(2, MOST_PLAYERS + 1), value)
        rules = changed(rules, {key: value})
    return rules


def with_typed_settings(rules: Rules, settings: Iterable[tuple[str, str]]) -> Rules:
    """Apply `--set` changes, whose values are TOML but need no quotes or brackets."""
    return with_settings(rules, ((key, _typed_value(text)) for key, text in settings))


def _typed_value(text: str) -> object:
    for spelling in (text, f"[{text}]"):
        try:
            return parse_toml(f"value = {spelling}")["value"]
        except ValueError:
            continue
    return text


def set_up(new: New, home: Path | None, rules: Rules | None = None) -> Setup:
    """The set-up that a `new` asks for. With `rules`, as from a record, no file is read."""
    name = printable(new.game.lower())
    rules = with_typed_settings(rules or load_game(name, home).rules, new.settings)
    names = checked_names(new.names)
    if not names and len(only := player_counts(rules)) == 1:
        names = numbered_names(only[0])
    setup = Setup(name, rules, names)
    check_setup(setup)
    return setup
