"""A match held in memory, for scripts and for reading records."""

from collections.abc import Iterator, Sequence

from companion.core.engine import apply
from companion.core.model.entries import Command, Entry, New, Step
from companion.core.rules import Rules, Setup
from companion.core.rules.conflicts import check_setup
from companion.core.state import State, WholeState
from companion.core.undo import check_room, stepped
from companion.errors import Refusal
from companion.keeper.typed.lines import new_in, sole_reading
from companion.notation.names import checked_names
from companion.notation.words import split_words


class Match:
    """Rules, players and entries. Nothing is saved; `Table` does that."""

    def __init__(self, rules: Rules, names: Sequence[str], game: str = "custom") -> None:
        self.setup = Setup(game, rules, checked_names(names)).as_kept()
        check_setup(self.setup)
        self._states = [State.dealt(self.setup)]
        self._position = 0

    @property
    def state(self) -> WholeState:
        return self._states[self._position]

    @property
    def entries(self) -> list[Entry]:
        """Those in force: undone entries are left out."""
        return [state.last.stored for state in self.states() if state.last]

    def states(self) -> Iterator[WholeState]:
        """The state at the start, and after each entry in force."""
        return iter(self._states[: self._position + 1])

    def enter(self, line: str) -> WholeState:
        """Take one entry as it would be typed, `undo` and `redo` included, or raise `Refusal`."""
        return self.take(split_words(line))

    def take(self, words: Sequence[str]) -> WholeState:
        """Like `enter`, for the words of a line. All of its entries are taken, or none."""
        if new_in(words, self.state.names) is not None:
            raise Refusal.of("usage.match-inside-match")
        commands = sole_reading(words, self.state, None)
        kept = (self._states[:], self._position) if commands[1:] else None
        try:
            for command in commands:
                self.apply(command)
        except Refusal:
            self._states, self._position = kept or (self._states, self._position)
            raise
        return self.state

    def apply(self, command: Command) -> WholeState:
        if isinstance(command, New):
            raise Refusal.of("usage.match-inside-match")
        if isinstance(command, Step):
            self._position = stepped(self._position, len(self._states) - 1, command)
        else:
            check_room(self._position)
            state = apply(self.state, command)
            self._position += 1
            self._states[self._position :] = [state]
        return self.state
