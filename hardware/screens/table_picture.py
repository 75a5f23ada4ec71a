"""The table screen's picture, at both sizes.

Rows of text lie on the panel's eight-pixel pages, which keeps the patches small.
"""

from collections.abc import Sequence

from companion.core.model import proof
from companion.core.model.entries import Draw, Pass
from companion.core.notes import block_is_likely, notes
from companion.core.state import State
from companion.phrases import capitalised, counted, listed
from companion.wording import results
from companion.wording.echo import echo
from companion.wording.hint import no_match_word
from companion.wording.notes import ran_out_line
from hardware.ui.canvas import ROW, Canvas, as_many_as_fit, short_name
from hardware.ui.fonts import FACE_WIDTH, LARGE, MEDIUM, SMALL
from hardware.ui.screen import Scene

MIDDLE = FACE_WIDTH + 2
MIDDLE_WIDTH = 128 - 2 * MIDDLE


def draw_tall(
    canvas: Canvas, scene: Scene, keyed: str, complaint: str, meanings: Sequence[str]
) -> None:
    state = scene.state
    canvas.pair(0, state.turn or "", _held(state))
    _faces(canvas, scene, ROW + 1)
    _cursor_and_arms(canvas, state, keyed)
    for row, figure in enumerate([_passes(state), _boneyard(state) or _score(state)], 3):
        canvas.text(MIDDLE, row * ROW, figure, room=MIDDLE_WIDTH, align=0.5)
    if complaint:
        for row, line in enumerate(canvas.wrap(complaint, canvas.width // SMALL.width)[:2], 5):
            canvas.text(0, row * ROW, line)
    else:
        news = _reminder(state) or results.end_sum(state, results.Form.BRIEF) or _advice(scene)
        pips = f"{state.unplayed_pips} pips"
        fits = len(canvas.shown(news)) + len(pips) < canvas.width // SMALL.width
        canvas.pair(5 * ROW, news or (_score(state) if _boneyard(state) else ""), pips * fits)
        canvas.text(0, 6 * ROW, scene.flash or _last_entry(state))
    canvas.legend(as_many_as_fit(meanings, canvas.width))


def draw_short(
    canvas: Canvas, scene: Scene, keyed: str, complaint: str, meanings: Sequence[str]
) -> None:
    state, hand = scene.state, scene.state.hand
    _faces(canvas, scene, 1)
    if complaint:
        rows = canvas.wrap(complaint, MIDDLE_WIDTH // SMALL.width)[:3]
        for row, line in enumerate([*rows, as_many_as_fit(meanings, MIDDLE_WIDTH)]):
            canvas.text(MIDDLE, row * ROW, line, room=MIDDLE_WIDTH)
        return
    passes = f"M{hand.passes}" if state.rules.blind else f"P{hand.passes}/{len(hand.seats_in_play)}"
    boneyard = f" Y{state.boneyard}" if _boneyard(state) else ""
    arms = "".join(f"{mark}{n}" for mark, n in zip("▲▼", state.ends[2:], strict=False))
    last = _brief_reminder(state) or _brief_last_entry(scene)
    held = _held(state, brief=True)
    rows_of_pairs = [
        (short_name(canvas.shown(state.turn or ""), 12 - len(held)), held),
        (passes + boneyard, str(state.unplayed_pips)),
        _beside(keyed, arms, last),
        (_brief_sum(state) or as_many_as_fit(meanings, MIDDLE_WIDTH), ""),
    ]
    for row, (label, value) in enumerate(rows_of_pairs):
        canvas.pair(row * ROW, label, value, left=MIDDLE, room=MIDDLE_WIDTH)


def _beside(keyed: str, arms: str, last: str) -> tuple[str, str]:
    first = (f"[{keyed}]" if keyed else "") + arms
    room = MIDDLE_WIDTH // SMALL.width - len(first) - 1
    return (first, last[:room]) if first else (last, "")


def _faces(canvas: Canvas, scene: Scene, top: int) -> None:
    numerals = scene.preferences.numbers == "numerals"
    left, right, *_ = scene.state.ends
    canvas.face(0, top, left, numerals)
    canvas.face(canvas.width - FACE_WIDTH, top, right, numerals)


def _cursor_and_arms(canvas: Canvas, state: State, keyed: str) -> None:
    if keyed:
        canvas.digits(canvas.width // 2, ROW, keyed, inverted=len(state.ends) > 2)
    if arms := state.ends[2:]:
        for left, mark, number in zip((MIDDLE + 2, MIDDLE + 50), "▲▼", arms, strict=True):
            canvas.text(left, ROW + 3, mark, MEDIUM, room=MEDIUM.width)
            canvas.digits(left + MEDIUM.width + LARGE.width // 2, ROW, str(number))
    elif keyed.isdigit():
        canvas.text(canvas.width // 2 - 14, ROW + 3, "▲", MEDIUM, room=MEDIUM.width)
        canvas.text(canvas.width // 2 + 8, ROW + 3, "▼", MEDIUM, room=MEDIUM.width)


def _held(state: State, brief: bool = False) -> str:
    seat = state.seat_in_turn
    if seat is None or (tiles := state.tiles(seat)) is None:
        return ""
    holding = state.hand.holdings[seat]
    if state.rules.blind:
        return ("{}+{}" if brief else "stack {} disc {}").format(holding.stack, holding.discards)
    return str(tiles) if brief else counted(tiles, "tile")


def _passes(state: State) -> str:
    hand = state.hand
    if state.rules.blind:
        return f"Misses {hand.passes}"
    return f"Pass {hand.passes} of {len(hand.seats_in_play)}"


def _boneyard(state: State) -> str:
    followed = state.rules.has_boneyard and state.boneyard is not None
    return f"Boneyard {state.boneyard}" if followed else ""


def _score(state: State) -> str:
    return f"Score {state.scores[state.turn]}" if state.turn else ""


def _reminders(state: State) -> list[tuple[str, str]]:
    """What the table must not miss, most pressing first: for a whole row, and in brief."""
    codes = {note.code for note in notes(state)}
    seat = state.seat_in_turn
    glimpsed = None if seat is None else state.hand.holdings[seat].glimpsed_tile
    closed = (
        capitalised(ran_out_line(proof.ran_out(state.setup, state.hand))[4:-1])
        if state.closed
        else ""
    )
    possible = [
        (state.hand.from_boneyard, "Now a boneyard tile", "boneyard"),
        ("glimpsed" in codes, f"Turn the glimpsed {glimpsed or 'tile'}", "glimpsed"),
        ("pick-up" in codes, "Pick up and shuffle", "pick up"),
        (state.closed, f"Closed: {closed.lower()}" if len(closed) < 18 else closed, "closed"),
        (block_is_likely(state), "All missed. Blocked?", "blocked?"),
        ("could-have-played" in codes, "Had a match? Key missed?", "missed?"),
    ]
    return [(long, brief) for applies, long, brief in possible if applies]


def _reminder(state: State) -> str:
    return next((long for long, _ in _reminders(state)), "")


def _brief_reminder(state: State) -> str:
    return next((brief for _, brief in _reminders(state)), "")


def _advice(scene: Scene) -> str:
    """The learner's short form: the numbers to match, and what to do without them."""
    state = scene.state
    if not scene.preferences.learner:
        return ""
    otherwise = no_match_word(state)
    return f"Need {listed(dict.fromkeys(state.ends), 'or')}, else {otherwise}"


def _last_entry(state: State) -> str:
    scored = [gain for gain in results.latest_gains(state) if gain.points]
    if not scored:
        return brief_echo(state)
    gain, tile = scored[-1], state.hand.chain.laid[-1].tile
    if gain.mark.kind == "bonus":
        return f"{tile} {results.mark_label(gain.mark)} +{gain.points}"
    return f"{state.names[gain.mark.seat]} {tile} scores {gain.points}"


def brief_echo(state: State) -> str:
    """The last entry in one row."""
    entry = state.last.entry if state.last else None
    if isinstance(entry, Draw) and state.turn:
        return f"{state.turn} drew {state.hand.drawn}"
    return echo(state).removeprefix("Keyed ").strip("`.").replace("missed with", "missed")


def _brief_last_entry(scene: Scene) -> str:
    state = scene.state
    entry = state.last.entry if state.last else None
    if scene.flash:
        return scene.flash.partition(":")[0].lower()
    if isinstance(entry, Draw | Pass) or state.hand.passes:
        return "miss" if state.rules.blind else type(entry).__name__.lower()
    return str(state.hand.chain.laid[-1].tile) if state.hand.chain.laid else ""


def _brief_sum(state: State) -> str:
    gains = results.latest_gains(state)
    points = sum(gain.points for gain in gains)
    if points and gains[-1].mark.kind == "bonus":
        return results.mark_label(gains[-1].mark)
    if not points:
        return results.end_sum(state, results.Form.BRIEF)
    whole = f"{results.end_sum(state, results.Form.BRIEF)} +{points}".strip()
    return whole if len(whole) <= MIDDLE_WIDTH // SMALL.width else f"scores {points}"
