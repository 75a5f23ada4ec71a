"""Labels for the one-press panel, as an SVG page that prints at its true size."""

from html import escape
from textwrap import wrap

from companion.errors import Refusal
from companion.language import tr, trc, trc_later
from hardware.boards.wiring import Board
from hardware.panel_keys import MATRIX_KEYS, PANEL_KEYS

# In millimetres. The page fits inside the margins of both A4 and Letter.
PAGE = (180, 130)
USUAL_PITCH = 16.0
_TOP = 24
_MARGIN = 5
# A label is drawn on a square of this side, then scaled to the keys.
_CELL = 16
_SIDE = 4

_NOTE_CHARACTERS = 30
_SECOND_MEANINGS = {
    "right": trc_later("a label, in 7 letters", "next"),
    "b": trc_later("a label, in 7 letters", "back"),
    "enter": trc_later("a label, in 7 letters", "OK"),
    "up": trc_later("a label, in 7 letters", "up"),
    "down": trc_later("a label, in 7 letters", "down"),
    "left": trc_later("a label, in 7 letters", "left"),
    "centre": trc_later("a label, in 7 letters", "centre"),
    "menu": trc_later("a label, in 7 letters", "menu"),
}


def label_sheet(board: Board, pitch: float = USUAL_PITCH) -> str:
    """`pitch` is the distance between the middles of neighbouring keys, in millimetres."""
    if board.layout != "panel":
        raise Refusal(
            "no-labels",
            tr("The board {board} keeps the legends that its keys came with.", board=board.name),
            tr("The label sheet is for the one-press panel: `domino boards panel --labels`."),
        )
    width, height = PAGE
    notes_left = _MARGIN + _SIDE * pitch + 8
    ruler = height - 12
    title = tr("Domino Companion panel labels")
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
            f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">',
            f"<title>{_safe(title)}</title>",
            f'<rect width="{width}" height="{height}" fill="white"/>',
            _text(_MARGIN, 10, 5, tr("Domino Companion: the one-press panel"), bold=True),
            _text(_MARGIN, 17, 3.5, tr("Cut round the block and tape it over the keypad.")),
            f'<g transform="translate({_MARGIN} {_TOP}) scale({pitch / _CELL:g})">',
            *(_label(board, place, key) for place, key in enumerate(MATRIX_KEYS)),
            "</g>",
            *(_text(notes_left, _TOP + 4 + 5.5 * n, 3.5, x) for n, x in enumerate(_notes()) if x),
            f'<path d="M{_MARGIN} {ruler - 2}v2h50v-2" fill="none" stroke="black" '
            'stroke-width="0.25"/>',
            _text(_MARGIN, ruler + 5, 3.5, tr("Print at 100%: this line is 50 mm long.")),
            _text(
                _MARGIN + 80,
                ruler + 5,
                3.5,
                tr("For keys {pitch} mm apart (--pitch).", pitch=f"{pitch:g}"),
            ),
            "</svg>",
        ]
    )


def _notes() -> list[str]:
    paragraphs = (
        tr("Large: on the table screen."),
        tr("The end that the arrow points to becomes that number."),
        tr("Hold UNDO for the menu."),
        "",
        tr("Small: on every other screen, and in games with numbers over 6 or more than two ends."),
    )
    return [line for each in paragraphs for line in wrap(each, _NOTE_CHARACTERS) or [""]]


def _label(board: Board, place: int, key: str) -> str:
    row, column = divmod(place, _SIDE)
    action, number = PANEL_KEYS[key]
    middle = _CELL / 2
    if action == "undo":
        face = _text(middle, 6.2, 3.6, tr("UNDO"), "middle", bold=True)
        held = tr("hold: menu")
        face += _text(middle, 9.6, min(2.4, round(25 / len(held), 1)), held, "middle")
    elif action == "no-match":
        upper, _, lower = tr("NO MATCH").partition(" ")
        face = _text(middle, 5.6, 3.4, upper, "middle", bold=True)
        face += _text(middle, 9.4, 3.4, lower, "middle", bold=True)
    else:
        arrow = "M2 6.2l3.4-2.4v4.8z" if action == "left" else "M14 6.2l-3.4-2.4v4.8z"
        face = f'<path d="{arrow}"/>'
        face += _text(10 if action == "left" else 6, 9.4, 9, str(number), "middle", bold=True)
    legend = board.labels[key]
    meaning = trc(*_SECOND_MEANINGS[key]) if key in _SECOND_MEANINGS else key
    second = legend if legend == key else f"{legend} {meaning}"
    return (
        f'<g class="key" transform="translate({column * _CELL} {row * _CELL})">'
        f'<rect x="0.4" y="0.4" width="15.2" height="15.2" rx="1.5" stroke="black" '
        f'stroke-width="0.25" fill="{"#d4d4d4" if action == "right" else "white"}"/>'
        f'{face}<path d="M2 11h12" stroke="black" stroke-width="0.12"/>'
        f"{_text(middle, 14.3, 3, second, 'middle')}</g>"
    )


def _text(
    x: float, y: float, size: float, words: str, anchor: str = "start", bold: bool = False
) -> str:
    weight = ' font-weight="bold"' if bold else ""
    place = f'x="{x:g}" y="{y:g}" font-size="{size:g}" text-anchor="{anchor}"'
    return f"<text {place}{weight}>{_safe(words)}</text>"


def _safe(words: str) -> str:
    return escape(words).encode("ascii", "xmlcharrefreplace").decode()
