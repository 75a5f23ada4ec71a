"""What is said aloud after an entry. Its end is also the last line of each answer."""

from companion.core.model.entries import (
    Draw,
    MarkUp,
    MatchEntry,
    Mend,
    Miss,
    Pass,
    Round,
    Score,
    Strike,
    Won,
)
from companion.core.notes import notes
from companion.core.rules.choices import Opening
from companion.core.state import Phase, State
from companion.language import all_of, sentences, tr
from companion.wording import results
from companion.wording.echo import echo
from companion.wording.notes import note_line
from companion.wording.results import Form
from companion.wording.terms import capitalised, number_word

_SPOKEN_NOTES = ("closed", "pick-up", "glimpsed", "took-boneyard")


def ends_in_words(state: State) -> str:
    return capitalised(all_of(map(number_word, state.ends))) + "."


def prompt_line(state: State) -> str:
    """The open ends and who acts; or whatever else the table should do next."""
    phase, name = state.phase, state.turn
    if phase == Phase.OVER:
        return results.winners_line(state)
    if phase == Phase.COUNTING:
        names = all_of(state.setup.names_of(state.seats_to_count))
        return tr("Count the pips of {names}.", names=names)
    if state.sides_to_fill and state.rules.chain:
        names = all_of(map(state.setup.side_name, state.sides_to_fill))
        return tr("Still to score: {names}.", names=names)
    if not state.rules.chain or (state.hand.opened and phase == Phase.OPENING):
        return ""
    if double := state.ahead.starting_double:
        number = state.ahead.number
        return tr(
            "Round {number} starts from double {word}.",
            number=number,
            word=number_word(double.high),
        )
    if phase == Phase.SETTLED:
        return tr("Next hand: {opening}", opening=_opening_words(state.next_hand()))
    if phase == Phase.OPENING:
        return capitalised(_opening_words(state)) if name is None else _opening_words(state)
    if state.hand.from_boneyard:
        action = tr("{name} to turn a tile from the boneyard.", name=name)
    elif state.rules.blind:
        action = tr("{name} to turn a tile.", name=name)
    else:
        action = tr("{name} to play.", name=name)
    return sentences(ends_in_words(state), action)


def _opening_words(state: State) -> str:
    if state.turn is not None:
        return tr("{name} to open.", name=state.turn)
    if state.start.opening == Opening.TOP_DOUBLE:
        return tr("double {number} opens.", number=number_word(state.rules.highest))
    if state.start.opening == Opening.ANY:
        return tr("any tile opens.")
    return tr("the highest double opens.")


def say(state: State) -> str:
    return sentences(*_what_happened(state), *_how_it_stands(state))


def _what_happened(state: State) -> list[str]:
    if state.last is None:
        return [] if state.rules.chain else [_scores(state)]
    entry, seat = state.last
    name = "" if seat is None else state.names[seat]
    match entry:
        case Pass():
            return [tr("{name} passes.", name=name)]
        case Miss():
            return [tr("{name} misses.", name=name)]
        case Draw():
            return [tr("{name} draws.", name=name)]
        case Score() | MarkUp():
            return [results.gain_line(state, state.gain(-1)), _scores(state)]
    if isinstance(entry, MatchEntry | Strike | Mend) or (
        isinstance(entry, Won | Round) and entry.hand
    ):
        return [echo(state), "" if state.result else _scores(state)]
    matters = state.phase == Phase.PLAYING or results.latest_gains(state)
    end_count = results.end_count_line(state, Form.SPOKEN) if matters else ""
    return [*results.latest_bonus_lines(state), f"{end_count}." if end_count else ""]


def _how_it_stands(state: State) -> list[str]:
    reminders = [note_line(note) for note in notes(state) if note.code in _SPOKEN_NOTES]
    if state.hand.ending is None:
        return [prompt_line(state), *reminders]
    if state.last and isinstance(state.last.entry, Score):
        return [results.winners_line(state)]
    ended = "" if state.hand.written else results.how_it_ended(state)
    lines = [ended, *reminders, *results.result_lines(state, Form.SPOKEN)]
    if state.result:
        lines.append(_scores(state))
    return lines if state.phase == Phase.SETTLED else [*lines, prompt_line(state)]


def _scores(state: State) -> str:
    sides = (
        f"{results.side_in_words(state, side)[0]} {_signed(score)}"
        for side, score in enumerate(state.side_scores)
        if side not in state.setup.left
    )
    return tr("Scores: {scores}.", scores=", ".join(sides))


def _signed(score: int) -> str:
    return tr("minus {number}", number=-score) if score < 0 else str(score)
