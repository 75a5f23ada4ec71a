import io
import os
import re

import pytest
from PIL import Image

from hardware.display.terminal import ASLEEP, TerminalDisplay
from hardware.display.text_art import braille, half_blocks
from hardware.keys.keyboard import KEYBOARD_HELP
from hardware.ports import Frame

FRAME = Frame(Image.new("1", (128, 64), 1), ("Zo\u00eb to play", "6 4"))


class Terminal(io.StringIO):
    room = (80, 24)

    def isatty(self):
        return True

    def fileno(self):
        return -1

    @property
    def lines(self):
        latest = self.getvalue().rpartition("\x1b[H")[2]
        return re.sub(r"\x1b\[[?0-9]*[a-zA-Z]", "", latest).splitlines()


@pytest.fixture
def terminal(monkeypatch):
    stream = Terminal()
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("locale.getencoding", lambda: "UTF-8")
    monkeypatch.setattr(os, "get_terminal_size", lambda *_: os.terminal_size(stream.room))
    return stream


def showing(stream):
    display = TerminalDisplay((128, 64), stream, KEYBOARD_HELP)
    display.show(FRAME)
    return display


def test_each_pixel_has_its_place_in_a_character():
    image = Image.new("1", (2, 4))
    for pixel in ((0, 0), (1, 1), (1, 2), (1, 3)):
        image.putpixel(pixel, 1)
    assert half_blocks(image) == ["\u2580\u2584", " \u2588"]
    assert braille(image) == ["\N{BRAILLE PATTERN DOTS-1568}"]


@pytest.mark.parametrize(
    ("room", "drawn"),
    [
        ((130, 36), "\u2588" * 128),
        ((128, 34), "\u2588" * 128),
        ((200, 24), "\u28ff" * 64),
        ((80, 24), "\u28ff" * 64),
        ((40, 10), "6 4"),
    ],
    ids=["boxed", "bare", "low", "usual", "tiny"],
)
def test_the_frame_fits_the_terminal_even_when_resized(terminal, room, drawn):
    display = showing(terminal)
    terminal.room = room
    display.poll()
    assert drawn in terminal.lines[1]
    assert terminal.lines[-2:] == [line[: room[0]] for line in KEYBOARD_HELP]
    assert max(map(len, terminal.lines)) <= room[0]
    assert len(terminal.lines) <= room[1]


def test_an_ascii_locale_gets_the_words(terminal, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "ANSI_X3.4-1968")
    showing(terminal)
    assert terminal.lines[:2] == ["Zo? to play", "6 4"]


def test_a_pipe_gets_the_words_of_each_new_frame_once(terminal):
    pipe = io.StringIO()
    display = showing(pipe)
    display.show(FRAME)
    display.close()
    assert pipe.getvalue().splitlines() == [*KEYBOARD_HELP, "", *FRAME.text]


def test_it_says_when_it_sleeps_and_gives_the_screen_back(terminal):
    display = showing(terminal)
    awake = terminal.lines
    display.sleep()
    assert terminal.lines[0] == ASLEEP
    display.restart()
    assert terminal.lines == awake
    display.close()
    assert terminal.getvalue().endswith("\x1b[?25h\x1b[?1049l")
