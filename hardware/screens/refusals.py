"""What a refusal looks like, with its ways on a single press away."""

from functools import partial

from companion.core.model.chain import DIRECTIONS
from companion.core.model.entries import Blocked, Command, Count, Miss, Out, Pass, Play
from companion.errors import Refusal
from hardware.screens.asking import ask_player
from hardware.screens.counting import recount
from hardware.ui.canvas import ROW, Canvas
from hardware.ui.fonts import SMALL
from hardware.ui.lists import Menu, Page, Row
from hardware.ui.screen import Back, Effect, Enter, Key, Keys, Scene, Screen

_TITLES = {
    "count-mismatch": "The counts don't add up",
    "impossible-count": "That count can't be",
    "false-block": "Somebody can play",
    "not-saved": "Not saved",
    "busy": "Not saved",
}
_CAN_BE_OVERRULED = (
    "count-mismatch",
    "impossible-count",
    "already-played",
    "false-block",
    "chain-closed",
)
# These are about the device itself, so their way on needs no keyboard to make sense.
_WITH_WAY_ON = ("not-saved", "busy", "damaged-database", "newer-database", "bad-name")


def refusal_screen(scene: Scene, refusal: Refusal, command: Command | None = None) -> Screen:
    if refusal.code == "which-end" and isinstance(command, Play):
        return WhichEnd(scene, refusal, command)
    if refusal.code == "who-blocked" and isinstance(command, Blocked):
        asked = ask_player(
            scene, "who-laid", refusal.reason, lambda s: Enter(command._replace(by=s))
        )
        return asked.screen
    keys: Keys = {"centre": Key(Back, "ok")}
    if refusal.code in _CAN_BE_OVERRULED and isinstance(
        command, Count | Pass | Miss | Blocked | Out
    ):
        if isinstance(command, Count):
            keys["centre"] = Key(partial(_count_again, scene, refusal, command), "recount")
        # A pad's `a` is its menu key, which a table may well press here.
        overrule = "right" if not scene.has_joystick and "right" in scene.labels else "a"
        keys[overrule] = Key(partial(Enter, command._replace(force=True)), "overrule")
    text = refusal.message if refusal.code in _WITH_WAY_ON else refusal.reason
    return Page("refused", _TITLES.get(refusal.code, "Not done"), [text.replace("`", "")], keys)


def _count_again(scene: Scene, refusal: Refusal, command: Count) -> Effect:
    """A wrong sum may be anybody's slip, so every count is asked for again."""
    if command.seat is None and command.pips:
        return Back(len(command.pips))
    if refusal.code != "count-mismatch" or command.total is not None:
        return Back()
    return recount(scene.state, command)


class WhichEnd(Menu):
    """A digit answers with the number that the tile goes on."""

    def __init__(self, scene: Scene, refusal: Refusal, play: Play) -> None:
        ends = scene.state.ends
        directions = [
            DIRECTIONS.index(choice)
            if choice in DIRECTIONS
            else ends.index(int(choice.removeprefix("on ")))
            for choice in refusal.choices
        ]
        self._numbers = [ends[direction] for direction in directions]
        self._advice = refusal.reason.partition("Advice: ")[2]
        rows = [
            Row(
                f"On the {ends[direction]}",
                partial(Enter, play._replace(direction=direction)),
                DIRECTIONS[direction],
            )
            for direction in directions
        ]
        super().__init__("which-end", f"{play.tile} on which end?", rows, verb="lay", dense=True)

    def keys(self, scene: Scene) -> Keys:
        keys = super().keys(scene)
        for number, row in zip(self._numbers, self.rows(scene), strict=True):
            if self._numbers.count(number) == 1:
                keys[str(number)] = Key(row.act)
        return keys

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        if canvas.short and self._advice:
            self.title = f"Advice: {self._advice.partition(',')[0]}"
        super().draw(canvas, scene)
        first = len(self._numbers) + 2
        if self._advice and not canvas.short:
            advice = canvas.wrap(f"Advice: {self._advice}", canvas.width // SMALL.width)
            for row, line in enumerate(advice[: 7 - first], first):
                canvas.text(0, row * ROW, line)

    def spoken(self, scene: Scene) -> str:
        return f"{self.title} {super().spoken(scene)}. {self._advice}"


def error_screen(error: Exception) -> Page:
    lines = ["Every entry that was shown is saved.", f"{type(error).__name__}: {error}"[:200]]
    return Page("error", "Something went wrong", lines)
