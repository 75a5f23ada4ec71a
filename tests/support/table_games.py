"""The simulated table's own list of the games, written apart from the product's files."""

from typing import Any, NamedTuple


class Game(NamedTuple):
    """The defaults are those of `draw`."""

    deal: Any  # The tiles for each player: a number, or one for each size of table.
    highest: int = 6
    without_double_blank: tuple = ()
    teams: bool = False
    no_match: str = "draw"
    reserve: int = 0
    opening: str = "highest-double"
    next_lead: str = "opening"
    both_out: bool = False
    block_winner: str = "lowest-side"
    tie: str = "share"
    out_award: str = "one"
    block_award: str = "one"
    rounding: str = "none"
    end_scoring: str = "none"
    least_first_score: int = 0
    spinner: bool = False
    arms_open: str = "both-sides"
    bonus_hands: tuple = ()
    bonus_capicu: int = 0
    bonus_capicua: int = 0
    bonus_chuchazo: int = 0
    bonus_paso_corrido: int = 0
    bonus_key: int = 0
    bonus_double: int = 0
    ties_add_up: bool = False
    capped: bool = False
    bonus_after_tie: int = 0
    bonus_opening_pass: int = 0
    bonus_after_one_all: int = 0
    bonus_can_win: bool = True
    double_blank: int = 0
    finish: str = "after-hand"
    wins: str = "highest"
    target: int | None = None
    hands: int | None = None
    keyed: str = "all"

    @property
    def blind(self):
        return self.no_match in ("discard", "boneyard")

    @property
    def has_boneyard(self):
        return self.no_match in ("draw", "boneyard")

    def count(self, tiles):
        return sum(sum(tile) or self.double_blank for tile in tiles)

    def tiles_each(self, players):
        return self.deal if isinstance(self.deal, int) else self.deal[players]

    def tile_set(self, players):
        """Every tile in use, higher half first."""
        tiles = [(high, low) for high in range(self.highest + 1) for low in range(high + 1)]
        return tiles[1:] if players in self.without_double_blank else tiles

    def sides(self, players):
        return [(0, 2), (1, 3)] if self.teams else [(seat,) for seat in range(players)]


def _awards(award):
    return {"out_award": award, "block_award": award}


_DRAW = Game(deal={2: 7, 3: 5, 4: 4})
_HUGHIE = Game(
    deal={2: 7, 3: 5, 4: 5, 5: 4}, no_match="discard", opening="any", next_lead="rotate", target=5
)
_PARTNERS = Game(
    deal={4: 7},
    teams=True,
    no_match="pass",
    opening="top-double",
    next_lead="rotate",
    tie="void",
    target=100,
    **_awards("opponents"),
)
_CARIBBEAN = _PARTNERS._replace(next_lead="winner", **_awards("all"))
_JAMAICAN = _CARIBBEAN._replace(
    block_winner="lowest-player", finish="love", target=6, **_awards("one")
)
_MUGGINS = Game(
    deal={2: 9, 3: 7, 4: 5},
    opening="any",
    next_lead="winner",
    tie="void",
    rounding="nearest",
    end_scoring="fives",
    finish="at-once",
    target=200,
    **_awards("opponents"),
)

GAMES = {
    "draw": _DRAW,
    "block": _DRAW._replace(no_match="pass"),
    "pip-race": _DRAW._replace(
        tie="void", out_award="opponents", block_award="difference", target=50
    ),
    "hughie": _HUGHIE,
    "hughie-scored": _HUGHIE._replace(tie="void", target=100, **_awards("opponents")),
    "hughie-boneyard": _HUGHIE._replace(no_match="boneyard"),
    "hughie-teams": _HUGHIE._replace(deal={4: 5}, teams=True),
    "hughie-nine": _HUGHIE._replace(highest=9, deal={2: 10, 3: 10, 4: 10, 5: 8}),
    "partners": _PARTNERS,
    "international": _PARTNERS._replace(opening="any", target=200, **_awards("all")),
    "puerto-rican": _CARIBBEAN._replace(
        target=500, bonus_hands=(100, 75, 50, 25), bonus_capicu=100, bonus_chuchazo=100
    ),
    "dominican": _CARIBBEAN._replace(
        tie="leader", target=200, bonus_capicua=25, bonus_paso_corrido=25
    ),
    "cuban": _PARTNERS._replace(
        highest=9, deal={4: 10}, opening="any", next_lead="winner", block_winner="lowest-player"
    ),
    "jamaican": _JAMAICAN,
    "cut-throat": _JAMAICAN._replace(
        teams=False, deal={2: 14, 3: 9, 4: 7}, without_double_blank=(3,)
    ),
    "all-fives": _MUGGINS._replace(spinner=True),
    "muggins": _MUGGINS,
    "fives-and-threes": Game(
        deal={2: 7, 3: 5, 4: 5},
        no_match="pass",
        opening="any",
        next_lead="rotate",
        both_out=True,
        block_winner="nobody",
        end_scoring="fives-and-threes",
        finish="exact",
        target=61,
    ),
}

# Every game with every number of players that it seats.
SEATINGS = [(name, players) for name, game in GAMES.items() for players in game.deal]
