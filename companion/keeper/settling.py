"""Settling a blocked hand from its counts alone, with no match."""

from collections.abc import Sequence

from companion.core.engine import apply
from companion.core.model.entries import Blocked, Count, Fix
from companion.core.play.counts import check_shown_once
from companion.core.rules import MOST_PLAYERS, Rules, Setup
from companion.core.rules.choices import BlockWinner
from companion.core.rules.conflicts import check_teams
from companion.core.rules.players import numbered_names
from companion.core.state import State
from companion.errors import Refusal
from companion.notation.names import checked_names
from companion.notation.parse import read_hand
from companion.notation.words import read_seat


def settle(
    rules: Rules,
    counts: Sequence[str | int],
    *,
    opener: str | None = None,
    blocker: str | None = None,
    game: str = "custom",
) -> State:
    """A state whose one hand is that block. A count is `9`, `NAME=9` or `NAME=6-3+0-0`."""
    if not rules.chain:
        raise Refusal("not-in-game", f"{game} has no blocked hands.", "Name another with --game.")
    if not 2 <= len(counts) <= MOST_PLAYERS:
        reason = f"A block takes 2 to {MOST_PLAYERS} counts, not {len(counts)}."
        raise Refusal("bad-players", reason, "For example: `domino settle 4 9 12`.")
    named = [str(count).rpartition("=") for count in counts]
    defaults = numbered_names(len(counts))
    names = checked_names(name or defaults[seat] for seat, (name, _, _) in enumerate(named))
    # Whatever belongs to a match, not to a hand, is left out.
    alone = rules._replace(keyed="scores", target=None, hands=None, bonus_hands=())
    setup = Setup(game, alone, names)
    check_teams(setup)
    entries = [read_hand(text.strip(), Count(seat)) for seat, (_, _, text) in enumerate(named)]
    check_shown_once(setup, [tile for entry in entries for tile in entry.tiles])
    if blocker is None and rules.block_winner == BlockWinner.BLOCKER_OR_NEXT:
        raise Refusal("who-blocked", "Who laid the last tile?", "Add --blocker NAME.", names)
    state = State.dealt(setup, State.dealt(setup).start._replace(lead=None))
    if opener is not None:
        state = apply(state, Fix(opener=read_seat(opener, names)))
    state = apply(state, Blocked(None if blocker is None else read_seat(blocker, names)))
    try:
        for entry in entries:
            state = apply(state, entry)
    except Refusal as refusal:
        # With no match, there is no record to fix or overrule.
        raise Refusal(refusal.code, refusal.reason, "Count again.") from None
    return state
