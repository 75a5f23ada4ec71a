"""What is said aloud after an entry. It is also the last line of each answer."""

from companion.core.model.entries import Draw, Miss, Pass, Score
from companion.core.state import State
from companion.phrases import NUMBER_WORDS, capitalised, listed
from companion.wording import results
from companion.wording.notes import notes


def ends_in_words(state: State) -> str:
    return capitalised(listed(NUMBER_WORDS[number] for number in state.ends)) + "."


def prompt_line(state: State) -> str:
    """The open ends and who acts; or whatever else the table should do next."""
    phase, rules = state.phase, state.rules
    if phase == "over":
        return results.winners_line(state)
    if phase == "counting":
        return f"Count the pips of {listed(state.names[seat] for seat in state.seats_to_count)}."
    if not rules.chain:
        return ""
    if phase == "settled":
        return f"Next hand: {_opening_words(state.next_hand())}"
    if phase == "opening":
        return capitalised(_opening_words(state)) if state.turn is None else _opening_words(state)
    action = "to turn a tile" if rules.blind else "to play"
    source = " from the boneyard" if state.hand.from_boneyard else ""
    return f"{ends_in_words(state)} {state.turn} {action}{source}."


def _opening_words(state: State) -> str:
    if state.turn is not None:
        return f"{state.turn} to open."
    return {
        "highest-double": "the highest double opens.",
        "top-double": f"double {NUMBER_WORDS[state.rules.highest]} opens.",
        "any": "any tile opens.",
    }[state.start.opening]


def say(state: State) -> str:
    return " ".join(filter(None, [*_what_happened(state), *_how_it_stands(state)]))


def _what_happened(state: State) -> list[str]:
    if state.last is None:
        return [] if state.rules.chain else [_scores(state)]
    entry, seat = state.last
    name = "" if seat is None else state.names[seat]
    match entry:
        case Pass():
            return [f"{name} passes."]
        case Miss():
            return [f"{name} misses."]
        case Draw():
            return [f"{name} draws."]
        case Score():
            return [results.gain_line(state, state.scored.gains[-1]), _scores(state)]
    gains = results.latest_gains(state)
    bonuses = [results.gain_line(state, gain) for gain in gains if gain.mark.kind == "bonus"]
    end_count = results.end_count_line(state) if state.phase == "playing" or gains else ""
    return [*bonuses, f"{_in_words(end_count)}." if end_count else ""]


def _how_it_stands(state: State) -> list[str]:
    spoken = ("closed", "pick-up", "glimpsed", "took-boneyard")
    reminders = [note.message for note in notes(state) if note.code in spoken]
    if state.hand.ending is None:
        return [prompt_line(state), *reminders]
    if state.last and isinstance(state.last.entry, Score):
        return [results.winners_line(state)]
    lines = [results.how_it_ended(state), *reminders, *map(_in_words, results.result_lines(state))]
    if state.result:
        lines.append(_scores(state))
    return lines if state.phase == "settled" else [*lines, prompt_line(state)]


def _scores(state: State) -> str:
    setup = state.setup
    sides = (
        f"{listed(state.names[seat] for seat in setup.members(side))} {_signed(score)}"
        for side, score in enumerate(state.side_scores)
    )
    return f"Scores: {', '.join(sides)}."


def _signed(score: int) -> str:
    return f"minus {-score}" if score < 0 else str(score)


def _in_words(arithmetic: str) -> str:
    return arithmetic.replace(" + ", " plus ").replace(" = ", " is ")
