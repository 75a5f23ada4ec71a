"""Limits on a match's list of entries, and moving along it."""

from collections.abc import Callable

from companion.core.model.entries import Step
from companion.errors import Refusal

MOST_ENTRIES = 100_000
# Told how much of a long job is done, and out of how much.
Progress = Callable[[int, int], None]


def stepped(position: int, length: int, step: Step) -> int:
    """How many of `length` entries are in force after an undo or a redo."""
    kind, available = (
        ("nothing-to-undo", position)
        if step.entries < 0
        else ("nothing-to-redo", length - position)
    )
    if abs(step.entries) > available:
        raise Refusal.of(kind, available=available)
    return position + step.entries


def check_room(position: int) -> None:
    if position >= MOST_ENTRIES:
        raise Refusal.of("too-large.entries", most=MOST_ENTRIES)
