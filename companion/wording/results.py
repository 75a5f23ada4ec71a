"""A settled hand and its arithmetic, in the words that every view shares."""

from companion.core.model.entries import Play
from companion.core.rules.choices import EndScoring
from companion.core.scoring import awards
from companion.core.scoring.awards import Award
from companion.core.scoring.open_ends import end_count, terms
from companion.core.scoring.points import Gain, Result
from companion.core.state import State
from companion.phrases import counted, listed


def award_sum(result: Result, award: Award, space: str = " ") -> str:
    """As in `5 + 8 = 13`: the pips, any rounding, and the bonuses."""
    plus, equals = f"{space}+{space}", f"{space}={space}"
    pips = sum(award.terms)
    extras = [points for _, points in result.bonuses]
    parts, lead_in = list(award.terms) or [award.points], ""
    if award.terms and pips != award.points:
        added = plus.join(map(str, parts)) + (f"{equals}{pips}" if len(parts) > 1 else "")
        lead_in, parts = added + (", rounded to " if space else ">"), [award.points]
    parts += extras
    total = f"{equals}{sum(parts)}" if len(parts) > 1 else ""
    return lead_in + plus.join(map(str, parts)) + total


def how_it_ended(state: State) -> str:
    ending = state.hand.ending
    if ending and ending.how == "out" and ending.seat is not None:
        return f"{state.names[ending.seat]} went out."
    return "Blocked."


def counts_line(state: State) -> str:
    counts = [
        f"{state.names[seat]} {state.hand.pips(seat)}"
        for seat in state.hand.seats_in_play
        if state.hand.pips(seat) is not None
    ]
    return f"Counts: {', '.join(counts)}." if counts else ""


def nobody_won(state: State, result: Result) -> str:
    if not result.verdict.tied:
        return "Nobody scores for a block."
    return f"{listed(state.names[seat] for seat in result.verdict.lowest)} tie: nobody scores."


def side_verb(state: State, side: int, verb: str) -> str:
    """`North scores`, or `North and South score`."""
    members = state.setup.members(side)
    return f"{listed(state.names[seat] for seat in members)} {verb}{'s' * (len(members) == 1)}"


def result_lines(state: State) -> list[str]:
    """Who won a settled hand, and the arithmetic."""
    result = state.result
    if result is None:
        return []
    if not result.winners:
        return [nobody_won(state, result)]
    lines = []
    if result.verdict.proven_sum is not None:
        lines.append(f"No need to count: the tiles left hold {result.verdict.proven_sum} pips.")
    lines += [f"Bonus for {title}: {points}." for title, points in result.bonuses]
    for award in result.verdict.awards:
        if result.overshot:
            passed = f"but would pass {state.rules.target}: no score"
            lines.append(f"{side_verb(state, award.side, 'win')} the hand, {passed}.")
        else:
            lines.append(f"{side_verb(state, award.side, 'score')} {award_sum(result, award)}.")
    if result.started_again:
        lines.append("Every side has won a hand, so all scores return to 0.")
    return lines


def working_lines(state: State) -> list[str]:
    """The steps that `result_lines` leaves out: partners' sums, and each difference."""
    setup, hand, result = state.setup, state.hand, state.result
    if result is None or hand.ending is None or None in map(hand.pips, setup.seats):
        return []
    lines = []
    if setup.rules.teams and result.how == "blocked":
        for side in setup.sides:
            added = " + ".join(str(hand.pips(seat)) for seat in setup.members(side))
            lines.append(
                f"{setup.side_name(side)}: {added} = {awards.side_pips(setup, hand, side)}."
            )
    if result.how == "blocked" and awards.award_rule(setup, hand.ending) == "difference":
        for award in result.verdict.awards[:1]:
            own = awards.side_pips(setup, hand, award.side)
            steps = ", ".join(f"{own + term} - {own} = {term}" for term in award.terms)
            lines.append(f"Differences: {steps}.")
    return lines


def winners_line(state: State) -> str:
    sides = state.winning_sides
    if len(sides) == 1:
        return f"{side_verb(state, sides[0], 'win')} the match."
    return f"{listed(state.match_winners)} share the match." if sides else ""


def latest_gains(state: State) -> list[Gain]:
    """What the tile just laid scored, if the last entry laid one."""
    tiles_down = len(state.hand.chain.laid)
    if not (state.last and isinstance(state.last.entry, Play)) or state.hand.passes:
        return []
    return [
        gain
        for gain in state.scored.gains
        if gain.mark.tiles_down == tiles_down and gain.mark.kind != "score"
    ]


def end_sum(state: State, space: str = " ") -> str:
    """As in `12 + 3 = 15`. Empty in a game that does not count its ends."""
    chain = state.hand.chain
    if state.rules.end_scoring == EndScoring.NONE or not chain.ends:
        return ""
    parts = [str(term.pips) for term in terms(chain) if term.why != "unstarted"]
    total = f"{space}={space}{end_count(chain)}" if len(parts) > 1 else ""
    return f"{space}+{space}".join(parts) + total


def end_count_line(state: State) -> str:
    """As in `12 + 3 = 15, scores 15`."""
    scored = [gain for gain in latest_gains(state) if gain.mark.kind == "ends"]
    if not scored:
        return end_sum(state)
    gain = scored[-1]
    return f"{end_sum(state)}, " + (
        f"no score: {gain.why_not}" if gain.why_not else f"scores {gain.points}"
    )


def gain_line(state: State, gain: Gain) -> str:
    label = f" ({gain.mark.label})" if gain.mark.label else ""
    who = state.names[gain.mark.seat]
    if gain.why_not:
        return f"{who} scores nothing{label}: {gain.why_not}."
    verb = "loses" if gain.points < 0 else "scores"
    return f"{who} {verb} {counted(abs(gain.points), 'point')}{label}."
