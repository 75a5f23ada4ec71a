"""A new name that may be a slip for a known player's, and would split their record in two."""

from collections.abc import Callable, Sequence

from companion.core.model.entries import Command, Join, New, Substitute
from companion.core.rules.players import name_key
from companion.errors import Refusal
from companion.keeper.table import Table
from companion.keeper.typed.readings import Option, Readings
from companion.language import any_of, tr, trc
from companion.store.history import recent_names

# Al and Ed, or P1 and P2, are not slips for each other.
_SHORTEST_NAME = 3


def near_names(name: str, known: Sequence[str]) -> list[str]:
    """Those with one letter added, dropped, changed or swapped. None, if the name is known."""
    key = name_key(name)
    if key in map(name_key, known):
        return []
    return [each for each in known if _is_one_letter_apart(key, name_key(each))]


def _is_one_letter_apart(one: str, other: str) -> bool:
    if max(len(one), len(other)) < _SHORTEST_NAME:
        return False
    while one and one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    while one and one[-1:] == other[-1:]:
        one, other = one[:-1], other[:-1]
    is_a_slip = max(len(one), len(other)) == 1 or (len(one) == 2 and one == other[::-1])
    return is_a_slip and not any(map(str.isdecimal, one + other))


def with_names_checked(
    commands: Sequence[Command], table: Table, choose: Callable[[Readings], Option]
) -> list[Command]:
    """`choose` is asked about each new name that is near a known one."""
    if not any(isinstance(each, New | Join | Substitute) for each in commands):
        return list(commands)
    known, checked = recent_names(table), []
    for command in commands:
        for name in _new_names(command):
            if question := _question(command, name, known, table.seated_names()):
                (command,) = choose(question).commands
        checked.append(command)
    return checked


def _new_names(command: Command) -> Sequence[str]:
    if isinstance(command, New):
        return command.names
    is_new = isinstance(command, Join) or (isinstance(command, Substitute) and not command.same)
    return (command.name,) if is_new and isinstance(command, Join | Substitute) else ()


def _question(
    command: Command, name: str, known: Sequence[str], seated: Sequence[str]
) -> Readings | None:
    # Nobody sits in two seats.
    others = set(map(name_key, command.names if isinstance(command, New) else seated))
    options = [
        Option((_renamed(command, name, each),), tr("{name}, who has played", name=each), each)
        for each in near_names(name, known)
        if name_key(each) not in others
    ]
    near = [each.word for each in options]
    if isinstance(command, Substitute) and near_names(name, old := [seated[command.seat]]):
        label = tr("{name} is how {old} is spelt", name=name, old=old[0])
        options.append(Option((command._replace(same=True),), label, trc("an answer", "same")))
        near += old
    if not options:
        return None
    options.append(Option((command,), tr("{name} is somebody else", name=name), name))
    reason = tr("{name} is one letter from {names}.", name=name, names=any_of(near))
    return Readings(Refusal("which-reading", reason), tuple(options))


def _renamed(command: Command, old: str, new: str) -> Command:
    if isinstance(command, New):
        return command._replace(names=tuple(new if each == old else each for each in command.names))
    assert isinstance(command, Join | Substitute)
    return command._replace(name=new)
