"""The one way in for front ends: an entry is accepted, or is refused."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from companion.core.model.entries import (
    Blocked,
    Command,
    Count,
    Entry,
    Lay,
    Mend,
    Miss,
    New,
    Out,
    OutFor,
    Pass,
    Play,
    Step,
)
from companion.core.rules import Setup
from companion.core.rules.conflicts import check_setup
from companion.core.state import State
from companion.errors import Refusal
from companion.keeper.table import Change, Table, Version
from companion.store.matches import NO_MATCH

_QUESTIONS = ("which-end", "who-opens", "who-blocked", "who-blocked.lightest", "bad-row.empty")


class Sight(NamedTuple):
    """The match as a keyer sees it. There may be none, or `trouble` in reading it."""

    state: State | None = None
    version: Version | None = None
    trouble: Refusal | None = None


class Refused(NamedTuple):
    """Nothing has changed. Of the `commands` that were keyed together, one was `at` fault."""

    refusal: Refusal
    commands: tuple[Command, ...] = ()
    at: int = 0

    @property
    def command(self) -> Command | None:
        return self.commands[self.at] if self.commands else None

    @property
    def facts(self) -> Mapping[str, Any]:
        return self.refusal.fact.values if self.refusal.fact else {}

    @property
    def is_outdated(self) -> bool:
        return self.refusal.code == "changed"

    @property
    def is_a_question(self) -> bool:
        """The entry only lacks something that the table can say."""
        kind = self.refusal.fact.kind if self.refusal.fact and self.commands else ""
        return kind in _QUESTIONS or (kind == "must-draw" and self._mends_in_a_pass)

    @property
    def _mends_in_a_pass(self) -> bool:
        return isinstance(self.command, Mend) and isinstance(self.command.move, Pass)

    @property
    def missed(self) -> tuple[Play, ...]:
        """For a tile that does not fit: each play which, made just before, would have let it."""
        return tuple(self.facts.get("missed", ()))

    @property
    def overruling(self) -> Entry | None:
        """The entry with which the table can insist."""
        command, code = self.command, self.refusal.code
        if not isinstance(command, Play | Lay | Pass | Miss | Count | Blocked | Out | OutFor):
            return None
        # These two are how a missed key shows, and `force` stands for what was missed.
        out_of_step = code == "must-draw" or (
            code == "wrong-turn" and isinstance(command, Play | Lay)
        )
        if not command.force and (self.refusal.overrulable or out_of_step):
            return command._replace(force=True)
        return None

    def instead(self, *commands: Command) -> tuple[Command, ...]:
        """All that was keyed, with these in place of the one at fault."""
        return (*self.commands[: self.at], *commands, *self.commands[self.at + 1 :])


Outcome = Change | Refused


class Keeper:
    """It remembers nothing of any keyer, so that any number can share it, on any thread."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def look(self) -> Sight:
        try:
            return Sight(*self.table.look())
        except Refusal as trouble:
            return Sight(None, self._version(), trouble)

    def has_changed(self, seen: Sight) -> bool:
        """Cheap enough to ask several times a second."""
        return self._version() != seen.version

    def _version(self) -> Version | None:
        try:
            return self.table.version()
        except Refusal:
            return None

    def key(self, command: Command, seen: Sight | None = None) -> Outcome:
        return self.key_all([command], seen)

    def key_all(self, commands: Sequence[Command], seen: Sight | None = None) -> Outcome:
        """All or none, if the match is still as it was `seen`; with None, as it now is."""
        version, tried = seen.version if seen else None, list[Entry | Step]()

        def each(state: State) -> Iterator[Entry | Step]:
            for command in commands:
                assert not isinstance(command, New)
                tried.append(command)
                yield command

        try:
            if isinstance(commands[0], New):
                return self.table.apply(commands[0], version)
            if seen and version is None:
                # With no match, this says so. Any that there is now, the keyer has not seen.
                self.table.state()
                raise Refusal.of("changed")
            return self.table.change(each, version)
        except Refusal as refusal:
            return Refused(refusal, tuple(commands), max(len(tried) - 1, 0))

    def start(self, setup: Setup, seen: Sight | None = None) -> Change | Refused:
        """With `seen`, only if nobody has keyed since. A damaged match is no bar."""
        setup = setup.as_kept()
        version = None if seen is None or seen.trouble else seen.version or NO_MATCH
        try:
            check_setup(setup)
            begun = self.table.begin(setup, seen=version)
            return Change(New(setup.game, setup.names), None, *begun)
        except Refusal as refusal:
            return Refused(refusal)
