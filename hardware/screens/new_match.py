"""Starting a match from the buttons: the game, the players, how much to key, and then the rest."""

from collections.abc import Callable
from functools import partial

from companion.core.rules.choices import Keyed
from companion.files.games import Game
from companion.files.titles import game_title
from companion.keeper.draft import Draft, games_by_last_played, house_rules
from companion.language import tr, trc, trn
from companion.wording.terms import capitalised, keying_name
from hardware.screens.house_rules import limit_name, limit_screen, rule_row
from hardware.screens.names import ask_name
from hardware.screens.reports import rules_page
from hardware.ui.actions import Act
from hardware.ui.lists import Menu, Row
from hardware.ui.screen import Back, Binding, Bindings, Done, Effect, Open, Scene, Start

Then = Callable[[], Effect]


def welcome(scene: Scene) -> Menu:
    return SetUp(Draft.after(None)).first_question(scene, "welcome")


def new_match_menu(scene: Scene) -> Open:
    if scene.match is None:
        return Open(welcome(scene))
    set_up = SetUp(Draft.after(scene.state.setup))
    return Open(set_up.holding_the_draft(set_up.summary(rematch=True)))


class Games(Menu):
    """Each game has its rules a press away."""

    def __init__(
        self, name: str, games: list[Game], now: str, choose: Callable[[Game], Effect]
    ) -> None:
        rows = [Row(game_title(game.name), partial(choose, game)) for game in games]
        names, self._games = [game.name for game in games], games
        super().__init__(name, tr("Which game?"), rows, names.index(now) if now in names else 0)

    def bindings(self, scene: Scene) -> Bindings:
        game = self._games[self.chosen]
        rules = Binding(
            lambda: Open(rules_page(game.name, game.rules, game.about)),
            trc("a key's meaning", "rules"),
        )
        return super().bindings(scene) | {Act.NEXT: rules}


class SetUp:
    """The keeper's draft, shared by the screens that fill it in."""

    def __init__(self, draft: Draft) -> None:
        self._first = self.draft = draft
        self._spelt = False

    def holding_the_draft(self, menu: Menu) -> Menu:
        """For the first of those screens: closing it is what would lose the names."""
        menu.stands_alone, menu.holds_work = True, lambda: self._spelt
        return menu

    def first_question(self, scene: Scene, name: str) -> Menu:
        def keying() -> Effect:
            return self._ask_keying(ready) if self.draft.keyings else ready()

        def ready() -> Effect:
            return Open(self.summary())

        def players() -> Effect:
            return self._ask_players(lambda: self._ask_names(keying))

        return self.holding_the_draft(self._games(scene, name, players))

    def _keep(self, draft: Draft, then: Then) -> Effect:
        self.draft = draft
        return then()

    def _games(self, scene: Scene, name: str, then: Then) -> Menu:
        games, now = games_by_last_played(scene.table), self.draft.setup.game
        return Games(name, games, now, lambda game: self._keep(self.draft.with_game(game), then))

    def _ask_players(self, then: Then) -> Effect:
        def choose(seats: int) -> Effect:
            return self._keep(self.draft.with_players(seats), then)

        counts, teams = self.draft.seat_counts, self.draft.setup.rules.teams
        rows = [
            Row(
                tr("2 teams, scores only")
                if teams and seats == 2
                else trn("{n} player", "{n} players", seats),
                partial(choose, seats),
            )
            for seats in counts
        ]
        now = len(self.draft.setup.names)
        return Open(
            Menu(
                "players", tr("How many players?"), rows, counts.index(now) if now in counts else 0
            )
        )

    def _ask_names(self, then: Then) -> Effect:
        def named(seat: int, name: str) -> Effect:
            self.draft, self._spelt = self.draft.with_name(seat, name), True
            # On to the next seat, and after the last to the row that goes on.
            menu.chosen = (seat + 2) % (len(self.draft.setup.names) + 1)
            return Done(menu)

        def ask(scene: Scene, seat: int) -> Effect:
            setup = self.draft.setup
            title = (
                tr("Team {number}", number=seat + 1)
                if setup.named_teams
                else tr("Player {number}", number=seat + 1)
            )
            # Somebody else at this table is offered only where that is a way to change seats.
            seated = setup.names if self._first.setup.names == setup.names else ()
            unwanted = (
                ()
                if seated
                else [name for name in setup.names if name not in self._first.setup.names]
            )
            return ask_name(scene, title, partial(named, seat), unwanted, seated)

        def rows(scene: Scene) -> list[Row]:
            names = enumerate(self.draft.setup.names)
            seats = [
                Row(f"{seat + 1}. {name}", partial(ask, scene, seat), tr("change"))
                for seat, name in names
            ]
            return [Row(tr("Use these names"), then), *seats]

        teams = self.draft.setup.rules.teams and not self.draft.setup.named_teams
        menu = Menu(
            "names", tr("1 and 3 against 2 and 4") if teams else tr("Names, in playing order"), rows
        )
        return Open(menu)

    def _ask_keying(self, then: Then) -> Effect:
        def choose(keyed: Keyed) -> Effect:
            return self._keep(self.draft.with_keying(keyed), then)

        ways, now = self.draft.keyings, self.draft.setup.rules.keyed
        # The two that the question names come first.
        ways.sort(key=lambda way: way == Keyed.PLAYS)
        rows = [Row(capitalised(keying_name(way)), partial(choose, way)) for way in ways]
        return Open(
            Menu(
                "keying", tr("Every play, or scores?"), rows, ways.index(now) if now in ways else 0
            )
        )

    def summary(self, rematch: bool = False) -> Menu:
        def another_game(scene: Scene) -> Effect:
            def keying() -> Effect:
                # What suited the last game may not suit this one.
                return self._ask_keying(lambda: Done(menu)) if self.draft.keyings else Done(menu)

            return Open(self._games(scene, "games", keying))

        def rows(scene: Scene) -> list[Row]:
            setup, rules = self.draft.setup, self.draft.setup.rules
            same = rematch and self.draft == self._first
            found = [
                Row(tr("Same again") if same else tr("Start"), partial(Start, setup)),
                Row(tr("Game"), partial(another_game, scene), game_title(setup.game)),
                Row(tr("Players"), partial(self._ask_players, Back), str(len(setup.names))),
                Row(tr("Names"), partial(self._ask_names, Back), ",".join(setup.names)),
            ]
            if self.draft.keyings:
                found.append(
                    Row(tr("Keying"), partial(self._ask_keying, Back), keying_name(rules.keyed))
                )
            found += [
                Row(
                    tr("Target"),
                    partial(self._ask_limit, "target", Draft.with_target),
                    limit_name(rules.target),
                ),
                Row(
                    tr("Hands"),
                    partial(self._ask_limit, "hands", Draft.with_hands),
                    limit_name(rules.length),
                ),
            ]
            if keys := house_rules(scene.table, setup.game):
                found.append(Row(tr("House rules"), partial(self._ask_house_rules, keys)))
            return [*found, Row(tr("How to play"), lambda: Open(rules_page(setup.game, rules)))]

        menu = Menu("new-match", tr("New match"), rows, dense=True)
        return menu

    def _ask_limit(self, key: str, change: Callable[[Draft, int | None], Draft]) -> Effect:
        def keep(limit: int | None) -> Effect:
            return self._keep(change(self.draft, limit), Done)

        return Open(limit_screen(self.draft.setup.rules, key, keep))

    def _ask_house_rules(self, keys: tuple[str, ...]) -> Effect:
        def change(key: str, value: object) -> Effect:
            return self._keep(self.draft.with_rule(key, value), lambda: Done(menu))

        def rows(scene: Scene) -> list[Row]:
            return [rule_row(self.draft.setup, key, partial(change, key)) for key in keys]

        menu = Menu("house-rules", tr("House rules"), rows, verb=trc("a key's meaning", "change"))
        return Open(menu)
