"""The state as the terminal shows it: plain ASCII, no colour, 80 columns."""

from itertools import zip_longest

from companion.core import offers
from companion.core.model.chain import DIRECTIONS
from companion.core.model.entries import Play
from companion.core.play.counts import offered_count
from companion.core.rules import Rules
from companion.core.state import State
from companion.notation.words import as_word
from companion.phrases import counted
from companion.views.faces import FACES
from companion.views.layout import COLUMNS, columns, wrapped
from companion.wording import results
from companion.wording.echo import echo
from companion.wording.notes import notes
from companion.wording.speech import prompt_line

_NUMERALS = (
    " _     _  _     _  _  _  _  _ ",
    "| |  | _| _||_||_ |_   ||_||_|",
    "|_|  ||_  _|  | _||_|  ||_| _|",
)


def state_text(state: State, numerals: bool = False, headline: str | None = None) -> str:
    """`headline` takes the place of the last entry's echo."""
    faces = _faces(state, numerals)
    indent = len(faces[0]) + 3 if faces else 0
    players = _players(state, COLUMNS - indent)
    board = [f"{a:{indent}}{b}".rstrip() for a, b in zip_longest(faces, players, fillvalue="")]
    lines = [
        echo(state) if headline is None else headline,
        title(state),
        *board,
        _figures(state),
        *_outcome(state),
        *(f"Note: {note.message}" for note in notes(state)),
        *_ways_on(state),
        prompt_line(state),
    ]
    return "\n".join(wrapped(filter(None, lines)))


def goal(rules: Rules) -> str:
    limits = [
        f"to {rules.target}" if rules.target else "",
        counted(rules.hands, "hand") if rules.hands else "",
    ]
    return " or ".join(filter(None, limits)) or "no target"


def title(state: State) -> str:
    unit = "hand" if state.rules.chain else "round"
    return f"== {state.setup.game}, {goal(state.rules)}: {unit} {state.number} =="


def _faces(state: State, numerals: bool) -> list[str]:
    drawn = [
        _face(number, direction, numerals)
        for number, direction in zip(state.ends, DIRECTIONS, strict=False)
    ]
    return [" ".join(rows) for rows in zip(*drawn, strict=True)]


def _face(number: int, direction: str, numerals: bool) -> list[str]:
    if numerals:
        rows = [row[3 * number : 3 * number + 3].center(5) for row in _NUMERALS]
    else:
        rows = [" ".join(row).replace(".", " ").upper() for row in FACES[number]]
    edge = "+-------+"
    return [edge, *(f"| {row} |" for row in rows), edge, f"{number} {direction}".center(len(edge))]


def _players(state: State, room: int) -> list[str]:
    seats, hand, rules = state.setup.seats, state.hand, state.rules
    table: dict[str, list[object]] = {
        "  Player": [f"{'>' if s == state.seat_in_turn else ' '} {state.names[s]}" for s in seats]
    }
    if rules.teams:
        table["Team"] = ["AB"[state.setup.side_of(seat)] for seat in seats]
    if rules.follows_tiles and rules.blind:
        table["Stack"] = [holding.stack for holding in hand.holdings]
        table["Discards"] = [holding.discards for holding in hand.holdings]
    elif rules.follows_tiles:
        table["Tiles"] = [holding.tiles for holding in hand.holdings]
    if hand.ending:
        table["Pips"] = [hand.pips(seat) for seat in seats]
    table["Score"] = list(state.scores.values())
    rows = [
        ["-" if cell is None else cell for cell in row] for row in zip(*table.values(), strict=True)
    ]
    return columns([list(table), *rows], "<" + ">" * (len(table) - 1), room)


def _figures(state: State) -> str:
    if not state.ends:
        return ""
    hand = state.hand
    players = len(hand.seats_in_play)
    passes = f"Misses {hand.passes}" if state.rules.blind else f"Passes {hand.passes} of {players}"
    figures = [
        "" if hand.ending and hand.ending.how == "out" else passes,
        f"Boneyard {state.boneyard}"
        if state.rules.has_boneyard and state.boneyard is not None
        else "",
        f"Pips {state.chain_pips} on the chain, {state.unplayed_pips} unplayed",
    ]
    return " | ".join(filter(None, figures))


def _outcome(state: State) -> list[str]:
    end_count = results.end_count_line(state)
    lines = [f"End count: {end_count}." if end_count else ""]
    gains = results.latest_gains(state)
    lines += [results.gain_line(state, gain) for gain in gains if gain.mark.kind == "bonus"]
    if state.hand.ending:
        ended = f"{results.how_it_ended(state)} {results.counts_line(state)}".strip()
        lines += [ended, *results.working_lines(state), *results.result_lines(state)]
    return lines


def _ways_on(state: State) -> list[str]:
    lines = []
    if offers.block_is_likely(state):
        lines.append("`blocked` ends the hand here.")
    seat = offers.may_hold_more(state)
    if seat is not None and state.last and isinstance(state.last.entry, Play):
        name = state.names[seat]
        lines.append(f"Not out? `fix tiles {as_word(name)} 1` makes up for a forgotten draw.")
    if state.phase == "counting" and (offer := offered_count(state.setup, state.hand)):
        lines.append(f"{state.names[offer[0]]} should have {offer[1]}; `count` accepts that.")
    if any(note.code == "opener-unknown" for note in notes(state)):
        lines.append("`fix opener NAME` names the opener.")
    if not state.rules.chain:
        lines.append("" if state.is_over else "Key `score NAME +N`.")
    elif not state.rules.follows_plays and state.phase in ("opening", "settled"):
        lines.append("When the hand ends, key `out NAME` or `blocked`.")
    return lines
