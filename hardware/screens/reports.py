"""Pages to read: a hand's result, the debrief, the scores, the sheet, a hint, the keys."""

from companion.core.model import proof
from companion.core.model.hand import How
from companion.core.notes import notes
from companion.core.state import State
from companion.keeper.questions import advice_now
from companion.language import tr, trc, trn
from companion.views.sheet import sheet_rows
from companion.wording import debrief, hint, results
from companion.wording.notes import note_line
from companion.wording.terms import goal
from hardware.ui.canvas import COLUMNS, LONGEST_NAME, Canvas, short_name
from hardware.ui.lists import Line, Page
from hardware.ui.screen import Bindings, Scene


def scores_line(state: State) -> str:
    return tr("Scores {scores}", scores=" ".join(map(str, state.side_scores)))


def result_page(scene: Scene, state: State, bindings: Bindings) -> Page:
    """The sum and each count at once; the debrief follows below them."""
    lines = _summary(scene, state)
    for seat, (player, score) in enumerate(state.scores.items()):
        lines.append((player, f"{_count(state, seat)} {score:4}"))
    if state.hand.ending:
        if state.result and state.result.started_again:
            lines.append(tr("All scores return to 0."))
        lines += debrief.why_it_ended(state)
        lines += [note_line(note) for note in notes(state)]
        lines += debrief.tiles_left_lines(state) if state.ends else []
        lines += results.working_lines(state)
    title = _winners_title(scene, state) if state.is_over else _ending_title(state)
    return Page("result", scene.flash or title, lines, bindings)


def settled_page(scene: Scene, state: State, bindings: Bindings) -> Page:
    """The result of a block that belongs to no match."""
    counts = [(player, _count(state, seat)) for seat, player in enumerate(state.names)]
    return Page("settled", _ending_title(state), [*_summary(scene, state), *counts], bindings)


def _summary(scene: Scene, state: State) -> list[Line]:
    result = state.result
    if result is None:
        return []
    lines: list[Line] = []
    for award in () if result.overshot else result.verdict.awards:
        points = results.award_sum(result, award, results.Form.BRIEF)
        lines += _award_lines(scene, state, award.side, points)
    for name, bonus in result.bonuses:
        lines.append((tr("Bonus: {title}", title=results.award_title(state, name)), f"+{bonus}"))
    if result.overshot or not result.winners:
        lines += results.result_lines(state)
    counts = [state.hand.pips(seat) for seat in state.setup.seats]
    if scene.canvas().short and result.how == How.BLOCKED and None not in counts:
        lines.append(tr("Pips {counts}", counts=" ".join(map(str, counts))))
    return lines


def _count(state: State, seat: int) -> str:
    pips = state.hand.pips(seat)
    if pips is None:
        return ""
    if seat in state.hand.seats_in_play:
        return trn("{n} pip", "{n} pips", pips)
    return trc("has no tiles left", "out")


def _award_lines(scene: Scene, state: State, side: int, points: str) -> list[Line]:
    """One row if at all possible, so that five players' counts fit below it."""
    names, players = _side_label(scene, state, side), len(state.setup.members(side))
    whole = trn(
        "{names} scores {points}", "{names} score {points}", players, names=names, points=points
    )
    for line in (whole, f"{names} +{points}"):
        if len(line) <= COLUMNS:
            return [line]
    return [trn("{names} scores", "{names} score", players, names=names), points]


def _ending_title(state: State) -> str:
    ending = state.hand.ending
    if ending and ending.how == How.OUT and ending.seat is not None:
        return tr("{name} went out", name=state.names[ending.seat])
    return tr("Blocked")


def _side_label(scene: Scene, state: State, side: int) -> str:
    """A team's names are cut further, to leave room on the row for what it scored."""
    canvas = Canvas(scene.size, state.names)
    names = [canvas.shown(state.names[seat]) for seat in state.setup.members(side)]
    return " & ".join(short_name(name, LONGEST_NAME if len(names) == 1 else 7) for name in names)


def _winners_title(scene: Scene, state: State) -> str:
    sides = state.winning_sides
    if len(sides) != 1:
        return tr("The match is shared!")
    names, players = _side_label(scene, state, sides[0]), len(state.setup.members(sides[0]))
    return trn("{names} won!", "{names} won!", players, names=names)


def debrief_page(scene: Scene) -> Page:
    state = scene.table.whole_state()
    if state.phase == "playing" and (lines := debrief.end_count_lines(state)):
        return Page("debrief", tr("The end count"), lines)
    explained = debrief.hand_to_explain(state)
    if not explained.hand.ending:
        return Page(
            "debrief", tr("Explain"), debrief.why_it_ended(state) or [tr("No hand has ended yet.")]
        )
    title = tr("Hand {number}: {ending}", number=explained.number, ending=_ending_title(explained))
    return Page("debrief", title, debrief.debrief_lines(explained))


def scores_page(scene: Scene) -> Page:
    state = scene.state
    lines: list[Line] = [(name, str(score)) for name, score in state.scores.items()]
    return Page("scores", tr("Scores, {goal}", goal=goal(state.rules)), lines)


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
        "sheet",
        tr("Sheet: {game}", game=state.setup.game),
        [*lines, results.standing_line(state), *totals],
    )


def hint_page(scene: Scene) -> Page:
    state = scene.state
    advice = advice_now(state)
    down = " ".join(
        f"{number}:{tiles}" for number, tiles, _ in proof.tiles_down(state.setup, state.hand)
    )
    lines = [
        hint.short_hint(state),
        hint.advice_line(advice) if advice else "",
        hint.fits_line(state),
        tr("Tiles down, by number: {counts}", counts=down),
        *hint.lack_lines(state),
    ]
    return Page("hint", tr("Hint"), lines)


def keys_page(scene: Scene) -> Page:
    return Page("keys", tr("The keys"), scene.layout.guide())
