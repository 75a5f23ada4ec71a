"""A hand's single marks, scores and claims, which `adjust` changes or removes by number."""

from typing import NamedTuple

from companion.core.model.entries import Adjust, Claim, MarkUp, Score
from companion.core.model.hand import Hand
from companion.core.model.marks import MarkKind
from companion.core.model.script import Line, Script
from companion.core.model.trail import Trail
from companion.core.play import pad
from companion.core.rules import Setup
from companion.core.scoring import bonuses
from companion.errors import Refusal


class Item(NamedTuple):
    """`label` is a bonus's name, or the table's own reason for a score."""

    number: int
    kind: MarkKind
    seat: int
    points: int
    label: str


def items(setup: Setup, hand: Hand) -> list[Item]:
    """Those that somebody keyed. What keyed tiles earned is put right by mending the tiles."""
    found = [(mark.kind, mark.seat, mark.points, mark.label) for mark in hand.marks if mark.keyed]
    if hand.ending and hand.ending.seat is not None:
        claimed = (each for each in bonuses.for_going_out(setup, hand) if each[0] in hand.claims)
        found += [(MarkKind.BONUS, hand.ending.seat, points, name) for name, points in claimed]
    return [Item(number, *each) for number, each in enumerate(found, 1)]


def adjusted(setup: Setup, hand: Hand, entry: Adjust) -> Hand:
    item, hand = _named(setup, hand, entry), hand._replace(notes=())
    if entry.points == item.points:
        return hand
    if entry.points is not None and item.kind == MarkKind.BONUS:
        raise Refusal.of("bad-item.bonus", hand=entry.hand, item=item)
    if entry.points is not None and item.kind == MarkKind.ENDS and entry.points < 1:
        raise Refusal.of("bad-item.mark", hand=entry.hand, item=item)
    if item.number > _keyed_marks(hand):
        return hand._replace(claims=hand.claims - {item.label})
    return pad.held_open(setup, _with_mark(hand, item.number, entry.points))


def adjusted_script(setup: Setup, hand: Hand, script: Script, entry: Adjust) -> Script:
    """As if it had been keyed so, since a mend plays the script again. `hand` is as it was."""
    item, lines = _named(setup, hand, entry), list(script.lines)
    if entry.points == item.points or not setup.rules.chain:
        return script
    if item.number > _keyed_marks(hand):
        lines = [line for line in lines if getattr(line.entry, "bonus", None) != item.label]
        first = script.first._replace(claims=script.first.claims - {item.label})
        return script._replace(first=first, lines=Trail.of(lines))
    if item.number <= (earlier := _keyed_marks(script.first)):
        return script._replace(first=_with_mark(script.first, item.number, entry.points))
    at = [at for at, line in enumerate(lines) if _makes_a_mark(line)][item.number - earlier - 1]
    keyed = lines[at].entry
    if entry.points is not None and isinstance(keyed, Score | MarkUp):
        lines[at] = lines[at]._replace(entry=keyed._replace(points=entry.points))
    else:
        del lines[at]
    return script._replace(lines=Trail.of(lines))


def _named(setup: Setup, hand: Hand, entry: Adjust) -> Item:
    found = items(setup, hand)
    if not 1 <= entry.item <= len(found):
        raise Refusal.of("bad-item", hand=entry.hand, items=found, setup=setup)
    return found[entry.item - 1]


def _keyed_marks(hand: Hand) -> int:
    return sum(mark.keyed for mark in hand.marks)


def _makes_a_mark(line: Line) -> bool:
    entry = line.entry
    return isinstance(entry, Score | MarkUp) or (
        isinstance(entry, Claim) and bonuses.is_earned_in_play(entry.bonus)
    )


def _with_mark(hand: Hand, number: int, points: int | None) -> Hand:
    marks = list(hand.marks)
    at = [at for at, mark in enumerate(marks) if mark.keyed][number - 1]
    if points is not None:
        marks[at] = marks[at]._replace(points=points)
        return hand.with_marks(marks)
    if marks.pop(at).kind != MarkKind.SCORE:
        # It may have been all that showed the hand to be under way.
        in_play = bool(hand.row) or any(mark.kind != MarkKind.SCORE for mark in marks)
        hand = hand._replace(opened=hand.opened and in_play)
    targets = tuple(
        old._replace(marks=old.marks - (at < old.marks)) for old in hand.changes.targets
    )
    return hand.with_marks(marks).changing(targets=targets)
