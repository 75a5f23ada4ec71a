"""The keeper's menus and forms, as screens. A form is its fields, one after another."""

from functools import partial

from companion.keeper.dialogues import model
from companion.keeper.dialogues.model import Dialogue, Offer
from companion.language import tr, trc
from hardware.screens.fields import ask_all
from hardware.ui.actions import Act, Digit
from hardware.ui.canvas import COLUMNS, ROW, Canvas
from hardware.ui.lists import Menu, Page, Row
from hardware.ui.screen import Back, Binding, Bindings, Effect, Enter, Open, Scene, Screen

_MOST_ROWS_ABOVE_LINES = 4


def shown(scene: Scene, dialogue: Dialogue) -> Effect:
    if isinstance(dialogue, model.Enter):
        return Enter(*dialogue.commands)
    return Open(screen_of(scene, dialogue))


def screen_of(scene: Scene, dialogue: model.Menu | model.Form) -> Screen:
    if isinstance(dialogue, model.Form):
        return ask_all(scene, dialogue, lambda answers: shown(scene, dialogue.answered(answers)))
    return Offers(scene, dialogue) if dialogue.offers else _nothing_on_offer(dialogue)


def take(scene: Scene, offer: Offer) -> Effect:
    return shown(scene, offer.taken())


def rows_of(scene: Scene, menu: model.Menu) -> list[Row]:
    return [Row(offer.label, partial(take, scene, offer), offer.note) for offer in menu.offers]


def _nothing_on_offer(menu: model.Menu) -> Page:
    return Page(menu.id, menu.title, menu.lines, {Act.CONFIRM: ok()})


def ok() -> Binding:
    return Binding(Back, trc("a key's meaning", "ok"))


class Offers(Menu):
    """The menu's lines show if there is room under its rows. A digit takes the offer so called."""

    def __init__(self, scene: Scene, menu: model.Menu) -> None:
        self._menu, is_short = menu, scene.canvas().short
        title = (menu.brief if is_short or not menu.lines else "") or menu.title
        likely = next((n for n, offer in enumerate(menu.offers) if offer.is_likely), 0)
        has_room = bool(menu.lines) and len(menu.offers) <= _MOST_ROWS_ABOVE_LINES
        super().__init__(menu.id, title, rows_of(scene, menu), likely, dense=has_room)

    def bindings(self, scene: Scene) -> Bindings:
        bindings = super().bindings(scene)
        for offer in self._menu.offers:
            for digit in (word for word in offer.words if len(word) == 1 and word.isdecimal()):
                bindings[Digit(int(digit))] = Binding(partial(take, scene, offer))
        return bindings

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        super().draw(canvas, scene)
        free = range(len(self._menu.offers) + 2, canvas.height // ROW - 1)
        rows: list[str] = []
        for line in self._menu.lines:
            wrapped = canvas.wrap(line, COLUMNS)
            rows += wrapped if len(rows) + len(wrapped) <= len(free) else []
        for place, row in zip(free, rows, strict=False):
            canvas.text(0, place * ROW, row)


class Notice(Page):
    reaches_menu = fleeting = True


def refusal_screen(scene: Scene, menu: model.Menu) -> Notice:
    """A way on that has a word is one press away. The others are in a list."""
    bindings: Bindings = {Act.CONFIRM: ok()}
    for offer in menu.offers:
        if offer.words:
            key = Act.CONFIRM if offer.is_likely else Act.OVERRULE
            bindings[key] = Binding(partial(take, scene, offer), offer.words[0])
    if not all(offer.words for offer in menu.offers):
        ways = Menu("slip", tr("Put it right"), rows_of(scene, menu))
        listed = Binding(partial(Open, ways), trc("a key's meaning", "put right"))
        # Where the menu's key overrules, the next along is free.
        keys = scene.layout.menus
        is_taken = keys.tapped(keys.key_for(Act.MENU), bindings) == Act.OVERRULE
        bindings[Act.NEXT if is_taken else Act.MENU] = listed
    return Notice(menu.id, menu.title, menu.lines, bindings)


def error_screen() -> Notice:
    lines = [tr("Every entry that was shown is saved."), tr("The cause is in the device's log.")]
    return Notice("error", tr("Something went wrong"), lines)
