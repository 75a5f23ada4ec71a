"""Limits on a match's list of entries, and moving along it."""

from collections.abc import Callable

from companion.core.model.entries import Step
from companion.errors import Refusal
from companion.phrases import counted

MOST_ENTRIES = 100_000
# Told how much of a long job is done, and out of how much.
Progress = Callable[[int, int], None]


def stepped(position: int, length: int, step: Step) -> int:
    """How many of `length` entries are in force after an undo or a redo."""
    word, available = ("undo", position) if step.entries < 0 else ("redo", length - position)
    if abs(step.entries) <= available:
        return position + step.entries
    if available:
        reason = f"Only {counted(available, 'entry', 'entries')} can be {word}ne."
        raise Refusal(f"nothing-to-{word}", reason, f"`{word} {available}` goes all the way.")
    why = "This is the start of the match." if word == "undo" else "It follows an `undo`."
    raise Refusal(f"nothing-to-{word}", f"There is nothing to {word}.", why)


def check_room(position: int) -> None:
    if position >= MOST_ENTRIES:
        reason = f"This match has reached the limit of {MOST_ENTRIES:,} entries."
        raise Refusal("too-large", reason, "Start another, and carry the scores over with `score`.")
