"""Which screen shows when no menu is open."""

from companion.core.state import Phase
from companion.keeper.questions import count_wanted
from companion.language import tr, trc
from hardware.screens.counting import count_screen
from hardware.screens.display_only import Standings
from hardware.screens.new_match import new_match_menu, welcome
from hardware.screens.opening import start_of_hand
from hardware.screens.reports import result_page
from hardware.screens.table import TableScreen
from hardware.ui.actions import Act
from hardware.ui.lists import Page
from hardware.ui.screen import Binding, Open, Scene, Screen


def base_screen(scene: Scene) -> Screen:
    state = scene.match
    if state is not None and state.phase == Phase.PLAYING:
        return TableScreen(state.rules.highest)
    if not scene.layout.has_keys:
        return Standings()
    if state is None:
        return welcome()
    if state.phase == Phase.OPENING:
        return start_of_hand(scene, state)
    if wanted := count_wanted(state):
        return count_screen(scene, wanted)
    if state.is_over:
        onwards = Binding(lambda: new_match_menu(scene), trc("a key's meaning", "again"))
    else:
        onwards = Binding(
            lambda: Open(start_of_hand(scene, state.next_hand())), trc("a key's meaning", "next")
        )
    return result_page(scene, state, {Act.CONFIRM: onwards})


def title_page() -> Page:
    """For when the match cannot be read."""
    return Page("starting", tr("Domino Companion"), [])


def goodbye_page() -> Page:
    lines = [tr("Unplug it when the Pi's green light stays dark.")]
    return Page("goodbye", tr("Powering off"), lines)
