"""The keys of a board that has none."""

from collections.abc import Callable

from hardware.ports import KeyEvent


class NoKeys:
    def start(self, emit: Callable[[KeyEvent | None], None]) -> None:
        """Input never ends: the display goes on following entries made elsewhere."""

    def close(self) -> None:
        """Nothing is held."""
