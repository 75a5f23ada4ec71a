"""How a hand ended and was scored, step by step, so that nobody has to argue."""

from companion.core.model import proof
from companion.core.model.chain import DIRECTIONS
from companion.core.play import stacks
from companion.core.scoring.open_ends import terms
from companion.core.state import State
from companion.core.tiles import heaviest_first, pips_of
from companion.phrases import capitalised, counted, listed
from companion.views.layout import wrapped
from companion.wording import results
from companion.wording.notes import ran_out_words


def hand_to_explain(state: State) -> State:
    """This hand once it has ended or closed; until then, the one before."""
    if state.hand.ending or state.closed or state.number == 1:
        return state
    *_, previous, _ = state.hands()
    return previous


def why_it_ended(state: State) -> list[str]:
    ending = state.hand.ending
    closer = proof.closer(state.setup, state.hand)
    if state.closed and not (ending and ending.how == "out"):
        ran_out = f"{capitalised(ran_out_words(state))}."
        if closer is None:
            return [ran_out]
        return [ran_out, f"{state.names[closer.seat]}'s {closer.tile} closed the chain."]
    if ending is None or ending.how == "out" or not proof.chain_is_known(state.hand):
        return []
    if state.rules.blind and not stacks.is_blocked(state.hand):
        return ["The table declared the block."]
    fits = proof.fitting(state.setup, state.hand)
    return [
        f"Nobody could match {listed(dict.fromkeys(state.ends), 'or')}.",
        f"{listed(fits)} would have fitted, but nobody held {'it' if len(fits) == 1 else 'them'}.",
    ]


def tiles_left_lines(state: State) -> list[str]:
    hand = state.hand
    if not proof.chain_is_known(hand):
        return ["Not every play was keyed, so the tiles left are not known."]
    left = heaviest_first(proof.unplayed(state.setup, hand))
    lines = [f"Tiles left, {counted(pips_of(left), 'pip')}: {' '.join(map(str, left))}"]
    if hand.boneyard is not None and (unheld := hand.boneyard + hand.aside):
        lines.append(f"Nobody held {unheld} of them.")
    return lines


def debrief_lines(state: State) -> list[str]:
    """For a hand that has ended."""
    needed = listed(state.names[seat] for seat in state.seats_to_count)
    lines = [
        *why_it_ended(state),
        *tiles_left_lines(state),
        results.counts_line(state),
        f"The table gave a total of {state.hand.total}." if state.hand.total is not None else "",
        *results.working_lines(state),
        *results.result_lines(state),
        f"Still to count: {needed}." if needed else "",
    ]
    return list(filter(None, lines))


def end_count_lines(state: State) -> list[str]:
    """Which ends count, and why."""
    chain = state.hand.chain
    if not results.end_sum(state):
        return []
    lines = []
    for term in terms(chain):
        number, direction = (
            chain.ends[term.direction].number,
            DIRECTIONS[term.direction].capitalize(),
        )
        lines.append(
            {
                "end": f"{direction}: counts {term.pips}.",
                "double": f"{direction}: a double at an end counts both halves, {term.pips}.",
                "first-tile": f"The first tile alone counts its pips once, {term.pips}.",
                "unstarted": f"{direction}: open for a {number}, "
                "but counts 0 until a tile starts it.",
            }[term.why]
        )
    if chain.spinner:
        at_an_end = any(end.double and end.number == chain.spinner.high for end in chain.ends)
        lines.append(
            f"The spinner, {chain.spinner}, counts until both its sides are covered."
            if at_an_end
            else f"The spinner, {chain.spinner}, has both sides covered and counts nothing."
        )
    return [*lines, f"End count: {results.end_count_line(state)}."]


def explain_text(state: State, explained: State) -> str:
    lines = []
    if explained.hand.ending:
        lines += [f"Hand {explained.number}. {results.how_it_ended(explained)}"]
        lines += debrief_lines(explained)
    lines += [results.gain_line(explained, gain) for gain in explained.scored.gains]
    if state.ends and not state.hand.ending:
        laid = " ".join(str(each.tile) for each in state.hand.chain.laid)
        lines += [""] if lines else []
        lines += [f"Hand {state.number} is in play. On the chain: {laid}"]
        lines += [*why_it_ended(state), *end_count_lines(state)]
    return "\n".join(wrapped(lines or ["No hand has been played yet."], "  "))
