"""Starting a match from the buttons: the keeper's draft, a row for each of its fields."""

from collections.abc import Callable
from functools import partial

from companion.core.rules.choices import Keyed
from companion.keeper.draft import Draft, games_by_last_played
from companion.language import tr, tr_later, trc
from companion.store.history import recent_names
from companion.wording.terms import capitalised, goal
from hardware.ui.fonts import can_draw
from hardware.ui.forms import Field, Form, Number
from hardware.ui.lists import Menu, Row
from hardware.ui.screen import Back, Effect, Open, Scene, Start
from hardware.ui.speller import Speller

_KEYINGS = {
    Keyed.ALL: tr_later("every move"),
    Keyed.PLAYS: tr_later("no draws"),
    Keyed.SCORES: tr_later("scores only"),
}
_MOST_NAMES_OFFERED = 30


def welcome() -> Form:
    """An empty home: two presses start a match."""
    draft = Draft.after(None)
    counts = draft.player_counts

    def then(values: list[int]) -> Effect:
        return Open(SetUp(draft.with_players(counts[values[0]])))

    players = Field([str(count) for count in counts], counts.index(len(draft.setup.names)))
    return Form("welcome", tr("How many players?"), [players], then, lines=[tr("Domino Companion")])


def new_match_menu(scene: Scene) -> Open:
    if scene.match is None:
        return Open(welcome())
    return Open(SetUp(Draft.after(scene.state.setup)))


class SetUp(Menu):
    def __init__(self, draft: Draft) -> None:
        super().__init__("new-match", tr("New match"), self._fields)
        self._draft = draft

    def _fields(self, scene: Scene) -> list[Row]:
        setup, rules = self._draft.setup, self._draft.setup.rules
        same = scene.match is not None and setup == scene.state.setup
        no_target, no_hands = trc("a match's target", "none"), trc("a number of hands", "any")
        rows = [
            Row(tr("Same again") if same else tr("Start"), partial(Start, setup)),
            Row(tr("Game"), partial(self._ask_game, scene), setup.game),
            Row(tr("Players"), self._ask_players, str(len(setup.names))),
            Row(tr("Names"), self._ask_names, ",".join(setup.names)),
            Row(tr("Target"), self._ask_target, str(rules.target or no_target)),
        ]
        if rules.chain:
            rows.append(Row(tr("Hands"), self._ask_hands, str(rules.hands or no_hands)))
        if self._draft.keyings:
            label = trc("how much to enter", "Key")
            rows.append(Row(label, self._ask_keying, tr(_KEYINGS[rules.keyed])))
        return rows

    def _keep(self, draft: Draft, screens: int = 1) -> Effect:
        self._draft = draft
        return Back(screens)

    def _choice(self, label: str, change: Callable[[], Draft]) -> Row:
        return Row(label, lambda: self._keep(change()))

    def _ask_game(self, scene: Scene) -> Effect:
        games = games_by_last_played(scene.table)
        rows = [self._choice(game.name, partial(self._draft.with_game, game)) for game in games]
        return Open(Menu("games", tr("Which game?"), rows))

    def _ask_players(self) -> Effect:
        counts = self._draft.player_counts
        rows = [self._choice(str(n), partial(self._draft.with_players, n)) for n in counts]
        now = counts.index(len(self._draft.setup.names))
        return Open(Menu("players", tr("How many players?"), rows, now))

    def _ask_names(self) -> Effect:
        def rows(scene: Scene) -> list[Row]:
            return [
                Row(f"{seat + 1}. {name}", partial(self._ask_name, scene, seat))
                for seat, name in enumerate(self._draft.setup.names)
            ]

        return Open(Menu("names", tr("In order of play"), rows))

    def _ask_name(self, scene: Scene, seat: int) -> Effect:
        draft = self._draft
        recent = filter(can_draw, recent_names(scene.table)[:_MOST_NAMES_OFFERED])
        speller = Speller(lambda name: self._keep(draft.with_name(seat, name), screens=2))
        rows = [Row(tr("Spell a name"), partial(Open, speller))]
        for name in dict.fromkeys([*draft.setup.names, *recent]):
            rows.append(self._choice(name, partial(draft.with_name, seat, name)))
        return Open(Menu("name", tr("Player {number}", number=seat + 1), rows))

    def _ask_target(self) -> Effect:
        draft, lines = self._draft, self._limit_lines()

        def change(target: int) -> Effect:
            return self._keep(draft.with_target(target or None))

        now = draft.setup.rules.target or 0
        return Open(Number("target", tr("Target?"), 999, change, now, lines=lines))

    def _ask_hands(self) -> Effect:
        draft, lines = self._draft, self._limit_lines()

        def change(hands: int) -> Effect:
            return self._keep(draft.with_hands(hands or None))

        now = draft.setup.rules.hands or 0
        return Open(Number("hands", tr("Hands?"), 99, change, now, lines=lines))

    def _limit_lines(self) -> list[str]:
        return [tr("Now: {goal}", goal=goal(self._draft.setup.rules)), tr("0 for no limit")]

    def _ask_keying(self) -> Effect:
        rows = [
            self._choice(capitalised(tr(_KEYINGS[keyed])), partial(self._draft.with_keying, keyed))
            for keyed in self._draft.keyings
        ]
        return Open(Menu("keying", tr("How much will you key?"), rows))
