"""The screens joined up: one stack of them, with their effects handed to the keeper."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from companion.core.model.entries import Step
from companion.errors import Refusal
from companion.files.preferences import Preferences, save_preference
from companion.keeper import offers
from companion.keeper.keeper import Keeper, Outcome, Refused, Sight
from companion.keeper.questions import Question
from companion.keeper.table import Change, Table
from companion.language import sentences, tr, trc
from companion.wording.echo import headline
from companion.wording.hint import short_hint
from companion.wording.speech import announcement, prompt_line
from hardware import power
from hardware.boards.wiring import Board
from hardware.ports import Frame
from hardware.screens.base import base_screen, goodbye_page, title_page
from hardware.screens.menu import main_menu
from hardware.screens.questions import question_screen
from hardware.screens.refusals import error_screen, refusal_screen
from hardware.ui.actions import Act
from hardware.ui.canvas import Canvas
from hardware.ui.layouts import LAYOUTS
from hardware.ui.screen import (
    Back,
    Binding,
    Bindings,
    CloseAll,
    Effect,
    Enter,
    Key,
    Open,
    PowerOff,
    Prefer,
    Resume,
    Scene,
    Screen,
    Start,
)

_log = logging.getLogger(__name__)


class App:
    def __init__(
        self,
        table: Table,
        board: Board,
        preferences: Preferences,
        speak: Callable[[str], None] = lambda text: None,
    ) -> None:
        self.scene = Scene(
            table, None, preferences, LAYOUTS[board.layout](board.labels), board.size
        )
        self._keeper, self._speak = Keeper(table), speak
        self._seen = Sight()
        self._stack: list[Screen] = [title_page()]
        with self._surviving():
            self._show(self._keeper.look())

    @property
    def screen(self) -> Screen:
        return self._stack[-1]

    def sync(self) -> bool:
        """Follow what other processes have entered. True if the screen has changed."""
        if not self._keeper.has_changed(self._seen):
            return False
        with self._surviving():
            self._show(self._keeper.look())
        return True

    def warn(self, refusal: Refusal) -> None:
        self._open(refusal_screen(self.scene, Refused(refusal)))

    def key(self, name: str) -> Key | None:
        """What a key means now."""
        with self._surviving():
            keymap, bindings = self.screen.keymap(self.scene), self._bindings()
            if tapped := keymap.tapped(name, bindings):
                held = keymap.held(tapped, bindings)
                return Key(bindings[tapped], bindings[held] if held else None)
        return None

    def press(self, name: str, held: bool = False) -> None:
        with self._surviving():
            heard, scene = self._spoken(), self.scene
            if key := self.key(name):
                self._carry_out((key.held if held and key.held else key.tapped).act())
            if self.scene.match is scene.match and self._spoken() not in ("", heard):
                self._say(self._spoken())

    def frame(self) -> Frame:
        with self._surviving():
            return self.canvas().frame
        return self.canvas().frame

    def canvas(self) -> Canvas:
        scene, screen = self.scene, self.screen
        canvas = scene.canvas()
        screen.draw(canvas, scene)
        screen.draw_legend(canvas, screen.meanings(scene, self._bindings()))
        return canvas

    def _bindings(self) -> Bindings:
        scene, at_base = self.scene, len(self._stack) == 1
        usual: Bindings = {Act.MENU: Binding(CloseAll)}
        if at_base or self.screen.reaches_menu:
            usual[Act.MENU] = Binding(
                lambda: Open(main_menu(scene)), trc("a key's meaning", "menu")
            )
        if not at_base:
            usual[Act.BACK] = Binding(Back, trc("a key's meaning", "back"))
        elif scene.match:
            usual[Act.UNDO] = Binding(lambda: Enter(Step(-1)), trc("a key's meaning", "undo"))
            usual[Act.REDO] = Binding(lambda: Enter(Step(1)))
            if offers.Action.NOT_OUT in offers.available(scene.state):
                usual[Act.MENU] = usual[Act.MENU]._replace(label=trc("a key's meaning", "not out?"))
        return usual | self.screen.bindings(scene)

    def _carry_out(self, effect: Effect) -> None:
        match effect:
            case Open(screen):
                self._open(screen)
            case Back(screens):
                del self._stack[max(len(self._stack) - screens, 1) :]
            case CloseAll():
                del self._stack[1:]
            case Enter(command):
                self._present(self._keeper.key(command, self._seen))
            case Start(setup):
                self._present(self._keeper.start(setup))
            case Resume(match_id):
                self.scene.table.resume(match_id)
                self._show(self._keeper.look())
            case Prefer(key, value):
                changed = self.scene.preferences._replace(**{key: value})  # type: ignore[arg-type]
                self.scene = replace(self.scene, preferences=changed)
                save_preference(self.scene.table.home, key, value)
            case PowerOff():
                power.power_off()
                self._open(goodbye_page())

    def _open(self, screen: Screen) -> None:
        if self.screen.fleeting:
            self._stack.pop()
        self._stack.append(screen)

    def _present(self, outcome: Outcome) -> None:
        match outcome:
            case Change(command=Step(entries)):
                word = trc("very short", "undid") if entries < 0 else trc("very short", "redid")
                self._show(
                    Sight(outcome.state, outcome.version), headline(outcome, brief=True), word
                )
            case Change():
                self._show(Sight(outcome.state, outcome.version))
            case Question():
                self._open(question_screen(outcome))
            case Refused() if outcome.is_outdated:
                self._show(
                    self._keeper.look(), tr("Changed: key it again"), trc("very short", "changed")
                )
            case Refused() if self.screen.shows(outcome):
                self._say(outcome.refusal.reason)
            case Refused():
                self._open(refusal_screen(self.scene, outcome))

    def _show(self, sight: Sight, flash: str = "", brief_flash: str = "") -> None:
        self._seen, state = sight, sight.state
        self.scene = replace(self.scene, match=state, flash=flash, brief_flash=brief_flash)
        # Until another is ready, so that no screen outlives the match that it was made for.
        self._stack = [title_page()]
        if sight.trouble:
            self.warn(sight.trouble)
        else:
            self._stack = [base_screen(self.scene)]
        if state is None:
            self._say(self._spoken())
        elif self.scene.preferences.voice:
            hint = short_hint(state) if self.scene.preferences.learner else ""
            news = (
                sentences(tr("{news}.", news=flash), prompt_line(state))
                if flash
                else announcement(state)
            )
            self._say(sentences(news, hint))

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
        except Exception:
            _log.exception("A screen failed.")
            self._open(error_screen())
