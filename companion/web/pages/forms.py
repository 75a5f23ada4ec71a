"""From a form that was sent to the entries that it stands for."""

from collections.abc import Callable, Sequence

from companion.core.model.chain import End
from companion.core.model.entries import (
    Amend,
    Count,
    Entry,
    Fix,
    Glimpse,
    Join,
    MarkUp,
    Mend,
    Miss,
    Play,
    Round,
    Score,
    Step,
    Substitute,
    Won,
)
from companion.core.state import State
from companion.core.tiles import Tile
from companion.keeper import fixing, pad
from companion.notation.names import checked_name
from companion.notation.readers import read_hand, read_reason
from companion.notation.sums import added_up
from companion.notation.tiles import read_tile
from companion.web.pages.given import (
    Given,
    carried,
    number,
    optional_number,
    out_of_date,
    place,
    taken,
)


def commands_in(given: Given, state: State) -> list[Entry | Step]:
    if "entry" in given:
        return [taken(given["entry"], state)]
    if (form := _FORMS.get(given.get("form", ""))) is None:
        raise out_of_date()
    made = form(given, state)
    # Read back as a record would be, so that a form can key nothing that a line could not.
    entries = made if isinstance(made, list) else [made]
    return [taken(carried(each, state), state) for each in entries]


def series(given: Given, prefix: str) -> list[str]:
    """The names of a form's fields of one kind, in their order on the page."""
    return [name for name in given if name.startswith(f"{prefix}-")]


def count_text(given: Given, name: str) -> str:
    """Pips, which may be a sum, or tiles as in `6-3+0-0`."""
    text = given.get(name, "").strip().rstrip("+")
    return text if "-" in text else str(number(given, name))


def _seat(given: Given, state: State) -> int:
    return place(given, "seat", state.names)


def _tile(given: Given) -> Tile:
    return read_tile(given.get("tile", ""))


def _count(given: Given, state: State) -> Count:
    return read_hand(count_text(given, "count"), Count(_seat(given, state)))


def _recount(given: Given, state: State) -> Count:
    texts = added_up([count_text(given, name) for name in series(given, "count")])
    hands = [read_hand(text, Count()) for text in texts]
    pips = tuple(each.pips[0] if each.pips else state.setup.worth(each.tiles) for each in hands)
    return Count(pips=pips, hand=optional_number(given, "hand"))


def _row(given: Given, state: State) -> list[Entry]:
    points = tuple(number(given, name, signed=True) for name in series(given, "points"))
    if (hand := optional_number(given, "hand")) is not None:
        return [Round(points, hand=hand)]
    if len(points) != len(pad.sides_to_ask(state)):
        raise out_of_date()
    return pad.row_entries(state, points)


def _lay(given: Given, state: State) -> Play | Mend:
    seat = _seat(given, state) if given.get("seat") else None
    play = Play(_tile(given), by=seat)
    return Mend(number(given, "move"), play) if "move" in given else play


def _each_player(
    given: Given, state: State, recorded: Sequence[int]
) -> tuple[tuple[int, int], ...]:
    """Those that differ; or all of them, since a fix must say something."""
    now = tuple((seat, number(given, f"held-{seat}")) for seat in state.setup.seats)
    return tuple((seat, n) for seat, n in now if n != recorded[seat]) or now


def _ends(given: Given, state: State) -> Fix:
    ends = [
        End(number(given, name), given.get(name.replace("end", "double")) == "1")
        for name in series(given, "end")
    ]
    if not fixing.doubles_matter(state):
        ends = fixing.likely_ends(state, [end.number for end in ends])
    played = ((_tile(given), _seat(given, state)),) if "tile" in given else ()
    fix = fixing.fix_of_ends(state, ends, played)
    return fix._replace(turn=place(given, "turn", state.names)) if "turn" in given else fix


def _limits(given: Given, state: State) -> Amend:
    now = {"target": state.rules.target, "hands": state.rules.hands}
    asked = {key: optional_number(given, key) or None for key in now}
    changed = [key for key in now if asked[key] != now[key]] or ["target"]
    return Amend(tuple((key, str(asked[key] or "none")) for key in changed))


_FORMS: dict[str, Callable[[Given, State], Entry | list[Entry]]] = {
    "count": _count,
    "recount": _recount,
    "total": lambda given, _: Count(total=number(given, "pips")),
    "won": lambda given, state: Won(
        _seat(given, state), number(given, "points"), optional_number(given, "hand")
    ),
    "mark": lambda given, state: MarkUp(_seat(given, state), number(given, "points")),
    "row": _row,
    "score": lambda given, state: Score(
        _seat(given, state),
        number(given, "points", signed=True),
        read_reason(given.get("reason", "")),
    ),
    "lay": _lay,
    "miss": lambda given, _: Miss(_tile(given)),
    "glimpse": lambda given, state: Glimpse(
        _seat(given, state), _tile(given) if "tile" in given else None
    ),
    "not-out": lambda given, state: Fix(tiles=((_seat(given, state), number(given, "tiles")),)),
    "tiles": lambda given, state: Fix(
        tiles=_each_player(given, state, [each.tiles or 0 for each in state.hand.holdings])
    ),
    "discards": lambda given, state: Fix(
        discards=_each_player(given, state, [each.discards for each in state.hand.holdings])
    ),
    "ends": _ends,
    "limits": _limits,
    "join": lambda given, _: Join(
        checked_name(given.get("name", "")), optional_number(given, "points", signed=True)
    ),
    "substitute": lambda given, state: Substitute(
        _seat(given, state), checked_name(given.get("name", ""))
    ),
}
