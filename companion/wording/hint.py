"""Help for a learner, from what the whole table has seen and nothing else."""

from companion.core import offers
from companion.core.model import proof
from companion.core.state import State
from companion.notation.write import write
from companion.phrases import NUMBER_WORDS, counted, listed, number_plural
from companion.views.layout import columns, wrapped
from companion.wording.speech import prompt_line


def no_match_word(state: State) -> str:
    """`draw`, `pass` or `miss`."""
    return write(offers.no_match_entry(state), state.names)


def no_match_advice(state: State) -> str:
    """What to do with no match, as in "draw until one fits"."""
    rules, hand = state.rules, state.hand
    if rules.blind:
        first_try = hand.boneyard and not hand.from_boneyard
        return "put it under the stack and turn a boneyard tile" if first_try else "discard it"
    if hand.boneyard is None:
        return "draw until one fits, or pass if the boneyard is empty"
    return "draw until one fits" if hand.boneyard else "pass"


def short_hint(state: State) -> str:
    if state.phase != "playing":
        return ""
    numbers = listed((f"a {NUMBER_WORDS[n]}" for n in dict.fromkeys(state.ends)), "or")
    needs = f"{state.turn} needs {numbers.replace('a eight', 'an eight')}."
    return f"{needs} With no match, {no_match_advice(state)}."


def tiles_down(state: State) -> list[tuple[int, int, int]]:
    """Each number, how many tiles on the chain show it, and how many in the set do."""
    on_chain = state.hand.chain.tiles
    return [
        (number, sum(number in t for t in on_chain), sum(number in t for t in state.setup.tiles))
        for number in range(state.rules.highest + 1)
    ]


def lack_lines(state: State) -> list[str]:
    return [
        f"{name} has no {listed(map(number_plural, lacked), 'or')}."
        for seat, name in enumerate(state.names)
        if (lacked := proof.lacks(state.hand, seat))
    ]


def fits_line(state: State) -> str:
    fits = proof.fitting(state.setup, state.hand)
    if not proof.chain_is_known(state.hand):
        return f"The record is incomplete. By it, these would fit: {' '.join(map(str, fits))}"
    if not fits:
        return "No unplayed tile fits: the hand must block."
    fit = "fits" if len(fits) == 1 else "fit"
    return f"{counted(len(fits), 'unplayed tile')} {fit}: {' '.join(map(str, fits))}"


def hint_text(state: State) -> str:
    if state.phase != "playing":
        return "\n".join(wrapped(["No tile is waiting to be matched.", prompt_line(state)])).strip()
    numbers, down, in_set = zip(*tiles_down(state), strict=True)
    rows = [("Number", *numbers), ("Tiles down", *down), ("Out of", *in_set)]
    lines = [
        f"The open ends are {listed(state.ends)}.",
        short_hint(state),
        fits_line(state),
        *columns(rows, "<" + ">" * len(numbers)),
        *lack_lines(state),
    ]
    return "\n".join(wrapped(lines, "  "))
