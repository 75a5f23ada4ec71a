"""Which screen a match shows when no menu is open."""

from hardware.screens.counting import count_screen
from hardware.screens.display_only import Standings
from hardware.screens.new_match import new_match_menu, welcome
from hardware.screens.opening import start_of_hand
from hardware.screens.reports import result_page
from hardware.screens.table import TableScreen
from hardware.ui.screen import Key, Open, Scene, Screen


def base_screen(scene: Scene) -> Screen:
    state = scene.match
    if scene.layout == "none" and (state is None or state.phase != "playing"):
        return Standings()
    if state is None:
        return welcome(scene)
    match state.phase:
        case "opening":
            return start_of_hand(scene, state)
        case "playing":
            return TableScreen(state.rules.highest)
        case "counting":
            return count_screen(scene)
        case "settled":
            following = Key(lambda: Open(start_of_hand(scene, state.next_hand())), "next")
            return result_page(scene, state, {"centre": following})
    return result_page(scene, state, {"centre": Key(lambda: new_match_menu(scene), "again")})
