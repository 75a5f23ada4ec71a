"""A game's settings, and a table's set-up: the game, its rules and who plays."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from companion.core.rules.choices import (
    ArmsOpen,
    AwardRule,
    BlockWinner,
    EndScoring,
    Finish,
    Keyed,
    NextLead,
    NoMatch,
    Opening,
    Rounding,
    Tie,
    Wins,
)
from companion.core.tiles import Tile, tile_set

MOST_PLAYERS = 10
TEAM_SEATS = 4


class Rules(NamedTuple):
    """Every setting, with its default. `settings.py` checks them.

    A stored match lacks the settings that were added after it, so a new setting's default must
    leave older games as they were.
    """

    highest: int = 6
    deal: Mapping[int, int] = MappingProxyType({})
    without_double_blank: tuple[int, ...] = ()
    teams: bool = False
    both_out: bool = False
    no_match: NoMatch = NoMatch.DRAW
    reserve: int = 0
    opening: Opening = Opening.HIGHEST_DOUBLE
    next_lead: NextLead = NextLead.OPENING
    block_winner: BlockWinner = BlockWinner.LOWEST_SIDE
    tie: Tie = Tie.SHARE
    out_award: AwardRule = AwardRule.ONE
    block_award: AwardRule = AwardRule.ONE
    rounding: Rounding = Rounding.NONE
    end_scoring: EndScoring = EndScoring.NONE
    least_first_score: int = 0
    spinner: bool = False
    arms_open: ArmsOpen = ArmsOpen.BOTH_SIDES
    bonus_hands: tuple[int, ...] = ()
    bonus_capicu: int = 0
    bonus_capicua: int = 0
    bonus_chuchazo: int = 0
    bonus_paso_corrido: int = 0
    bonus_key: int = 0
    bonus_after_tie: int = 0
    target: int | None = None
    hands: int | None = None
    finish: Finish = Finish.AFTER_HAND
    wins: Wins = Wins.HIGHEST
    chain: bool = True
    keyed: Keyed = Keyed.ALL

    @property
    def blind(self) -> bool:
        """Players turn tiles from face-down stacks, as in Blind Hughie."""
        return self.no_match in (NoMatch.DISCARD, NoMatch.BONEYARD)

    @property
    def has_boneyard(self) -> bool:
        return self.chain and self.no_match in (NoMatch.DRAW, NoMatch.BONEYARD)

    @property
    def follows_plays(self) -> bool:
        return self.chain and self.keyed != Keyed.SCORES

    @property
    def follows_tiles(self) -> bool:
        """It is known how many tiles each player holds."""
        return self.chain and self.keyed == Keyed.ALL


class Setup(NamedTuple):
    """What stays fixed for a match. Players are known by their seats, counted from 0."""

    game: str
    rules: Rules
    names: tuple[str, ...]

    @property
    def seats(self) -> range:
        return range(len(self.names))

    @property
    def sides(self) -> range:
        return range(2) if self.rules.teams else self.seats

    def side_of(self, seat: int) -> int:
        return seat % 2 if self.rules.teams else seat

    def members(self, side: int) -> tuple[int, ...]:
        return (side, side + 2) if self.rules.teams else (side,)

    def side_name(self, side: int) -> str:
        return " & ".join(self.names[seat] for seat in self.members(side))

    def names_of(self, seats: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.names[seat] for seat in seats)

    def after(self, seat: int) -> int:
        return (seat + 1) % len(self.names)

    @property
    def tiles(self) -> frozenset[Tile]:
        return tile_set(self.rules.highest, len(self.names) not in self.rules.without_double_blank)

    @property
    def tiles_each(self) -> int:
        return self.rules.deal.get(len(self.names), 0)

    @property
    def leftover(self) -> int:
        return len(self.tiles) - self.tiles_each * len(self.names)
