"""One hand: the facts that the whole table has seen. Scores are worked out from them."""

from typing import NamedTuple

from companion.core.model.chain import Chain
from companion.core.model.marks import Mark, Marks
from companion.core.rules import Setup
from companion.core.rules.choices import Choice
from companion.core.tiles import Tile, pips_of
from companion.errors import Fact


class Doubt(Choice):
    """What a correction or an overruling has left unsure. Nothing is claimed from it again."""

    # Which tiles are on the chain.
    CHAIN = "chain"
    # What each player holds.
    HOLDINGS = "holdings"
    # How far each stack has been turned.
    PILES = "piles"


class How(Choice):
    OUT = "out"
    BLOCKED = "blocked"


class Holding(NamedTuple):
    """What is known of one player's tiles. `tiles` is None where that is not followed."""

    tiles: int | None
    lacks: frozenset[int] = frozenset()
    pips: int | None = None
    shown: tuple[Tile, ...] = ()
    # The rest is for blind games.
    discards: int = 0
    fresh_discards: int = 0
    exhausted: bool = False
    known: frozenset[Tile] = frozenset()
    known_discards: frozenset[Tile] = frozenset()
    glimpsed: bool = False
    glimpsed_tile: Tile | None = None

    @property
    def stack(self) -> int | None:
        return None if self.tiles is None else self.tiles - self.discards

    @property
    def all_known(self) -> bool:
        return len(self.known) == self.tiles


class Ending(NamedTuple):
    """`out`, with who went out, or `blocked`, with who laid the last tile if that is known."""

    how: How
    seat: int | None


class Hand(NamedTuple):
    holdings: tuple[Holding, ...]
    boneyard: int | None
    # Undealt tiles and the reserve, which nobody ever draws.
    aside: int
    opener: int | None
    turn: int | None
    chain: Chain = Chain()
    passes: int = 0
    drawn: int = 0
    from_boneyard: bool = False
    ending: Ending | None = None
    # False when somebody went out with a tile that the record does not show.
    last_tile_keyed: bool = True
    total: int | None = None
    marks: Marks = Marks()
    # The first of those, which an earlier deal of this hand left behind.
    carried: Marks = Marks()
    claims: frozenset[str] = frozenset()
    doubts: frozenset[Doubt] = frozenset()
    # What the latest entry has to tell the table.
    notes: tuple[Fact, ...] = ()

    @classmethod
    def dealt(cls, setup: Setup, lead: int | None) -> "Hand":
        rules = setup.rules
        holding = Holding(setup.tiles_each if rules.follows_tiles else None)
        drawable = setup.leftover - rules.reserve if rules.has_boneyard else 0
        return cls(
            holdings=(holding,) * len(setup.names),
            boneyard=drawable if rules.follows_tiles or not drawable else None,
            aside=setup.leftover - drawable,
            opener=lead,
            turn=lead,
        )

    @property
    def begun(self) -> bool:
        return bool(self.chain.ends) or self.ending is not None

    @property
    def last_layer(self) -> int | None:
        return self.chain.laid[-1].seat if self.chain.laid else None

    @property
    def seats_in_play(self) -> list[int]:
        return [seat for seat, holding in enumerate(self.holdings) if holding.tiles != 0]

    def pips(self, seat: int) -> int | None:
        """A player's count: as given, or as the record shows it once the hand has ended."""
        holding = self.holdings[seat]
        if holding.pips is None and self.ending and holding.all_known:
            return pips_of(holding.known)
        return holding.pips

    def with_holding(self, seat: int, holding: Holding) -> "Hand":
        return self._replace(holdings=(*self.holdings[:seat], holding, *self.holdings[seat + 1 :]))

    def with_more_tiles(self, seat: int, more: int) -> "Hand":
        holding = self.holdings[seat]
        if holding.tiles is None:
            return self
        return self.with_holding(seat, holding._replace(tiles=holding.tiles + more))

    def noting(self, kind: str, /, **values: object) -> "Hand":
        return self._replace(notes=(*self.notes, Fact(kind, **values)))

    def marking(self, mark: Mark) -> "Hand":
        placed = mark._replace(tiles_down=len(self.chain.laid), after_the_end=bool(self.ending))
        return self._replace(marks=self.marks.plus(placed))

    def doubting(self, *doubts: Doubt) -> "Hand":
        """Stop relying on these, and forget what was inferred about each player so far."""
        holdings = tuple(
            holding._replace(lacks=frozenset(), known=frozenset(), known_discards=frozenset())
            for holding in self.holdings
        )
        return self._replace(holdings=holdings, doubts=self.doubts | {Doubt.HOLDINGS, *doubts})

    def ended(self, how: How, seat: int | None) -> "Hand":
        return self._replace(ending=Ending(how, seat), turn=None, drawn=0, from_boneyard=False)
