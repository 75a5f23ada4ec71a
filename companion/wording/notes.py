"""Warnings and reminders in words."""

from collections.abc import Callable, Sequence
from types import SimpleNamespace

from companion.errors import Fact
from companion.language import all_of, tr, trn
from companion.wording.terms import any_suit, bonus_title, suit


def ran_out_line(numbers: Sequence[int]) -> str:
    return tr("The {suits} ran out.", suits=all_of(map(suit, numbers)))


def _overruled(v: SimpleNamespace) -> str:
    # Most entries are refused nothing, and need not load those words.
    from companion.wording.refusals import fact_words

    return tr("Overruled: {reason}", reason=fact_words(v.objection).reason)


def _could_have_played(v: SimpleNamespace) -> str:
    said = {"name": v.name, "suits": any_suit(v.numbers)}
    if v.draws:
        return tr(
            "{name} seemed to hold no {suits}: "
            "either they passed or drew while able to play, or a key was missed.",
            **said,
        )
    return tr(
        "{name} seemed to hold no {suits}: "
        "either they passed while able to play, or a key was missed.",
        **said,
    )


NOTES: dict[str, Callable[[SimpleNamespace], str]] = {
    "overruled": _overruled,
    "could-have-played": _could_have_played,
    "closed": lambda v: tr(
        "The chain is closed: the {suits} ran out.", suits=all_of(map(suit, v.numbers))
    ),
    "round-missed": lambda v: tr("A full round was missed. If no tile held fits, it is blocked."),
    "block-likely": lambda v: tr("A block is likely. If no tile held fits, it is blocked."),
    "glimpsed": lambda v: (
        tr("{name} must turn {tile} glimpsed earlier.", name=v.name, tile=v.tile)
        if v.tile
        else tr("{name} must turn the tile glimpsed earlier.", name=v.name)
    ),
    "pick-up": lambda v: trn(
        "{name} picks up {n} discard.",
        "{name} picks up {n} discards, and shuffles.",
        v.tiles,
        name=v.name,
    ),
    "took-boneyard": lambda v: trn(
        "{name} takes the {n} tile left in the boneyard.",
        "{name} takes the {n} tiles left in the boneyard.",
        v.tiles,
        name=v.name,
    ),
    "bonus-gone": lambda v: tr(
        "The {points} for {bonus} is dropped, since the winner has changed.",
        points=v.points,
        bonus=bonus_title(v.bonus),
    ),
    "reopened": lambda v: tr("The hand is open again."),
    "opener-unknown": lambda v: tr("A tie goes to the opener, who has not been named."),
    "reached-earlier": lambda v: tr(
        "The target is now reached in hand {hand}. The hands after it still count.", hand=v.hand
    ),
}


def note_line(note: Fact) -> str:
    return NOTES[note.kind](SimpleNamespace(**note.values))


def note_lines(notes: Sequence[Fact]) -> list[str]:
    """For people. One round of misses is so seldom a block that only scripts hear of it."""
    return [note_line(note) for note in notes if note.code != "round-missed"]
