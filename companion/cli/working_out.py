"""Lines that stand for an entry which takes the match, or a photo, to work out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.cli.context import Context
from companion.cli.photo_commands import count_in_photo, repair_in_photo
from companion.core.model.entries import Entry, Miss, Pass
from companion.core.state import State
from companion.keeper.fixing import forgotten_pass
from companion.language import sentences
from companion.notation.words import Loosely, read_seat, take_options


class WorkedOut(NamedTuple):
    """With no `entry`, there is nothing to change. `told` and `data` go in the answer."""

    entry: Entry | None
    told: str = ""
    data: Mapping[str, object] = {}


def work_out(context: Context, state: State, words: Sequence[str]) -> WorkedOut:
    match words[0].lower():
        case "count":
            return WorkedOut(count_in_photo(context, state, words))
        case "fix":
            return _fix_in_photo(context, state, words)
    plain, options = take_options(words[2:], ("force",), ())
    name = " ".join(plain)
    seat = read_seat(name, Loosely(state.names)) if name else None
    mend = forgotten_pass(state, seat)
    assert isinstance(mend.move, Pass | Miss)
    return WorkedOut(mend._replace(move=mend.move._replace(force="force" in options)))


def _fix_in_photo(context: Context, state: State, words: Sequence[str]) -> WorkedOut:
    from companion.wording.camera import repair_lines

    found = repair_in_photo(context, state, words)
    tiles = {"missed": list(map(str, found.missed)), "mistaken": list(map(str, found.mistaken))}
    return WorkedOut(found.entry, sentences(*repair_lines(found)), {"photo": tiles})
