"""A game's rules in words, made from its settings."""

from companion.core.rules import Rules
from companion.core.rules.choices import ArmsOpen, BlockWinner, EndScoring
from companion.core.rules.conflicts import player_counts
from companion.core.scoring import bonuses
from companion.core.scoring.target import FINISHES
from companion.core.tiles import pips_of, tile_set
from companion.phrases import NUMBER_WORDS, counted, listed

_NO_MATCH = {
    "draw": "A player who cannot play draws until a tile fits, and passes only when the "
    "boneyard is empty.",
    "pass": "A player who cannot play passes. Leftover tiles stay unused.",
    "discard": "Nobody looks at their tiles. A turn is the top tile of your stack: lay it if it "
    "fits, or put it face up on your discards. With no stack left, shuffle your discards into a "
    "new one at the start of your next turn.",
    "boneyard": "Nobody looks at their tiles. A turn is the top tile of your stack: lay it if it "
    "fits. If not, put it under the stack and turn one boneyard tile, which you lay or add to "
    "your discards. With the boneyard empty, discard the first tile instead. With no stack left, "
    "shuffle your discards into a new one at the start of your next turn.",
}
_OPENING = {
    "highest-double": "Whoever holds the highest double opens with it; with none, deal again.",
    "top-double": "Whoever holds {top} opens with it.",
    "any": "Any tile opens.",
}
_NEXT_LEAD = {
    "opening": "Every hand opens so.",
    "rotate": "In later hands the lead moves on one seat, and any tile opens.",
    "winner": "In later hands the winner leads, with any tile.",
}
_BLOCK_WINNER = {
    "lowest-side": "the lowest count wins",
    "lowest-player": "the lightest single hand wins for its side",
    "blocker-or-next": "the lighter hand, of the blocker and the next player, wins for its side",
}
_TIE = {
    "share": "A tie is shared.",
    "void": "A tie scores nothing.",
    "leader": "A tie goes to the side that opened, if it is one of those tied.",
}
_AWARD = {
    "one": "1 point",
    "opponents": "the opponents' pips",
    "all": "all the pips left in every hand",
    "difference": "the difference between each other count and the winner's",
}
_ROUNDING = {
    "none": "",
    "nearest": "Those pips are added, then rounded to the nearest five.",
    "down": "Those pips are added, then rounded down to a multiple of five.",
}
_END_SCORING = {
    "fives": "a multiple of five scores that many",
    "fives-and-threes": "it scores its quotient by five and by three, where it divides exactly",
}
_KEYED = {
    "all": "",
    "plays": "Draws are not keyed, and `out NAME` ends a hand.",
    "scores": "Only how each hand ended and its counts are keyed.",
}


def rules_lines(rules: Rules) -> list[str]:
    """A paragraph for each part of the game."""
    if not rules.chain:
        return ["No chain is followed: key each score as `score NAME +N`.", _match(rules)]
    paragraphs = [
        _deal(rules),
        _play(rules),
        _end_scoring(rules),
        _hand(rules),
        _bonuses(rules),
        _match(rules),
        _KEYED[rules.keyed],
    ]
    return list(filter(None, paragraphs))


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _deal(rules: Rules) -> str:
    tiles = tile_set(rules.highest)
    deals = listed(
        f"{rules.deal[players]} each for {players}"
        + (" (without 0-0)" if players in rules.without_double_blank else "")
        for players in player_counts(rules)
    )
    return _sentences(
        f"A double-{NUMBER_WORDS[rules.highest]} set: {len(tiles)} tiles, {pips_of(tiles)} pips.",
        f"Deal {deals} players.",
        "Partners sit opposite, and share a score." if rules.teams else "",
    )


def _play(rules: Rules) -> str:
    return _sentences(
        _OPENING[rules.opening].format(top=f"{rules.highest}-{rules.highest}"),
        _NEXT_LEAD[rules.next_lead],
        "A tile goes on an end that shows one of its numbers.",
        _NO_MATCH[rules.no_match],
        f"The boneyard's last {counted(rules.reserve, 'tile')} cannot be drawn."
        if rules.reserve
        else "",
    )


def _end_scoring(rules: Rules) -> str:
    when = "at once" if rules.arms_open == ArmsOpen.AT_ONCE else "once both its sides are covered"
    return _sentences(
        f"A hand's first double is the spinner: two more arms may start from it {when}."
        if rules.spinner
        else "",
        "After each play the open ends are added, a double by both its halves: "
        f"{_END_SCORING[rules.end_scoring]}."
        if rules.end_scoring != EndScoring.NONE
        else "",
        f"A first score must be at least {rules.least_first_score}."
        if rules.least_first_score
        else "",
    )


def _hand(rules: Rules) -> str:
    stuck = "every tile held has been seen and none fits" if rules.blind else "nobody can play"
    return _sentences(
        f"Going out scores {_AWARD[rules.out_award]}.",
        "Both partners must go out." if rules.both_out and rules.teams else "",
        f"The hand is blocked when {stuck}:",
        "nobody wins it."
        if rules.block_winner == BlockWinner.NOBODY
        else f"{_BLOCK_WINNER[rules.block_winner]}, and scores {_AWARD[rules.block_award]}. "
        + _TIE[rules.tie],
        _ROUNDING[rules.rounding],
    )


def _bonuses(rules: Rules) -> str:
    paid = [
        f"{points} for {bonuses.BONUSES[name].title} ({bonuses.BONUSES[name].meaning})"
        for name, points in bonuses.in_play(rules).items()
    ]
    if rules.bonus_hands:
        first = counted(len(rules.bonus_hands), "hand")
        paid.insert(0, f"{listed(rules.bonus_hands)} for winning the first {first}")
    if rules.bonus_after_tie:
        paid.append(f"{rules.bonus_after_tie} for winning the hand after a tie")
    return f"Bonuses: {'; '.join(paid)}." if paid else ""


def _match(rules: Rules) -> str:
    ending = FINISHES[rules.finish].wording.format(target=rules.target)
    return _sentences(
        (ending if rules.chain else f"The match ends when somebody reaches {rules.target}.")
        if rules.target
        else "",
        f"The match lasts at most {counted(rules.hands, 'hand')}." if rules.hands else "",
        "" if rules.target or rules.hands else "There is no target unless the table sets one.",
        f"The {rules.wins} score wins.",
    )
