"""The table's saved matches: the one way in for the CLI, the device and scripts."""

from collections.abc import Sequence
from contextlib import suppress
from os import PathLike

from companion.core.model.entries import Command, Entry, New, Step
from companion.core.state import State
from companion.errors import Refusal
from companion.files.home import resolved_home
from companion.keeper.typed.lines import new_in, sole_reading
from companion.notation.words import split_words
from companion.store.matches import Version
from companion.store.store import Change, Store

__all__ = ["Change", "Table", "Version"]


class Table(Store):
    """A store that also takes typed lines, and starts matches from the games' files."""

    def __init__(self, home: str | PathLike[str] | None = None) -> None:
        super().__init__(resolved_home(home))

    def enter(self, line: str) -> State:
        """Take one entry as it would be typed, `new` and `undo` included, or raise `Refusal`."""
        return self.take(split_words(line)).state

    def take(self, words: Sequence[str], seen: Version | None = None) -> Change:
        """Like `apply`, for the words of a line. All of its entries are saved, or none."""
        # A new match needs none before it, so the names are fetched only if they may matter.
        if new_in(words, ()) is not None and new_in(words, self.seated_names()) is not None:
            return self.apply(sole_reading(words, None, self.home)[0], seen)

        def read(state: State) -> list[Entry | Step]:
            commands = sole_reading(words, state, self.home)
            return [each for each in commands if not isinstance(each, New)]

        return self.change(read, seen)

    def seated_names(self) -> Sequence[str]:
        """Nobody's, if there is no match or it cannot be read."""
        with suppress(Refusal):
            return self.state().names
        return ()

    def read_new(self, words: Sequence[str]) -> New:
        """A `new` line, whose game may be one of this home's."""
        from companion.files.new_line import read_new

        return read_new(words[1:], self.home)

    def apply(self, command: Command, seen: Version | None = None) -> Change:
        """With `seen`, only if the current match is still at that version."""
        if not isinstance(command, New):
            return self.change(lambda _: [command], seen)
        from companion.files.games import set_up

        return Change(command, None, *self.begin(set_up(command, self.home), seen=seen))
