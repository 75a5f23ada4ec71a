"""Starting a match from the buttons: the game, the players, the target."""

from functools import partial

from companion.core.rules import Setup
from companion.core.rules.choices import Keyed
from companion.core.rules.conflicts import check_setup, player_counts
from companion.core.rules.players import name_key, numbered_names
from companion.files.games import FIRST_GAME, Game, all_games, keyings, load_game
from companion.keeper.table import Table
from companion.notation.names import checked_names
from companion.store.history import recent_games, recent_names
from companion.wording.terms import goal
from hardware.ui.fonts import can_draw
from hardware.ui.forms import Field, Form, Number, Speller
from hardware.ui.lists import Menu, Row
from hardware.ui.screen import Back, Do, Effect, Open, Scene

_KEYING = {"all": "every move", "plays": "no draws", "scores": "scores only"}
_USUAL_PLAYERS = 4
_MOST_NAMES_OFFERED = 30


def welcome(scene: Scene) -> Form:
    """An empty home: two presses start a match."""
    rules = load_game(FIRST_GAME).rules
    counts = player_counts(rules)

    def then(values: list[int]) -> Effect:
        return Open(Draft(Setup(FIRST_GAME, rules, numbered_names(counts[values[0]]))).menu())

    players = Field([str(count) for count in counts], counts.index(_USUAL_PLAYERS))
    return Form("welcome", "How many players?", [players], then, lines=["Domino Companion"])


def new_match_menu(scene: Scene) -> Open:
    if scene.match is None:
        return Open(welcome(scene))
    return Open(Draft(scene.state.setup).menu(again=True))


def games_by_last_played(table: Table) -> list[Game]:
    places = {name: place for place, name in enumerate(recent_games(table))}
    return sorted(all_games(table.home)[0], key=lambda game: places.get(game.name, len(places)))


class Draft:
    """A set-up being changed row by row."""

    def __init__(self, setup: Setup) -> None:
        self._first = self._setup = setup
        self._dropped_target: int | None = None

    def menu(self, again: bool = False) -> Menu:
        def rows(scene: Scene) -> list[Row]:
            setup, rules = self._setup, self._setup.rules
            start = "Same again" if again and setup == self._first else "Start"
            found = [
                Row(start, partial(Do, self._start)),
                Row("Game", partial(self._ask_game, scene), setup.game),
                Row("Players", self._ask_players, str(len(setup.names))),
                Row(
                    "Names",
                    partial(Open, Menu("names", "In order of play", self._name_rows)),
                    ",".join(setup.names),
                ),
                Row("Target", partial(self._ask_limit, "target"), str(rules.target or "none")),
            ]
            if rules.chain:
                found.append(
                    Row("Hands", partial(self._ask_limit, "hands"), str(rules.hands or "any"))
                )
                found.append(Row("Key", self._ask_keying, _KEYING[rules.keyed]))
            return found

        return Menu("new-match", "New match", rows)

    def _start(self, table: Table) -> None:
        check_setup(self._setup)
        table.start(self._setup)

    def _ask_game(self, scene: Scene) -> Effect:
        rows = [
            Row(g.name, partial(self._choose_game, g)) for g in games_by_last_played(scene.table)
        ]
        return Open(Menu("games", "Which game?", rows))

    def _choose_game(self, game: Game) -> Effect:
        self._dropped_target = None
        self._setup = self._setup._replace(game=game.name, rules=game.rules)
        players = len(self._setup.names)
        counts = player_counts(game.rules) or [players]
        return self._seat(min(counts, key=lambda count: abs(count - players)))

    def _ask_players(self) -> Effect:
        players = len(self._setup.names)
        counts = player_counts(self._setup.rules) or [players]
        rows = [Row(str(count), partial(self._seat, count)) for count in counts]
        return Open(Menu("players", "How many players?", rows, counts.index(players)))

    def _seat(self, players: int) -> Effect:
        names = list(self._setup.names[:players])
        taken = set(map(name_key, names))
        spare = [
            name
            for name in numbered_names(2 * players)[len(names) :]
            if name_key(name) not in taken
        ]
        self._setup = self._setup._replace(names=(*names, *spare)[:players])
        return Back()

    def _name_rows(self, scene: Scene) -> list[Row]:
        return [
            Row(f"{seat + 1}. {name}", partial(self._ask_name, scene, seat))
            for seat, name in enumerate(self._setup.names)
        ]

    def _ask_name(self, scene: Scene, seat: int) -> Effect:
        known = dict.fromkeys(
            [*self._setup.names, *filter(can_draw, recent_names(scene.table)[:_MOST_NAMES_OFFERED])]
        )
        speller = Speller(partial(self._name, seat, screens=2))
        rows = [Row(name, partial(self._name, seat, name)) for name in known]
        return Open(
            Menu("name", f"Player {seat + 1}", [Row("Spell a name", partial(Open, speller)), *rows])
        )

    def _name(self, seat: int, name: str, screens: int = 1) -> Effect:
        """Choosing somebody who is seated already swaps the two seats."""
        old = self._setup.names[seat]
        names = [old if name_key(each) == name_key(name) else each for each in self._setup.names]
        names[seat] = name
        self._setup = self._setup._replace(names=checked_names(names))
        return Back(screens)

    def _ask_limit(self, key: str) -> Effect:
        def change(limit: int) -> Effect:
            rules = self._setup.rules
            if key == "target":
                rules = rules._replace(target=limit or None)
            else:
                # As on the command line, a number of hands takes the place of the target.
                self._dropped_target = rules.target or self._dropped_target
                rules = rules._replace(
                    hands=limit or None, target=None if limit else self._dropped_target
                )
            self._setup = self._setup._replace(rules=rules)
            return Back()

        now, most = getattr(self._setup.rules, key) or 0, 999 if key == "target" else 99
        lines = [f"Now: {goal(self._setup.rules)}", "0 for no limit"]
        return Open(Number(key, f"{key.capitalize()}?", most, change, now, lines=lines))

    def _ask_keying(self) -> Effect:
        def change(keyed: Keyed) -> Effect:
            self._setup = self._setup._replace(rules=self._setup.rules._replace(keyed=keyed))
            return Back()

        rows = [
            Row(_KEYING[keyed].capitalize(), partial(change, keyed))
            for keyed in map(Keyed, keyings(self._setup.rules))
        ]
        return Open(Menu("keying", "How much will you key?", rows))
