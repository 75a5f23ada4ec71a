"""Asking at a terminal which of a line's readings was meant."""

from collections.abc import Callable, Sequence

from companion.keeper.readings import Option, Readings
from companion.language import any_of, tr
from companion.notation.vocabulary import folded
from companion.views.layout import wrapped


def choose(readings: Readings, ask: Callable[[str, Sequence[str]], str]) -> Option:
    """By its word, the start of it, or its number. A wrong answer is asked for again."""
    options = readings.options
    words = [option.word for option in options]
    print("\n".join(wrapped([readings.refusal.reason])))
    for number, option in enumerate(options, 1):
        print(f"  {number}. {option.label}")
    while True:
        typed = ask(tr("Which, {choices}? ", choices=any_of(words)), words)
        numbered = list(enumerate(options, 1))
        fitting = [o for n, o in numbered if typed.lower() in (str(n), o.word.lower())] or [
            o for o in options if typed and folded(o.word).startswith(folded(typed))
        ]
        if len(fitting) == 1:
            return fitting[0]
