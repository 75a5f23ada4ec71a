"""From keys going down and up to taps, holds and repeats."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hardware.ports import KeyEvent
from hardware.ui.screen import Key, Screen

HOLD_SECONDS = 1.0
# A hold shows that it is coming in these steps, once it is longer than any tap.
HOLD_STEPS = (0.35, 0.55, 0.7, 0.85, HOLD_SECONDS)
REPEAT_AFTER_SECONDS = 0.45
REPEAT_EVERY_SECONDS = 0.15
_STICK = {"up", "down", "left", "right", "centre"}


class Press(NamedTuple):
    key: str
    held: bool
    # A press belongs to the screen on which it began, and is dropped if that has gone.
    screen: Screen


@dataclass
class _Down:
    press: Press
    due: float
    repeats: bool
    began: float = 0
    # How far a hold has got, from 0 to 1.
    share: float = 0


class Presses:
    def __init__(self) -> None:
        self._down: _Down | None = None

    @property
    def due(self) -> float | None:
        """When a key that is still down next does something."""
        return self._down.due if self._down else None

    @property
    def hold(self) -> tuple[Press, float] | None:
        """A hold that is on its way, and how far it has got."""
        down = self._down
        return (down.press, down.share) if down and down.share else None

    def edge(self, event: KeyEvent, key: Key | None, screen: Screen, now: float) -> Iterator[Press]:
        """`key` is what the event's key means on the screen."""
        down = self._down
        if (
            down
            and not down.repeats
            and down.press.key != event.key
            and {down.press.key, event.key} <= _STICK
        ):
            # The stick has wobbled while it is being held.
            return
        if down and (event.down or event.key == down.press.key):
            self._down = None
            if not down.repeats:
                yield down.press
        if not event.down:
            return
        press = Press(event.key, event.held, screen)
        if key and key.held and not event.held:
            self._down = _Down(press, now + HOLD_STEPS[0], repeats=False, began=now)
            return
        if key and key.tapped.repeats:
            self._down = _Down(press, now + REPEAT_AFTER_SECONDS, repeats=True)
        yield press

    def tick(self, now: float) -> Iterator[Press]:
        down = self._down
        if down is None or now < down.due:
            return
        if down.repeats:
            down.due = now + REPEAT_EVERY_SECONDS
            yield down.press
        elif steps := [step for step in HOLD_STEPS if down.began + step > now]:
            down.due, down.share = down.began + steps[0], (now - down.began) / HOLD_SECONDS
        else:
            self._down = None
            yield down.press._replace(held=True)
