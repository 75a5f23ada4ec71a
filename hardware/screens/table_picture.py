"""The table screen's picture, at both sizes.

Rows of text lie on the panel's eight-pixel pages, which keeps the patches small.
"""

from collections.abc import Sequence

from companion.core.model.entries import Draw, Pass
from companion.core.model.marks import MarkKind
from companion.core.notes import notes
from companion.core.state import State
from companion.language import all_of, any_of, tr, trc, trn
from companion.wording import results
from companion.wording.echo import brief_echo
from companion.wording.hint import no_match_word
from companion.wording.terms import capitalised, suit, tiles_held
from hardware.ui.canvas import COLUMNS, ROW, Canvas, as_many_as_fit, short_name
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
        reminder, _ = _reminder(state)
        news = reminder or results.end_sum(state, results.Form.BRIEF) or _advice(scene)
        pips = trn("{n} pip", "{n} pips", state.unplayed_pips)
        fits = len(canvas.shown(news)) + len(pips) < canvas.width // SMALL.width
        canvas.pair(
            5 * ROW, news or (_score(state) if _boneyard(state) else ""), pips if fits else ""
        )
        canvas.text(0, 6 * ROW, scene.flash or _last_entry(state))
    canvas.legend(as_many_as_fit(meanings, canvas.width))


def draw_short(
    canvas: Canvas, scene: Scene, keyed: str, complaint: str, meanings: Sequence[str]
) -> None:
    state = scene.state
    _faces(canvas, scene, 1)
    if complaint:
        rows = canvas.wrap(complaint, MIDDLE_WIDTH // SMALL.width)[:3]
        for row, line in enumerate([*rows, as_many_as_fit(meanings, MIDDLE_WIDTH)]):
            canvas.text(MIDDLE, row * ROW, line, room=MIDDLE_WIDTH)
        return
    arms = "".join(f"{mark}{n}" for mark, n in zip("▲▼", state.ends[2:], strict=False))
    _, reminder = _reminder(state)
    last = reminder or _brief_last_entry(scene)
    held = _held(state, brief=True)
    rows_of_pairs = [
        (short_name(canvas.shown(state.turn or ""), 12 - len(held)), held),
        (_brief_passes_and_boneyard(state), str(state.unplayed_pips)),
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
    if not state.rules.blind:
        return str(tiles) if brief else tiles_held(tiles)
    if brief:
        return f"{holding.stack}+{holding.discards}"
    return tr("stack {stack} disc {discards}", stack=holding.stack, discards=holding.discards)


def _passes(state: State) -> str:
    hand = state.hand
    if state.rules.blind:
        return tr("Misses {misses}", misses=hand.passes)
    return tr("Pass {passes} of {players}", passes=hand.passes, players=len(hand.seats_in_play))


def _boneyard(state: State) -> str:
    followed = state.rules.has_boneyard and state.boneyard is not None
    return tr("Boneyard {tiles}", tiles=state.boneyard) if followed else ""


def _brief_passes_and_boneyard(state: State) -> str:
    hand = state.hand
    if state.rules.blind:
        passes = trc("very short", "M{misses}", misses=hand.passes)
    else:
        passes = trc(
            "very short", "P{passes}/{players}", passes=hand.passes, players=len(hand.seats_in_play)
        )
    boneyard = trc("very short", "Y{boneyard}", boneyard=state.boneyard)
    return f"{passes} {boneyard}" if _boneyard(state) else passes


def _score(state: State) -> str:
    return tr("Score {points}", points=state.scores[state.turn]) if state.turn else ""


def _reminder(state: State) -> tuple[str, str]:
    """The most pressing thing that the table must not miss: for a whole row, and in brief."""
    noted = {note.code: note.values for note in notes(state)}
    if state.hand.from_boneyard:
        return tr("Now a boneyard tile"), trc("very short", "boneyard")
    if "glimpsed" in noted:
        tile = noted["glimpsed"]["tile"]
        turn = tr("Turn the glimpsed {tile}", tile=tile) if tile else tr("Turn the glimpsed tile")
        return turn, trc("very short", "glimpsed")
    if "pick-up" in noted:
        return tr("Pick up and shuffle"), trc("very short", "pick up")
    if "closed" in noted:
        suits = all_of(map(suit, noted["closed"]["numbers"]))
        closed = tr("Closed: {suits} ran out", suits=suits)
        if len(closed) > COLUMNS:
            closed = capitalised(tr("{suits} ran out", suits=suits))
        return closed, trc("very short", "closed")
    if "round-missed" in noted:
        return tr("All missed. Blocked?"), trc("very short", "blocked?")
    if "could-have-played" in noted:
        return tr("Had a match? Key missed?"), trc("very short", "missed?")
    return "", ""


def _advice(scene: Scene) -> str:
    """The learner's short form: the numbers to match, and what to do without them."""
    state = scene.state
    if not scene.preferences.learner:
        return ""
    numbers = any_of(dict.fromkeys(state.ends))
    return tr("Need {numbers}, else {action}", numbers=numbers, action=no_match_word(state))


def _last_entry(state: State) -> str:
    scored = [gain for gain in results.latest_gains(state) if gain.points]
    if not scored:
        return brief_echo(state)
    gain, tile = scored[-1], state.hand.chain.laid[-1].tile
    if gain.mark.kind == MarkKind.BONUS:
        return f"{tile} {results.mark_label(gain.mark)} +{gain.points}"
    name = state.names[gain.mark.seat]
    return tr("{name} {tile} scores {points}", name=name, tile=tile, points=gain.points)


def _brief_last_entry(scene: Scene) -> str:
    state = scene.state
    entry = state.last.entry if state.last else None
    if scene.brief_flash:
        return scene.brief_flash
    if isinstance(entry, Draw):
        return trc("very short", "draw")
    if isinstance(entry, Pass) or state.hand.passes:
        return trc("very short", "miss") if state.rules.blind else trc("very short", "pass")
    return str(state.hand.chain.laid[-1].tile) if state.hand.chain.laid else ""


def _brief_sum(state: State) -> str:
    gains = results.latest_gains(state)
    points = sum(gain.points for gain in gains)
    if points and gains[-1].mark.kind == MarkKind.BONUS:
        return results.mark_label(gains[-1].mark)
    if not points:
        return results.end_sum(state, results.Form.BRIEF)
    whole = f"{results.end_sum(state, results.Form.BRIEF)} +{points}".strip()
    return (
        whole
        if len(whole) <= MIDDLE_WIDTH // SMALL.width
        else trc("very short", "scores {points}", points=points)
    )
