"""Which of the tiles in a photo are the chain, if all of it can be seen."""

from companion.camera.vision.joins import Run, runs_of
from companion.camera.vision.table_view import TableView
from companion.core.play.checks import check_in_set
from companion.core.state import State
from companion.core.tiles import DOUBLE_BLANK, Tile, heaviest_first
from companion.errors import Refusal
from companion.language import any_of, tr

# In tiles' widths. Whatever has its centre this near to an end may be more of the chain.
NEAR_AN_END = 2.6
# A face that shows this near to an end is touching it.
TOUCHING = 1.2
# With less room than this beyond an end, the chain may go on out of sight.
LEAST_ROOM = 0.9
MOST_MISTAKEN = 3


def check_has_a_chain(state: State) -> None:
    """Before the slow part."""
    if not state.rules.chain:
        raise Refusal.of("not-in-game.no-chain", sides=len(state.setup.sides_seated))
    if not state.rules.follows_plays:
        raise Refusal.of("not-keyed", setup=state.setup)
    if state.hand.written:
        raise Refusal.of("wrong-phase.written")
    if not state.ends and state.seat_in_turn is None:
        reason = tr("A photo cannot show who opened.")
        raise Refusal("wrong-phase", reason, tr("Key the first tile, then take the photo."))


def chain_in(view: TableView, state: State) -> Run:
    recorded, runs = state.hand.chain.tiles, runs_of(view.tiles)
    if not runs:
        way_on = tr("Take it from above, in good light, with the chain filling the photo.")
        raise _unreadable(tr("No tiles can be seen in the photo."), way_on)

    def likeness(run: Run) -> tuple[int, int, float]:
        return len(recorded.intersection(run.tiles)), len(run), -run.gap_to(view.size / 2)

    run = max(runs, key=likeness)
    _check_whole(view, run, [each for each in runs if each is not run], state)
    for tile in run.tiles:
        check_in_set(state.setup, tile)
    absent = recorded.difference(run.tiles)
    if len(absent) > min(MOST_MISTAKEN, max(len(recorded) // 2, 1)):
        reason = tr("That is not the chain of hand {number}.", number=state.number)
        raise _unreadable(reason, tr("If another hand has begun, key its first tile."))
    if absent:
        _check_gone(view, run, absent)
    return run


def _check_gone(view: TableView, run: Run, absent: frozenset[Tile]) -> None:
    """A tile is not gone while it shows elsewhere, or anything unread could be it."""
    if astray := absent.intersection(each.tile for each in view.tiles):
        raise _unjoined(max(astray))
    # A face with faint pips can pass for a back.
    if any(not each.is_face_down or run.gap_to(each.centre) < 2 for each in view.unread):
        reason = tr(
            "A tile cannot be read, and may be {tiles}.", tiles=any_of(heaviest_first(absent))
        )
        raise _unreadable(reason, tr("Move other tiles out of view, and take it again closer."))


def _check_whole(view: TableView, run: Run, others: list[Run], state: State) -> None:
    ends = list(run.open_points())
    if state.rules.spinner:
        known = state.hand.chain.spinner
        spinners = [each for t, each in run.tiles.items() if t.is_double and known in (t, None)]
        ends += [(lying, at) for lying in spinners for at in lying.middles]

    def is_near(point: complex, reach: float = NEAR_AN_END) -> bool:
        return any(abs(lying.in_widths(point - at)) < reach for lying, at in ends)

    unread = [each for each in view.unread if is_near(each.centre)]
    if any(each.is_cut for each in unread) or any(view.room_at(*end) < LEAST_ROOM for end in ends):
        reason = tr("The chain runs to the edge of the photo.")
        raise _unreadable(reason, tr("Leave some table showing all round the tiles."))
    doubts = [each.centre for each in unread if not each.is_face_down]
    doubts += [point for point in view.strays if is_near(point, TOUCHING)]
    if doubts:
        beside = min(run.tiles.values(), key=lambda lying: lying.gap_to(doubts[0]))
        reason = tr("The tile next to {tile} cannot be read.", tile=beside.tile)
        raise _unreadable(
            reason, tr("Take it again from straight above, closer and in even light.")
        )
    recorded = state.hand.chain.tiles - run.tiles.keys()
    for other in others:
        for tile, lying in other.tiles.items():
            is_astray = tile in recorded and len(other) > 1
            # A tile's back can pass for the double blank.
            if is_astray or (is_near(lying.centre) and (tile != DOUBLE_BLANK or tile in recorded)):
                raise _unjoined(tile)
    if run.is_tangled:
        reason = tr("The chain touches itself, or shows a tile twice.")
        raise _unreadable(reason, tr("Move its ends apart, and take it again."))


def _unjoined(tile: Tile) -> Refusal:
    reason = tr("{tile} does not join the rest of the chain.", tile=tile)
    return _unreadable(reason, tr("Close any gap, and move other tiles away."))


def _unreadable(reason: str, way_on: str) -> Refusal:
    return Refusal("unreadable-photo", reason, way_on)
