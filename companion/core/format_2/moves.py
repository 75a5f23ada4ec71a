"""`mend` and `fix` by the rules of format 2, so that stored ones keep their outcome."""

from contextlib import suppress

from companion.core.edits.moves import Replay
from companion.core.format_2.hands import applied
from companion.core.model.entries import Fix, Lay, Mend, Move, Play
from companion.core.model.script import Line
from companion.core.state import AnyState
from companion.errors import Refusal


def applied_as_released(state: AnyState, entry: Mend | Fix) -> AnyState:
    if isinstance(entry, Mend):
        return _ByDirection(state).mended(entry)
    replay = Replay(state, (state.script, state.hand))
    replay.enter(entry, as_released=True)
    return replay.outcome()


class _ByDirection(Replay[AnyState]):
    """A later tile stays in its direction if it can, and otherwise goes where it fits."""

    rule = staticmethod(applied)

    def opening(self, move: Play, mend: Mend) -> Play:
        return move

    def move_again(self, move: Move, line: Line, chosen: int | None) -> None:
        if isinstance(move, Lay) and not self.hand.chain.ends and line.laid:
            move = Play(line.laid.tile, by=line.seat)
        if isinstance(move, Play):
            was_at = line.laid.direction if line.laid else None
            for attempt in (move, move._replace(on=None, direction=was_at)):
                with suppress(Refusal):
                    return self.enter(attempt)
            move = move._replace(on=None, direction=None)
        return self.enter(move)

    def objection(self, refusal: Refusal, line: Line, number: int | None) -> Refusal:
        return self.cannot(refusal, line, number)
