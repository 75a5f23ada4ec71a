"""Pages to read: a hand's result, the debrief, the scores, the sheet, a hint, the keys."""

from companion.core.model import proof
from companion.core.notes import notes
from companion.core.state import State
from companion.views.sheet import sheet_rows
from companion.wording import debrief, hint, results
from companion.wording.notes import note_line
from companion.wording.terms import goal
from hardware.ui.canvas import LONGEST_NAME, Canvas, short_name
from hardware.ui.lists import Line, Page
from hardware.ui.screen import Keys, Scene

_COLUMNS = 25


def scores_line(state: State) -> str:
    return "Scores " + " ".join(map(str, state.side_scores))


def result_page(scene: Scene, state: State, keys: Keys, name: str = "result") -> Page:
    """The sum and each count at once; the debrief follows below them."""
    result, setup = state.result, state.setup
    lines: list[Line] = []
    if result:
        for award in () if result.overshot else result.verdict.awards:
            lines += _award_lines(
                _side_label(scene, state, award.side),
                "score" if setup.rules.teams else "scores",
                results.award_sum(result, award, results.Form.BRIEF),
            )
        lines += [
            (f"Bonus: {results.award_title(state, title)}", f"+{points}")
            for title, points in result.bonuses
        ]
        lines += results.result_lines(state) if result.overshot or not result.winners else []
    counts = [state.hand.pips(seat) for seat in setup.seats]
    if scene.size[1] < 64 and result and result.how == "blocked" and None not in counts:
        lines.append("Pips " + " ".join(map(str, counts)))
    for seat, (player, score) in enumerate(state.scores.items()):
        pips = counts[seat]
        count = (
            "" if pips is None else f"{pips} pips" if seat in state.hand.seats_in_play else "out"
        )
        lines.append((player, f"{count} {score:4}" if name == "result" else f"{pips} pips"))
    if name == "result" and state.hand.ending:
        lines += ["All scores return to 0."] if result and result.started_again else []
        lines += debrief.why_it_ended(state)
        lines += [note_line(note) for note in notes(state)]
        lines += debrief.tiles_left_lines(state) if state.ends else []
        lines += results.working_lines(state)
    title = (
        _winners_title(scene, state) if state.is_over else results.how_it_ended(state).rstrip(".")
    )
    return Page(name, scene.flash or title, lines, keys)


def _award_lines(side: str, verb: str, arithmetic: str) -> list[Line]:
    """One row if at all possible, so that five players' counts fit below it."""
    for line in (f"{side} {verb} {arithmetic}", f"{side} +{arithmetic}"):
        if len(line) <= _COLUMNS:
            return [line]
    return [f"{side} {verb}", arithmetic]


def _side_label(scene: Scene, state: State, side: int) -> str:
    """A team's names are cut further, to leave room on the row for what it scored."""
    canvas = Canvas(scene.size, state.names)
    names = [canvas.shown(state.names[seat]) for seat in state.setup.members(side)]
    return " & ".join(short_name(name, LONGEST_NAME if len(names) == 1 else 7) for name in names)


def _winners_title(scene: Scene, state: State) -> str:
    sides = state.winning_sides
    return (
        f"{_side_label(scene, state, sides[0])} won!" if len(sides) == 1 else "The match is shared!"
    )


def debrief_page(scene: Scene) -> Page:
    state = scene.table.whole_state()
    if state.phase == "playing" and (lines := debrief.end_count_lines(state)):
        return Page("debrief", "The end count", lines)
    explained = debrief.hand_to_explain(state)
    if not explained.hand.ending:
        return Page("debrief", "Explain", debrief.why_it_ended(state) or ["No hand has ended yet."])
    title = f"Hand {explained.number}: {results.how_it_ended(explained).rstrip('.')}"
    return Page("debrief", title, debrief.debrief_lines(explained))


def scores_page(scene: Scene) -> Page:
    state = scene.state
    lines: list[Line] = [(name, str(score)) for name, score in state.scores.items()]
    return Page("scores", f"Scores, {goal(state.rules)}", lines)


def sheet_page(scene: Scene) -> Page:
    state = scene.table.whole_state()
    lines: list[Line] = []
    for row in sheet_rows(state):
        lines.append(f"{row.state.number}. {row.summary}")
        lines += [
            (f" {state.setup.side_name(side)}", f"{points:+} = {row.totals[side]}")
            for side, points in enumerate(row.points)
            if points
        ]
    totals: list[Line] = [(name, str(score)) for name, score in state.scores.items()]
    return Page(
        "sheet", f"Sheet: {state.setup.game}", [*lines, results.standing_line(state), *totals]
    )


def hint_page(scene: Scene) -> Page:
    state = scene.state
    both = list(dict.fromkeys(state.ends))
    fits_both = len(both) == 2 and any(
        set(t) == set(both) for t in proof.fitting(state.setup, state.hand)
    )
    down = " ".join(
        f"{number}:{tiles}" for number, tiles, _ in proof.tiles_down(state.setup, state.hand)
    )
    lines = [
        hint.short_hint(state),
        hint.advice_line(state.hand.chain.advice(both)) if state.rules.blind and fits_both else "",
        hint.fits_line(state),
        f"Tiles down, by number: {down}",
        *hint.lack_lines(state),
    ]
    return Page("hint", "Hint", lines)


def keys_page(scene: Scene) -> Page:
    def named(key: str) -> str:
        return scene.key_name(key).strip()

    no_match = named("a" if scene.has_joystick else "centre")
    lines = []
    if scene.has_joystick:
        lines += ["▲▼ the number that the tile leaves open.", "◀▶ lay it on that end."]
        lines += ["Hold ◀ or ▶ for a spinner's upper or lower arm."]
    if scene.layout == "panel":
        lines += ["Top two rows: the left end becomes 0 to 6. Bottom two: the right end."]
        lines += ["Hold Undo for the menu. Elsewhere, and in bigger games, use the small labels:"]
    if scene.has_digits:
        lines += ["Two digits lay a tile; a third picks the end."]
    lines += [
        f"{no_match} no match: draw, pass or miss. Hold it to draw all, or to take a block.",
        f"{named('b')} undo, or back. Hold it to redo.",
        f"{named('centre')} confirms, {named('a')} is the menu, on every other screen.",
        f"{named('centre' if scene.has_joystick else 'a')} the menu, at the table.",
    ]
    return Page("keys", "The keys", lines)
