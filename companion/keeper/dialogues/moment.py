"""The match that a dialogue is about, and what the rules would say to an entry in it."""

from functools import cached_property

from companion.core.engine import apply, reaches_back
from companion.core.model.entries import Command, Mend, New, Step
from companion.core.rules import MOST_PLAYERS
from companion.core.rules.players import name_key, numbered_names
from companion.core.state import State, WholeState
from companion.errors import Refusal
from companion.keeper import slips
from companion.keeper.dialogues.model import Offer, enter
from companion.keeper.keeper import Refused
from companion.keeper.table import Table
from companion.store.history import recent_names
from companion.wording.terms import direction_word

MOST_NAMES_OFFERED = 30


class Moment:
    """With `swaps_ends`, the keyer sees the record's left end on the right."""

    def __init__(self, table: Table, state: State, swaps_ends: bool = False) -> None:
        self.table, self.state, self._swaps_ends = table, state, swaps_ends

    @cached_property
    def whole(self) -> WholeState:
        return self.state if isinstance(self.state, WholeState) else self.table.whole_state()

    def trial(self, *commands: Command) -> Refused | None:
        """What keying these would come to, if they would not be accepted."""
        entries = [each for each in commands if not isinstance(each, Step | New)]
        state = self.whole if any(map(reaches_back, entries)) else self.state
        for place, entry in enumerate(entries):
            try:
                state = apply(state, entry)
            except Refusal as refusal:
                return Refused(refusal, commands, place)
        return None

    def allows(self, *commands: Command) -> bool:
        """At once, after a question, or if the table insists."""
        refused = self.trial(*commands)
        if refused is None:
            return True
        mend, refusal = refused.command, refused.refusal
        if refused.is_a_question and isinstance(mend, Mend) and refusal.code != "who-opens":
            # The later moves may go through after one answer, or after none.
            places = refused.facts.get("places", ())
            answers = [slips.with_end(mend, refusal, place.direction) for place in places]
            answers = answers or [slips.insisting(mend, refusal)]
            return any(self.allows(*refused.instead(each)) for each in answers)
        return refused.is_a_question or refused.overruling is not None

    def offer(self, id: str, label: str, command: Command, note: str = "") -> Offer | None:
        """One entry, where the rules allow it."""
        return Offer(id, label, enter(command), note) if self.allows(command) else None

    def direction(self, direction: int) -> str:
        return direction_word(1 - direction if self._swaps_ends and direction < 2 else direction)


def known_names(table: Table, but: tuple[str, ...] = ()) -> list[str]:
    unwanted = set(map(name_key, (*but, *numbered_names(MOST_PLAYERS))))
    names = [name for name in recent_names(table) if name_key(name) not in unwanted]
    return names[:MOST_NAMES_OFFERED]
