"""The menu. A row is there only while it can be used."""

from collections.abc import Callable
from functools import partial

from companion.core.model.entries import Blocked, Play, Redeal, Step
from companion.core.notes import may_hold_more
from companion.core.rules.choices import Keyed
from companion.files.preferences import CHOICES
from companion.keeper.offers import Action, available
from companion.keeper.questions import count_wanted
from companion.language import tr, tr_later, trc
from companion.store.history import history
from hardware.screens import corrections, entries, reports
from hardware.screens.counting import TileCount, ask_total
from hardware.screens.new_match import new_match_menu
from hardware.screens.settle import settle_menu
from hardware.ui.fonts import can_draw
from hardware.ui.lists import Menu, Row
from hardware.ui.screen import Back, Effect, Enter, Open, PowerOff, Prefer, Resume, Scene, Screen

_MOST_MATCHES_OFFERED = 50
_SETTINGS = {
    "numbers": tr_later("Numbers"),
    "voice": tr_later("Voice"),
    "learner": tr_later("Learner"),
    "brightness": tr_later("Brightness"),
    "rotation": tr_later("Rotation"),
}
_VALUES = {"pips": tr_later("pips"), "numerals": tr_later("numerals")}


def main_menu(scene: Scene, insisting: Play | None = None) -> Menu:
    """`insisting` overrules the refusal of the tile just keyed."""
    rows = _match_rows(scene, insisting) if scene.match else []
    rows.append(Row(tr("New match"), partial(new_match_menu, scene)))
    if scene.match:
        rows.append(Row(tr("Resume a match"), partial(_resume_menu, scene)))
    rows += [
        Row(tr("Settle counts"), partial(settle_menu, scene)),
        Row(tr("Settings"), _settings_menu),
        Row(tr("The keys"), _opens(reports.keys_page, scene)),
        Row(tr("Power off"), _ask_power_off),
    ]
    return Menu("menu", tr("Menu"), rows)


def _opens(screen: Callable[[Scene], Screen], scene: Scene) -> Callable[[], Effect]:
    return lambda: Open(screen(scene))


def _ask_power_off() -> Effect:
    # The safe choice comes first.
    rows = [Row(tr("No, go back"), Back), Row(tr("Power off"), PowerOff)]
    return Open(Menu("power-off", tr("Power off?"), rows))


def _match_rows(scene: Scene, insisting: Play | None) -> list[Row]:
    state, can = scene.state, available(scene.state)
    rows = []

    def offer(action: Action, label: str, ask: Callable[[Scene], Effect]) -> None:
        if action in can:
            rows.append(Row(label, partial(ask, scene)))

    offer(Action.FIX_TURN, tr("Whose turn?"), corrections.ask_turn)
    if (seat := may_hold_more(state)) is not None:
        not_out = tr("{name} not out", name=state.names[seat])
        offer(Action.NOT_OUT, not_out, partial(corrections.ask_still_holds, seat=seat))
    if insisting:
        rows.append(Row(tr("Lay {tile} anyway", tile=insisting.tile), partial(Enter, insisting)))
    # It is near the top where it ends most hands, and far down where it is seldom needed.
    if state.rules.keyed == Keyed.PLAYS:
        offer(Action.GO_OUT, tr("Went out"), entries.ask_out)
    offer(Action.BLOCK, tr("Blocked"), lambda _: Enter(Blocked()))
    if wanted := count_wanted(state):
        offer(Action.COUNT, tr("Count by tiles"), lambda _: Open(TileCount(state, wanted)))
    offer(Action.COUNT_TOTAL, tr("Give one total"), ask_total)
    if fixes := corrections.fix_rows(scene):
        title = tr("Fix the record")
        rows.append(Row(title, lambda: Open(Menu("fix", title, fixes))))
    offer(Action.HINT, tr("Hint"), lambda _: Open(reports.hint_page(scene)))
    offer(Action.GLIMPSE, tr("Glimpsed a tile"), entries.ask_glimpse)
    offer(Action.NAME_A_MISS, tr("Miss, with its tile"), entries.ask_miss)
    rows.append(Row(tr("Scores"), _opens(reports.scores_page, scene)))
    offer(Action.EXPLAIN, tr("Explain"), lambda _: Open(reports.debrief_page(scene)))
    rows.append(Row(tr("Score sheet"), _opens(reports.sheet_page, scene)))
    offer(Action.SCORE, tr("Add points"), entries.ask_scorer)
    offer(Action.CLAIM, tr("Claim a bonus"), entries.ask_claim)
    if state.rules.keyed == Keyed.ALL:
        offer(Action.GO_OUT, tr("Went out"), entries.ask_out)
    offer(Action.REDEAL, tr("Redeal"), lambda _: Enter(Redeal()))
    rows.append(Row(tr("Undo"), partial(Enter, Step(-1))))
    rows.append(Row(tr("Redo"), partial(Enter, Step(1))))
    return rows


def _resume_menu(scene: Scene) -> Effect:
    rows = [
        Row(
            " ".join(name[:3] if can_draw(name) else "?" for name in match.names),
            partial(Resume, match.id),
            match.game if match.over else f"*{match.game}",
        )
        for match in history(scene.table, _MOST_MATCHES_OFFERED)
    ]
    return Open(Menu("resume", tr("Resume (* unfinished)"), rows, dense=True))


def _settings_menu() -> Effect:
    return Open(
        Menu("settings", tr("Settings"), _setting_rows, verb=trc("a key's meaning", "change"))
    )


def _setting_rows(scene: Scene) -> list[Row]:
    rows = []
    for key in _SETTINGS:
        choices = CHOICES[key]
        now = getattr(scene.preferences, key)
        following = choices[(choices.index(now) + 1) % len(choices)]
        rows.append(Row(tr(_SETTINGS[key]), partial(Prefer, key, following), _in_words(now)))
    return rows


def _in_words(value: bool | int | str) -> str:
    if isinstance(value, bool):
        return trc("a setting", "on") if value else trc("a setting", "off")
    return tr(_VALUES[value]) if isinstance(value, str) else str(value)
