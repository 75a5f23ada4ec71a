"""The table screen's keys: the joystick, the number keys and the one-press panel."""

from functools import partial

from companion.core.model.entries import Blocked, Draw, Play, Step
from companion.core.notes import block_is_likely
from companion.keeper import offers
from companion.wording.hint import no_match_word
from companion.wording.speech import prompt_line
from hardware.keymap import PANEL_HIGHEST, PANEL_KEYS
from hardware.ports import DIGITS
from hardware.screens import table_picture
from hardware.screens.menu import main_menu
from hardware.ui.canvas import Canvas
from hardware.ui.screen import Effect, Enter, Key, Keys, Open, Scene, Screen


class TableScreen(Screen):
    name = "table"

    def __init__(self, highest: int) -> None:
        self._numbers = highest + 1
        # Always the same start, so that the hand learns it: a six is three ups.
        self._cursor = self._numbers // 2
        self._first_digit: int | None = None
        # Why the last key did nothing, and the play that it stood for.
        self.complaint = ""
        self.refused: Play | None = None

    def cursor(self, scene: Scene) -> int:
        return self._cursor

    def keys(self, scene: Scene) -> Keys:
        menu = Key(lambda: Open(main_menu(scene, self.refused)))
        undo = Key(lambda: Enter(Step(-1)), held=lambda: Enter(Step(1)))
        no_match = self._no_match(scene)
        if uses_panel(scene):
            special = {"undo": undo._replace(held=menu.act), "no-match": no_match}
            return {
                name: special.get(action)
                or Key(partial(_lay, scene, int(action == "right"), number))
                for name, (action, number) in PANEL_KEYS.items()
            }
        keys = {"a": no_match, "enter": no_match, "b": undo, "centre": menu, "menu": menu}
        if scene.has_digits:
            keys |= {digit: Key(partial(self._type, scene, int(digit))) for digit in DIGITS}
        if self._first_digit is not None:
            keys |= dict.fromkeys(("a", "b", "enter"), Key(self._clear))
        if scene.has_joystick:
            keys |= {"up": Key(lambda: self._move(1)), "down": Key(lambda: self._move(-1))}
            for direction, name in enumerate(("left", "right")):
                arm = partial(_lay, scene, direction + 2, self._cursor)
                held = arm if len(scene.state.ends) > 2 else None
                keys[name] = Key(partial(_lay, scene, direction, self._cursor), held=held)
        return keys

    def _no_match(self, scene: Scene) -> Key:
        entry = offers.no_match_entry(scene.state)
        if block_is_likely(scene.state):
            return Key(lambda: Enter(entry), held=lambda: Enter(Blocked()))
        draw_all = (lambda: Enter(Draw(None))) if isinstance(entry, Draw) else None
        return Key(lambda: Enter(entry), held=draw_all)

    def _move(self, step: int) -> None:
        self._clear()
        self._cursor = (self._cursor + step) % self._numbers

    def _clear(self) -> None:
        self._first_digit, self.complaint, self.refused = None, "", None

    def _type(self, scene: Scene, digit: int) -> Effect:
        first = self._first_digit
        self._clear()
        if first is None:
            self._first_digit = digit
            return None
        return Enter(Play((first, digit), flip=scene.state.rules.blind))

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        if self._first_digit is not None:
            keyed = f"{self._first_digit}-"
        else:
            keyed = str(self._cursor) if scene.has_joystick else ""
        draw = table_picture.draw_short if canvas.short else table_picture.draw_tall
        draw(canvas, scene, keyed, self.complaint, self._meanings(scene))

    def spoken(self, scene: Scene) -> str:
        return prompt_line(scene.state)

    def legend(self, scene: Scene, keys: Keys) -> str:
        # The picture places it, since the short layout has no whole row to spare.
        return ""

    def _meanings(self, scene: Scene) -> list[str]:
        """The keys, the most useful first."""
        state = scene.state
        if scene.layout == "none":
            return []
        word = no_match_word(state)
        offered = block_is_likely(state)
        if uses_panel(scene):
            if offered:
                return ["Hold No match: blocked", "Hold No match"]
            return [
                f"Hold Undo {'to fix' if self.complaint else 'for the menu'}",
                f"No match:{word}",
            ]
        no_match = scene.key_name("a" if scene.has_joystick else "centre")
        menu = scene.key_name("centre" if scene.has_joystick else "a")
        undo = f"{scene.key_name('b')}undo"
        if self._first_digit is not None:
            return [f"{scene.key_name('b')}clear", f"{menu}menu"]
        if self.complaint:
            return [f"{menu}menu to fix", undo]
        if offered:
            return [f"Hold {no_match.strip()}:block", no_match + word, f"{menu}menu"]
        if scene.has_joystick and len(state.ends) > 2:
            return [no_match + word, "hold ◀▶ arms", f"{menu}menu"]
        return [no_match + word, undo, f"{menu}menu", "◀▶lay" if scene.has_joystick else ""]


def uses_panel(scene: Scene) -> bool:
    rules = scene.state.rules
    return scene.layout == "panel" and rules.highest <= PANEL_HIGHEST and not rules.spinner


def _lay(scene: Scene, direction: int, leaves: int) -> Effect:
    """A tile is fixed by the end that it covers and the number that it leaves open."""
    return Enter(Play((scene.state.ends[direction], leaves), direction=direction))
