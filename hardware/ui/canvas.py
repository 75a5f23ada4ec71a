"""Drawing words and shapes on one frame, and keeping a note of the words."""

import textwrap
from collections.abc import Iterable, Sequence

from PIL import Image, ImageDraw

from companion.core.rules.players import numbered_names
from hardware.ports import Frame
from hardware.ui import fonts
from hardware.ui.fonts import LARGE, SMALL, Font

ROW = SMALL.height
# The letters in a row of the small font.
COLUMNS = 128 // SMALL.width
LONGEST_NAME = 10
Box = tuple[int, int, int, int]
# How the symbols read where a frame's words are shown without its picture.
_SPELT = str.maketrans({"●": "OK ", "◀": "<", "▶": ">", "▲": "^", "▼": "v", "↕": "^v ", "…": "~"})


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: max(most - 1, 0)] + "…"


def as_many_as_fit(phrases: Iterable[str], room: int) -> str:
    """One row of `room` pixels, in order, leaving out each phrase that would not fit."""
    row = ""
    for phrase in phrases:
        longer = f"{row} {phrase}".strip()
        row = longer if len(longer) <= room // SMALL.width else row
    return row


def short_name(name: str, most: int = LONGEST_NAME) -> str:
    """The last letter is kept, as it is often all that tells two names apart."""
    return name if len(name) <= most else f"{name[: most - 2]}…{name[-1]}"


class Canvas:
    """Players' names are shortened wherever they appear; one that no font has becomes P1, P2..."""

    def __init__(self, size: tuple[int, int], names: Sequence[str] = ()) -> None:
        self.width, self.height = size
        self.image = Image.new("1", size)
        self.words: list[str] = []
        self.boxes: list[Box] = []
        self._draw = ImageDraw.Draw(self.image)
        aliases = (
            (name, short_name(name) if fonts.can_draw(name) else numbered)
            for name, numbered in zip(names, numbered_names(len(names)), strict=True)
        )
        self._aliases = sorted((p for p in aliases if p[0] != p[1]), key=lambda p: -len(p[0]))

    @property
    def short(self) -> bool:
        return self.height < 64

    @property
    def frame(self) -> Frame:
        return Frame(self.image, tuple(self.words))

    def shown(self, text: str) -> str:
        for name, alias in self._aliases:
            text = text.replace(name, alias)
        return text

    def wrap(self, text: str, columns: int) -> list[str]:
        return textwrap.wrap(self.shown(text), columns, break_on_hyphens=False)

    def text(
        self,
        left: int,
        top: int,
        text: str,
        font: Font = SMALL,
        *,
        room: int | None = None,
        align: float = 0,
        ink: int = 1,
    ) -> None:
        """Cut to fit `room` pixels. `align` runs from 0, the left, to 1, the right."""
        room = self.width - left if room is None else room
        text = cut(self.shown(text), room // font.width)
        if not text:
            return
        left += int((room - len(text) * font.width) * align)
        for place, character in enumerate(text):
            self._draw.bitmap((left + place * font.width, top), fonts.glyph(character, font), ink)
        self.boxes.append((left, top, left + len(text) * font.width, top + font.height))
        self.words.append(text.translate(_SPELT))

    def digits(self, centre: int, top: int, text: str, inverted: bool = False) -> None:
        """Large digits in two rows' height, which the blank margins of the font allow."""
        left = centre - len(text) * LARGE.width // 2
        right, bottom = left + len(text) * LARGE.width, top + 2 * ROW
        if inverted:
            self.fill((left - 2, top, right + 2, bottom))
        self.text(left, top - 2, text, LARGE, ink=int(not inverted))
        self.boxes[-1] = (left, top, right, bottom)

    def pair(
        self,
        top: int,
        label: str,
        value: str,
        font: Font = SMALL,
        *,
        left: int = 0,
        room: int | None = None,
        ink: int = 1,
    ) -> None:
        """A label on the left and a value on the right, as one line. The longer gives way."""
        columns = (self.width - left if room is None else room) // font.width
        label, value = self.shown(label), self.shown(value)
        if value:
            value = cut(value, max(columns - len(label) - 1, columns * 2 // 3))
            label = cut(label, columns - len(value) - 1).ljust(columns - len(value))
        self.text(left, top, label + value, font, room=room, ink=ink)
        if label + value:
            self.words[-1] = " ".join(self.words[-1].split())

    def title(self, text: str, value: str = "") -> None:
        self.fill((0, 0, self.width, ROW))
        self.pair(0, text, value, left=2, ink=0)

    def legend(self, text: str) -> None:
        self.text(0, self.height - ROW, text)

    def fill(self, box: Box) -> None:
        left, top, right, bottom = box
        self._draw.rectangle((left, top, right - 1, bottom - 1), fill=1)

    def face(self, left: int, top: int, number: int, numerals: bool) -> None:
        self.image.paste(fonts.face(number, numerals), (left, top))
        self.boxes.append((left, top, left + fonts.FACE_WIDTH, top + fonts.FACE_HEIGHT))
        self.words.append(str(number))

    def scroll_bar(self, first: int, visible: int, total: int) -> None:
        if total <= visible:
            return
        track = self.height - 2 * ROW - 2
        length = max(track * visible // total, 3)
        top = ROW + 1 + (track - length) * first // (total - visible)
        self.fill((self.width - 2, top, self.width, top + length))
