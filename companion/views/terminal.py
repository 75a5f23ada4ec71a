"""The state as the terminal shows it: plain ASCII, no colour, 80 columns."""

from itertools import zip_longest

from companion.core.model import proof
from companion.core.model.entries import Play
from companion.core.model.hand import How
from companion.core.notes import block_is_likely, may_hold_more, notes
from companion.core.state import Phase, State
from companion.keeper.questions import count_wanted
from companion.language import all_of, sentences, tr
from companion.notation.words import as_word
from companion.views.faces import FACES
from companion.views.layout import COLUMNS, columns, wrapped
from companion.wording import hint, results
from companion.wording.echo import echo
from companion.wording.notes import note_line
from companion.wording.speech import prompt_line
from companion.wording.terms import direction_word, goal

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
        *(tr("Note: {note}", note=note_line(note)) for note in notes(state)),
        *_ways_on(state),
        prompt_line(state),
    ]
    return "\n".join(wrapped(filter(None, lines)))


def title(state: State) -> str:
    said = {"game": state.setup.game, "goal": goal(state.rules), "number": state.number}
    if state.rules.chain:
        return tr("== {game}, {goal}: hand {number} ==", **said)
    return tr("== {game}, {goal}: round {number} ==", **said)


def hint_text(state: State) -> str:
    if state.phase != Phase.PLAYING:
        lines = [tr("No tile is waiting to be matched."), prompt_line(state)]
        return "\n".join(wrapped(lines)).strip()
    numbers, down, in_set = zip(*proof.tiles_down(state.setup, state.hand), strict=True)
    rows = [(tr("Number"), *numbers), (tr("Tiles down"), *down), (tr("Out of"), *in_set)]
    lines = [
        tr("The open ends are {ends}.", ends=all_of(state.ends)),
        hint.short_hint(state),
        hint.fits_line(state),
        *columns(rows, "<" + ">" * len(numbers)),
        *hint.lack_lines(state),
    ]
    return "\n".join(wrapped(lines, "  "))


def _faces(state: State, numerals: bool) -> list[str]:
    drawn = [_face(number, direction_word(end), numerals) for end, number in enumerate(state.ends)]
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
        "  " + tr("Player"): [
            f"{'>' if s == state.seat_in_turn else ' '} {state.names[s]}" for s in seats
        ]
    }
    if rules.teams:
        table[tr("Team")] = ["AB"[state.setup.side_of(seat)] for seat in seats]
    if rules.follows_tiles and rules.blind:
        table[tr("Stack")] = [holding.stack for holding in hand.holdings]
        table[tr("Discards")] = [holding.discards for holding in hand.holdings]
    elif rules.follows_tiles:
        table[tr("Tiles")] = [holding.tiles for holding in hand.holdings]
    if hand.ending:
        table[tr("Pips")] = [hand.pips(seat) for seat in seats]
    table[tr("Score")] = list(state.scores.values())
    rows = [
        ["-" if cell is None else cell for cell in row] for row in zip(*table.values(), strict=True)
    ]
    return columns([list(table), *rows], "<" + ">" * (len(table) - 1), room)


def _figures(state: State) -> str:
    if not state.ends:
        return ""
    hand, figures = state.hand, []
    if not (hand.ending and hand.ending.how == How.OUT):
        figures.append(
            tr("Misses {misses}", misses=hand.passes)
            if state.rules.blind
            else tr(
                "Passes {passes} of {players}", passes=hand.passes, players=len(hand.seats_in_play)
            )
        )
    if state.rules.has_boneyard and state.boneyard is not None:
        figures.append(tr("Boneyard {tiles}", tiles=state.boneyard))
    pips = tr(
        "Pips {chain} on the chain, {unplayed} unplayed",
        chain=state.chain_pips,
        unplayed=state.unplayed_pips,
    )
    return " | ".join([*figures, pips])


def _outcome(state: State) -> list[str]:
    end_count = results.end_count_line(state)
    lines = [tr("End count: {count}.", count=end_count) if end_count else ""]
    lines += results.latest_bonus_lines(state)
    if state.hand.ending:
        ended = sentences(results.how_it_ended(state), results.counts_line(state))
        lines += [ended, *results.working_lines(state), *results.result_lines(state)]
    return lines


def _ways_on(state: State) -> list[str]:
    lines = []
    if block_is_likely(state):
        lines.append(tr("`blocked` ends the hand here."))
    seat = may_hold_more(state)
    if seat is not None and state.last and isinstance(state.last.entry, Play):
        who = as_word(state.names[seat])
        lines.append(tr("Not out? `fix tiles {who} 1` makes up for a forgotten draw.", who=who))
    if (wanted := count_wanted(state)) and wanted.offered is not None:
        name = state.names[wanted.seat]
        lines.append(
            tr("{name} should have {pips}; `count` accepts that.", name=name, pips=wanted.offered)
        )
    if any(note.code == "opener-unknown" for note in notes(state)):
        lines.append(tr("`fix opener NAME` names the opener."))
    if not state.rules.chain:
        lines.append("" if state.is_over else tr("Key `score NAME +N`."))
    elif not state.rules.follows_plays and state.phase in (Phase.OPENING, Phase.SETTLED):
        lines.append(tr("When the hand ends, key `out NAME` or `blocked`."))
    return lines
