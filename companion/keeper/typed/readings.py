"""A line that could mean several things, as a question."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.core.model.entries import (
    Command,
    Count,
    Fill,
    MarkUp,
    Miss,
    New,
    Play,
    Score,
    Step,
    Won,
)
from companion.errors import Refusal
from companion.language import all_of, any_of, tr, trc
from companion.notation.format import spell
from companion.notation.localize import as_said
from companion.notation.parse import Reading, parse
from companion.notation.words import as_word, in_quotes


class Option(NamedTuple):
    """Typing `word`, or the start of it, chooses this one."""

    commands: tuple[Command, ...]
    label: str
    word: str


class Readings(NamedTuple):
    """Nothing has changed. `refusal` is the same, for a front end that cannot ask."""

    refusal: Refusal
    options: tuple[Option, ...]


def question_of(readings: Sequence[Reading], names: Sequence[str]) -> Readings:
    lines = tuple("; ".join(_line(command, names) for command in each) for each in readings)
    quoted_lines = [f"`{as_said(line, names)}`" for line in lines]
    described = [_described(each[0], names) if len(each) == 1 else None for each in readings]
    words = [each[0] for each in described if each]
    if len(set(words)) < len(readings):
        words = [str(number) for number, _ in enumerate(readings, 1)]
    labels = [each[1] if each else line for each, line in zip(described, quoted_lines, strict=True)]
    reason = tr("That could mean {entries}.", entries=any_of(quoted_lines))
    refusal = Refusal("which-reading", reason, tr("Key the one that you mean."), lines)
    return Readings(refusal, tuple(map(Option, readings, labels, words)))


def _line(command: Command, names: Sequence[str]) -> str:
    """With quotes where it would have several readings itself."""
    assert not isinstance(command, New)
    if isinstance(command, Step):
        return f"{'undo' if command.entries < 0 else 'redo'} {abs(command.entries)}"
    with suppress(Refusal):
        if parse(line := spell(command, names, as_word), names) == command:
            return line
    return spell(command, names, in_quotes)


def _described(command: Command, names: Sequence[str]) -> tuple[str, str] | None:
    """The word and the label of the readings that are most often confused."""
    match command:
        case Play() | Miss() if command.tile:
            return trc("an answer", "tile"), tr("the tile {tile}", tile=command.tile)
        case Won(seat, int(points), None) | MarkUp(seat, points) | Fill((points,), (seat,)):
            label = tr("a score of {points} for {name}", points=points, name=names[seat])
            return trc("an answer", "points"), label
        case Score(seat, points):
            label = tr("{points} more for {name}", points=points, name=names[seat])
            return trc("an answer", "extra"), label
        case Count(int(seat), (pips,), hand=None):
            label = tr("a count of {pips} for {name}", pips=pips, name=names[seat])
            return trc("an answer", "pips"), label
        case Count(int(seat), (), tiles, hand=None) if tiles:
            label = tr("{name} holds {tiles}", name=names[seat], tiles=all_of(tiles))
            return trc("an answer", "tiles"), label
        case Count(None, pips, hand=None) if pips:
            return trc("an answer", "all"), tr("everybody's counts, {pips}", pips=all_of(pips))
    return None
