"""A screen: a key goes in, and an effect comes out. It never waits, saves or speaks itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from companion.core.model.entries import Command
from companion.core.state import State
from companion.files.preferences import Preferences
from companion.keeper.table import Table
from hardware.ui.canvas import Canvas, as_many_as_fit


@dataclass(frozen=True)
class Scene:
    """What screens are drawn from. `flash` is news that lasts until the next entry."""

    table: Table
    match: State | None
    preferences: Preferences
    layout: str
    labels: Mapping[str, str]
    size: tuple[int, int]
    flash: str = ""

    @property
    def state(self) -> State:
        assert self.match is not None
        return self.match

    @property
    def has_joystick(self) -> bool:
        return self.layout in ("joystick", "terminal")

    @property
    def has_digits(self) -> bool:
        return self.layout in ("keypad", "panel", "terminal")

    def key_name(self, key: str) -> str:
        """What is printed on the key that does this, away from the table screen."""
        if self.has_joystick:
            symbols = {"centre": "●", "up": "↕", "down": "▼", "right": "▶", "left": "◀"}
            return symbols.get(key) or f"{self.labels.get(key, key.upper())} "
        if key == "up":
            return f"{self.labels.get('up', '')}{self.labels.get('down', '')} "
        on_a_pad = {"centre": "enter", "a": "menu"}.get(key, key)
        return f"{self.labels[on_a_pad]} " if on_a_pad in self.labels else ""


class Open(NamedTuple):
    screen: "Screen"


class Back(NamedTuple):
    screens: int = 1


class Enter(NamedTuple):
    command: Command


class Do(NamedTuple):
    """Change the table in some other way, such as starting or resuming a match."""

    work: Callable[[Table], object]


class Prefer(NamedTuple):
    key: str
    value: object


class PowerOff(NamedTuple):
    pass


Effect = Open | Back | Enter | Do | Prefer | PowerOff | None
Action = Callable[[], Effect]


class Key(NamedTuple):
    """A key with a `held` meaning acts on release. One with a `label` is in the legend."""

    act: Action
    label: str = ""
    held: Action | None = None
    repeats: bool = False


Keys = dict[str, Key]


class Screen(ABC):
    name = "screen"

    @abstractmethod
    def keys(self, scene: Scene) -> Keys:
        """Unless they are bound here, `b` is back or undo, and `a` is the menu."""

    @abstractmethod
    def draw(self, canvas: Canvas, scene: Scene) -> None: ...

    def legend(self, scene: Scene, keys: Keys) -> str:
        """As many of the keys' meanings as fit, the first bound first."""
        named = ((scene.key_name(name), key.label) for name, key in keys.items())
        return as_many_as_fit(
            (symbol + label for symbol, label in named if symbol and label), scene.size[0]
        )

    def cursor(self, scene: Scene) -> int | None:
        return None

    def spoken(self, scene: Scene) -> str:
        """What a player who cannot see the screen needs to hear of it."""
        return ""
