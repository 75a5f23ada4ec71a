"""The tables of docs/games.md: each shipped game's settings, in plain words."""

from collections.abc import Iterator, Sequence

from companion.core.rules import Rules
from companion.core.rules.conflicts import player_counts
from companion.files.games import all_games

NO_MATCH = {
    "draw": "draws until a tile fits",
    "pass": "passes",
    "discard": "discards the turned tile",
    "boneyard": "tries one from the boneyard",
}
OPENING = {"highest-double": "the highest double", "top-double": "{top}-{top}", "any": "any tile"}
NEXT_LEAD = {
    "opening": "whoever holds that tile",
    "rotate": "the next seat",
    "winner": "the last winner",
}
AWARD = {
    "one": "1 point",
    "opponents": "the opponents' pips",
    "all": "everyone's pips",
    "difference": "each other count less the winner's",
}
ROUNDING = {"none": "", "nearest": ", to the nearest five", "down": ", down to a multiple of five"}
BLOCK_WINNER = {
    "lowest-side": "the side with the lowest count",
    "lowest-player": "the side of the player with the lowest count",
    "blocker-or-next": "the lower of the blocker and the next player",
    "nobody": "nobody",
}
TIE = {"share": "is shared", "void": "scores nothing", "leader": "goes to the side that opened"}
FINISH = {
    "after-hand": "after the hand that reaches {target}",
    "at-once": "the moment {target} is reached",
    "exact": "at exactly {target}",
    "love": "at {target} while a side has none",
}


def _games() -> list[tuple[str, Rules]]:
    return [
        (f"`{game.name}`", game.rules) for game in all_games(None)[0] if game.rules.follows_plays
    ]


def _deal(rules: Rules) -> str:
    deals = (
        f"{rules.deal[players]} for {players} players"
        + " (without 0-0)" * (players in rules.without_double_blank)
        for players in player_counts(rules)
    )
    return (
        ", ".join(deals)
        + " in two teams" * rules.teams
        + ", from a double-nine set" * (rules.highest == 9)
    )


def play_table() -> Iterator[Sequence[str]]:
    yield (
        "Game",
        "Tiles each",
        "Whoever cannot play",
        "The first hand opens with",
        "Later hands are led by",
    )
    for name, rules in _games():
        opening = OPENING[rules.opening].format(top=rules.highest)
        yield name, _deal(rules), NO_MATCH[rules.no_match], opening, NEXT_LEAD[rules.next_lead]


def _award(rules: Rules, award: str) -> str:
    return AWARD[award] + ROUNDING[rules.rounding] * (award != "one")


def scoring_table() -> Iterator[Sequence[str]]:
    yield (
        "Game",
        "Going out scores",
        "A block is won by",
        "It scores",
        "A tied block",
        "The match ends",
    )
    for name, rules in _games():
        is_won = rules.block_winner != "nobody"
        yield (
            name,
            _award(rules, rules.out_award),
            BLOCK_WINNER[rules.block_winner],
            _award(rules, rules.block_award) if is_won else "nothing",
            TIE[rules.tie] if is_won else "scores nothing",
            FINISH[rules.finish].format(target=rules.target) if rules.target else "when you stop",
        )
