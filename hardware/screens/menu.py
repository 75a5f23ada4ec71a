"""The menu. A row is there only while it can be used."""

from collections.abc import Callable
from functools import partial

from companion.core.model.entries import Blocked, Glimpse, Miss, Play, Redeal, Step
from companion.core.notes import may_hold_more
from companion.core.rules.choices import Keyed
from companion.core.scoring import awards, bonuses
from companion.files.preferences import CHOICES
from companion.keeper.table import Table
from companion.store.history import history
from hardware.screens import corrections, reports
from hardware.screens.asking import ask_player, ask_tile
from hardware.screens.counting import TileCount
from hardware.screens.new_match import new_match_menu
from hardware.screens.settle import settle_menu
from hardware.ui.fonts import can_draw
from hardware.ui.lists import Menu, Row
from hardware.ui.screen import Back, Do, Effect, Enter, Open, PowerOff, Prefer, Scene, Screen

_MOST_MATCHES_OFFERED = 50


def main_menu(scene: Scene, refused: Play | None = None) -> Menu:
    rows = _match_rows(scene, refused) if scene.match else []
    rows += [
        Row("New match", partial(new_match_menu, scene)),
        *([Row("Resume a match", partial(_resume_menu, scene))] if scene.match else []),
        Row("Settle counts", partial(settle_menu, scene)),
        Row("Settings", partial(Open, Menu("settings", "Settings", _setting_rows, verb="change"))),
        Row("The keys", _opens(reports.keys_page, scene)),
        Row("Power off", partial(_confirm, "power-off", "Power off?", "Power off", PowerOff())),
    ]
    return Menu("menu", "Menu", rows)


def _opens(screen: Callable[[Scene], Screen], scene: Scene) -> Callable[[], Effect]:
    return lambda: Open(screen(scene))


def _confirm(name: str, question: str, yes: str, effect: Effect) -> Effect:
    """The safe choice comes first."""
    return Open(Menu(name, question, [Row("No, go back", Back), Row(yes, lambda: effect)]))


def _match_rows(scene: Scene, refused: Play | None) -> list[Row]:
    state = scene.state
    rules, phase = state.rules, state.phase
    playing, counting = phase == "playing", phase == "counting"
    can_end = rules.chain and phase in ("opening", "playing", "settled")
    rows = [Row("Whose turn?", partial(corrections.ask_turn, scene))] if playing else []
    if (seat := may_hold_more(state)) is not None:
        rows.append(
            Row(f"{state.names[seat]} not out", partial(corrections.ask_still_holds, scene, seat))
        )
    if refused:
        rows.append(Row(f"Lay {refused.tile} anyway", partial(Enter, refused._replace(force=True))))
    went_out = Row("Went out", partial(corrections.ask_out, scene))
    offered = [
        (can_end and rules.keyed == Keyed.PLAYS, went_out),
        (can_end, Row("Blocked", partial(Enter, Blocked()))),
        (counting, Row("Count by tiles", lambda: Open(TileCount(state, state.seats_to_count[0])))),
        (
            counting and awards.only_the_sum_matters(state.setup, state.hand),
            Row("Give one total", partial(corrections.ask_total, scene)),
        ),
        (rules.chain, Row("Fix the record", partial(corrections.fix_menu, scene))),
        (playing, Row("Hint", _opens(reports.hint_page, scene))),
        (
            can_end and rules.blind and rules.follows_plays,
            Row("Glimpsed a tile", partial(_ask_glimpse, scene)),
        ),
        (playing and rules.blind, Row("Miss, with its tile", partial(_ask_miss, scene))),
        (True, Row("Scores", _opens(reports.scores_page, scene))),
        (rules.chain, Row("Explain", _opens(reports.debrief_page, scene))),
        (True, Row("Score sheet", _opens(reports.sheet_page, scene))),
        (True, Row("Add points", partial(corrections.ask_scorer, scene))),
        (bonuses.in_play(rules), Row("Claim a bonus", partial(corrections.ask_claim, scene))),
        (can_end and rules.keyed == Keyed.ALL, went_out),
        (rules.chain and phase != "over", Row("Redeal", partial(Enter, Redeal()))),
        (True, Row("Undo", partial(Enter, Step(-1)))),
        (True, Row("Redo", partial(Enter, Step(1)))),
    ]
    return rows + [row for applies, row in offered if applies]


def _ask_glimpse(scene: Scene) -> Effect:
    def was_it_seen(seat: int) -> Effect:
        named = partial(
            ask_tile, scene, "which-tile", "Which tile?", lambda t: Enter(Glimpse(seat, t))
        )
        rows = [Row("Not named", partial(Enter, Glimpse(seat))), Row("Name the tile", named)]
        return Open(Menu("glimpse", "It must be turned next", rows))

    return ask_player(scene, "who-glimpsed", "Who saw a tile early?", was_it_seen)


def _ask_miss(scene: Scene) -> Effect:
    return ask_tile(scene, "which-tile", "Which tile missed?", lambda tile: Enter(Miss(tile)))


def _resume_menu(scene: Scene) -> Effect:
    rows = [
        Row(
            " ".join(name[:3] if can_draw(name) else "?" for name in match.names),
            partial(Do, partial(_resume, match.id)),
            "*" * (not match.over) + match.game,
        )
        for match in history(scene.table, _MOST_MATCHES_OFFERED)
    ]
    return Open(Menu("resume", "Resume (* unfinished)", rows, dense=True))


def _resume(match_id: int, table: Table) -> None:
    table.resume(match_id)


def _setting_rows(scene: Scene) -> list[Row]:
    rows = []
    for key, choices in CHOICES.items():
        now = getattr(scene.preferences, key)
        following = choices[(choices.index(now) + 1) % len(choices)]
        shown = ("on" if now else "off") if isinstance(now, bool) else str(now)
        rows.append(Row(key.capitalize(), partial(Prefer, key, following), shown))
    return rows
