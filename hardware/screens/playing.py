"""The table screen as a hand is played: with the menu, and the ways to put a slip right."""

from companion.language import trc
from hardware.screens.menu import main_menu, slip_menu
from hardware.screens.table import TableScreen
from hardware.ui.actions import Act
from hardware.ui.screen import Binding, Bindings, Open, Scene


class Playing(TableScreen):
    def bindings(self, scene: Scene) -> Bindings:
        bindings = super().bindings(scene)
        bindings[Act.MENU] = Binding(lambda: Open(main_menu(scene)), trc("a key's meaning", "menu"))
        if slip := self.slip:
            bindings[Act.MEND] = Binding(
                lambda: Open(slip_menu(scene, slip)), trc("a key's meaning", "put right")
            )
        return bindings
