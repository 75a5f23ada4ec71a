"""Settling a blocked hand from its counts, with no match."""

from functools import partial

from companion.core.rules.choices import BlockWinner, Tie
from companion.core.rules.conflicts import player_counts
from companion.core.rules.players import numbered_names
from companion.core.tiles import pips_of, tile_set
from companion.files.games import FIRST_GAME, Game
from companion.keeper.settling import settle
from hardware.screens.counting import ask_counts
from hardware.screens.new_match import games_by_last_played
from hardware.screens.reports import result_page
from hardware.ui.lists import Menu, Row
from hardware.ui.screen import Back, Effect, Key, Open, Scene

_CLOSE_ALL = Back(100)


def settle_menu(scene: Scene) -> Open:
    games = [
        game
        for game in games_by_last_played(scene.table)
        if game.rules.chain
        and game.rules.block_winner != BlockWinner.NOBODY
        and player_counts(game.rules)
    ]
    if scene.match is None:
        games.sort(key=lambda game: game.name != FIRST_GAME)
    rows = [Row(game.name, partial(_ask_players, scene, game)) for game in games]
    return Open(Menu("settle-game", "Settle by which rules?", rows))


def _ask_players(scene: Scene, game: Game) -> Effect:
    counts = player_counts(game.rules)
    if len(counts) == 1:
        return _ask_counts(scene, game, counts[0])
    rows = [Row(str(count), partial(_ask_counts, scene, game, count)) for count in counts]
    return Open(Menu("players", "How many players?", rows))


def _ask_counts(scene: Scene, game: Game, players: int) -> Effect:
    names = numbered_names(players)

    def show(counts: tuple[int, ...], named: str | None = None) -> Effect:
        state = settle(game.rules, counts, opener=named, blocker=named, game=game.name)
        return Open(
            result_page(scene, state, {"centre": Key(lambda: _CLOSE_ALL, "done")}, "settled")
        )

    def counted(counts: tuple[int, ...]) -> Effect:
        by_blocker = game.rules.block_winner == BlockWinner.BLOCKER_OR_NEXT
        result = None if by_blocker else settle(game.rules, counts).result
        if result and not (game.rules.tie == Tie.LEADER and result.verdict.tied):
            return show(counts)
        rows = [Row(name, partial(show, counts, name)) for name in names]
        return Open(
            Menu("who-laid", "Who laid the last tile?" if by_blocker else "Who opened?", rows)
        )

    most = pips_of(tile_set(game.rules.highest))
    return ask_counts([(name, most, 0) for name in names], counted)
