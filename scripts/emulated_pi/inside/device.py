"""A running `domino device`: keys go in on the makers' pins, and its reports come out."""

import json
from subprocess import Popen

from .header import Header
from .makers import Board
from .player import START_SECONDS, Failure, Lines, expect


class Device:
    def __init__(self, process: Popen[str], board: Board, header: Header) -> None:
        self._reports, self._board, self._header = Lines(process.stdout), board, header
        self.report = json.loads(self._reports.next("the first screen", START_SECONDS))
        expect("the device's error", self.report.get("error"), None)

    @property
    def screen(self) -> str:
        return str(self.report["screen"]["name"])

    @property
    def cursor(self) -> int:
        return int(self.report["screen"]["cursor"])

    def await_report(self, cause: str) -> None:
        self.report = json.loads(self._reports.next(f"the report after {cause}"))

    def press(self, key: str, **wanted: object) -> None:
        """`wanted` is what the report must then say."""
        gpio = self._board.keys[key]
        self._header.tap(gpio)
        self.await_report(cause := f"{key} on GPIO {gpio}")
        for name, value in wanted.items():
            expect(f"{name} after {cause}", self.report[name], value)

    def choose(self, number: int) -> None:
        """Move the table's cursor, a step to a press."""
        while (before := self.cursor) != number:
            key, step = ("up", 1) if number > before else ("down", -1)
            self.press(key)
            expect(f"the cursor after {key}", self.cursor, before + step)

    def visit_menu(self, key: str) -> None:
        self.press(key)
        if self.screen == "table":
            raise Failure(f"{key} did not leave the table")
        self.press("b")
        expect("the screen after going back", self.screen, "table")
