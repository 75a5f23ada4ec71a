"""The screens joined up: one stack of them, and what their effects do to the table."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from companion.core.model.entries import Command, Play, Step
from companion.core.notes import may_hold_more
from companion.core.state import State
from companion.errors import Refusal
from companion.files.preferences import Preferences, save_preference
from companion.keeper.table import Table
from companion.wording.hint import short_hint
from companion.wording.speech import prompt_line, say
from hardware import power
from hardware.boards.wiring import Board
from hardware.ports import Frame
from hardware.screens.base import base_screen
from hardware.screens.menu import main_menu
from hardware.screens.refusals import error_screen, refusal_screen
from hardware.screens.table import TableScreen
from hardware.screens.table_picture import brief_echo
from hardware.ui.canvas import Canvas
from hardware.ui.lists import Page
from hardware.ui.screen import (
    Back,
    Do,
    Effect,
    Enter,
    Key,
    Keys,
    Open,
    PowerOff,
    Prefer,
    Scene,
    Screen,
)

# A slip of the thumb: said on the table screen itself, so that it costs no press to dismiss.
_SLIPS = ("no-fit", "not-in-set", "already-played", "not-held", "not-glimpsed")
_OVERRULABLE_SLIPS = ("already-played", "not-held", "not-glimpsed")
_NOTHING_TO_STEP_TO = ("nothing-to-undo", "nothing-to-redo")
_UNREAD = object()
_log = logging.getLogger(__name__)


class App:
    def __init__(
        self,
        table: Table,
        board: Board,
        preferences: Preferences,
        speak: Callable[[str], None] = lambda text: None,
    ) -> None:
        self.scene = Scene(table, None, preferences, board.layout, board.labels, board.size)
        self._table, self._speak = table, speak
        self._version: object = _UNREAD
        self._stack: list[Screen] = [Page("starting", "Domino Companion", [])]
        self.sync()

    @property
    def screen(self) -> Screen:
        return self._stack[-1]

    def sync(self) -> bool:
        """Follow what other processes have entered. True if the screen has changed."""
        try:
            version: object = self._table.version()
        except Refusal as refusal:
            version = refusal.message
        if version == self._version:
            return False
        self._version = version
        with self._surviving():
            self._show(self._table.state() if version else None)
        return True

    def warn(self, refusal: Refusal) -> None:
        self._open(refusal_screen(self.scene, refusal))

    def key(self, name: str) -> Key | None:
        """What a key means now."""
        with self._surviving():
            return self._keys().get(name)
        return None

    def press(self, name: str, held: bool = False) -> None:
        with self._surviving():
            heard, scene = self._spoken(), self.scene
            key = self._keys().get(name)
            if key:
                self._carry_out((key.held if held and key.held else key.act)())
            if self.scene.match is scene.match and self._spoken() not in ("", heard):
                self._say(self._spoken())

    def frame(self) -> Frame:
        with self._surviving():
            return self.canvas().frame
        return self.canvas().frame

    def canvas(self) -> Canvas:
        scene = self.scene
        canvas = Canvas(scene.size, scene.match.names if scene.match else ())
        self.screen.draw(canvas, scene)
        if scene.layout != "none":
            canvas.legend(self.screen.legend(scene, self._keys()))
        return canvas

    def _keys(self) -> Keys:
        scene, screen = self.scene, self.screen
        own = screen.keys(scene)
        if isinstance(screen, TableScreen):
            return own
        at_base = len(self._stack) == 1
        reaches_menu = at_base or screen.name in ("error", "refused", "opening", "scoreboard")
        menu = Key(self._open_menu if reaches_menu else self._close_all, "menu" * reaches_menu)
        if at_base and scene.match and may_hold_more(scene.state) is not None:
            menu = menu._replace(label="not out?")
        undo = Key(lambda: Enter(Step(-1)), "undo", lambda: Enter(Step(1)))
        back = (undo if scene.match else Key(lambda: None)) if at_base else Key(Back, "back")
        # The legend keeps what fits, so the order is that of importance.
        first = {name: own[name] for name in ("centre",) if name in own}
        usual = {"a": own.get("a", menu), "b": own.get("b", back)}
        if isinstance(screen, Page):
            first |= {name: key for name, key in own.items() if key.label}
        keys = first | usual | own
        on_a_pad = {"enter": keys.get("centre"), "menu": menu if scene.has_joystick else keys["a"]}
        return keys | {name: key._replace(label="") for name, key in on_a_pad.items() if key}

    def _open_menu(self) -> Effect:
        return Open(main_menu(self.scene))

    def _close_all(self) -> Effect:
        return Back(len(self._stack))

    def _carry_out(self, effect: Effect) -> None:
        match effect:
            case Open(screen):
                self._open(screen)
            case Back(screens):
                del self._stack[max(len(self._stack) - screens, 1) :]
            case Enter(command):
                self._enter(command)
            case Do(work):
                work(self._table)
                self._version = _UNREAD
                self.sync()
            case Prefer(key, value):
                changed = self.scene.preferences._replace(**{key: value})  # type: ignore[arg-type]
                self.scene = replace(self.scene, preferences=changed)
                save_preference(self._table.home, key, value)
            case PowerOff():
                power.power_off()
                self._open(
                    Page(
                        "goodbye",
                        "Powering off",
                        ["Unplug it when the Pi's green light stays dark."],
                    )
                )

    def _open(self, screen: Screen) -> None:
        # A refusal has been dealt with once the table has moved on from it.
        if len(self._stack) > 1 and self.screen.name in ("refused", "error"):
            self._stack.pop()
        self._stack.append(screen)

    def _enter(self, command: Command) -> None:
        # The key was pressed for what the screen showed, so an entry from elsewhere voids it.
        if self.sync():
            self._show(self.scene.match, "Changed: key it again")
            return
        try:
            change = self._table.apply(command)
        except Refusal as refusal:
            self._refuse(refusal, command)
            return
        self._version, flash = change.version, ""
        if isinstance(command, Step) and change.before:
            undone = command.entries < 0
            word, stepped = ("Undid", change.before) if undone else ("Redid", change.state)
            flash = f"{word}: {brief_echo(stepped)}"
        self._show(change.state, flash)

    def _refuse(self, refusal: Refusal, command: Command) -> None:
        screen = self.screen
        if isinstance(screen, TableScreen) and refusal.code in (*_SLIPS, *_NOTHING_TO_STEP_TO):
            screen.complaint = refusal.reason.partition(":")[0].partition(", which")[0]
            overrulable = refusal.code in _OVERRULABLE_SLIPS
            screen.refused = command if isinstance(command, Play) and overrulable else None
            self._say(refusal.reason)
        else:
            self._open(refusal_screen(self.scene, refusal, command))

    def _show(self, state: State | None, flash: str = "") -> None:
        self.scene = replace(self.scene, match=state, flash=flash)
        self._stack = [base_screen(self.scene)]
        if state is None:
            self._say(self._spoken())
        elif self.scene.preferences.voice:
            hint = short_hint(state) if self.scene.preferences.learner else ""
            self._say(f"{f'{flash}. {prompt_line(state)}' if flash else say(state)} {hint}")

    def _spoken(self) -> str:
        return self.screen.spoken(self.scene) if self.scene.preferences.voice else ""

    def _say(self, text: str) -> None:
        if self.scene.preferences.voice:
            self._speak(text.strip())

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """Whatever goes wrong becomes a screen, and the keys go on working."""
        try:
            yield
        except Refusal as refusal:
            self.warn(refusal)
        except Exception as error:
            _log.exception("A screen failed.")
            self._open(error_screen(error))
