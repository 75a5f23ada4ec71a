"""What a table can do now. Front ends show these, and decide none of it."""

from enum import Enum, auto

from companion.core.engine import why_not_come_and_go
from companion.core.model.entries import Blocked, Count, Entry
from companion.core.notes import block_is_certain, may_hold_more
from companion.core.rules.choices import EndScoring, Tie
from companion.core.rules.conflicts import MOST_FOLLOWED
from companion.core.scoring import awards, bonuses
from companion.core.state import Phase, State
from companion.keeper.questions import count_wanted


class Action(Enum):
    LAY = auto()
    NO_MATCH = auto()
    DRAW_ALL = auto()
    NAME_A_MISS = auto()
    GLIMPSE = auto()
    HINT = auto()
    GO_OUT = auto()
    BLOCK = auto()
    REDEAL = auto()
    COUNT = auto()
    COUNT_BY_TILES = auto()
    COUNT_TOTAL = auto()
    EXPLAIN = auto()
    SCORE = auto()
    CLAIM = auto()
    NOT_OUT = auto()
    FIX_TURN = auto()
    FIX_TILES = auto()
    FIX_DISCARDS = auto()
    FIX_ENDS = auto()
    FIX_PLAYED = auto()
    FIX_UNPLAYED = auto()
    FIX_OPENER = auto()
    FORCE_LAY = auto()
    FORCE_PASS = auto()
    MEND = auto()
    FORGOTTEN_PASS = auto()
    WIN = auto()
    ROW = auto()
    MARK = auto()
    REWRITE = auto()
    SET_TARGET = auto()
    SET_KEYING = auto()
    SUBSTITUTE = auto()
    COME_AND_GO = auto()
    FINISH = auto()


def available(state: State) -> set[Action]:
    rules, hand, phase = state.rules, state.hand, state.phase
    playing, counting = phase == Phase.PLAYING, phase == Phase.COUNTING
    can_end = rules.chain and phase in (Phase.OPENING, Phase.PLAYING, Phase.SETTLED)
    can_draw = playing and hand.boneyard and not rules.blind
    scores_only = not state.ahead.rules.follows_plays
    applies = {
        Action.LAY: can_end and state.ahead.rules.follows_plays,
        Action.NO_MATCH: playing,
        Action.DRAW_ALL: can_draw,
        Action.NAME_A_MISS: playing and rules.blind,
        Action.GLIMPSE: can_end and rules.blind and rules.follows_plays,
        Action.HINT: playing,
        Action.GO_OUT: can_end,
        Action.BLOCK: can_end,
        Action.REDEAL: rules.chain and phase != Phase.OVER,
        Action.COUNT: counting,
        Action.COUNT_BY_TILES: counting and rules.highest <= MOST_FOLLOWED,
        Action.COUNT_TOTAL: counting and awards.only_the_sum_matters(state.setup, hand),
        Action.EXPLAIN: rules.chain,
        Action.SCORE: True,
        Action.CLAIM: bonuses.in_play(rules),
        Action.NOT_OUT: may_hold_more(state) is not None,
        Action.FIX_TURN: playing,
        Action.FIX_TILES: state.ends and rules.follows_tiles,
        Action.FIX_DISCARDS: state.ends and rules.follows_tiles and rules.blind,
        Action.FIX_ENDS: state.ends or (phase == Phase.OPENING and rules.follows_plays),
        Action.FIX_PLAYED: state.ends,
        Action.FIX_UNPLAYED: hand.chain.laid,
        Action.FIX_OPENER: rules.chain and rules.tie == Tie.LEADER,
        Action.FORCE_LAY: playing,
        Action.FORCE_PASS: can_draw,
        Action.MEND: rules.follows_plays and state.script.moves,
        Action.FORGOTTEN_PASS: rules.follows_plays and any(m.laid for m in state.script.moves[1:]),
        Action.WIN: not (state.is_over or rules.everyone_scores),
        Action.ROW: not state.is_over and rules.everyone_scores,
        Action.MARK: not state.is_over and scores_only and rules.end_scoring != EndScoring.NONE,
        Action.REWRITE: state.number > 1 or hand.ending or (hand.has_a_row and scores_only),
        Action.SET_TARGET: True,
        Action.SET_KEYING: not (
            state.is_over or rules.everyone_scores or state.setup.named_teams or state.setup.left
        ),
        Action.SUBSTITUTE: True,
        Action.COME_AND_GO: not (state.is_over or why_not_come_and_go(state)),
        Action.FINISH: not state.is_over,
    }
    return {action for action, now in applies.items() if now}


def suggested(state: State) -> Entry | None:
    """The entry that the record points to, for a single key to accept."""
    if block_is_certain(state):
        return Blocked()
    wanted = count_wanted(state)
    return Count() if wanted and wanted.offered is not None else None
