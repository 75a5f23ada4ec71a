"""What each setting means, and what it takes."""

from collections.abc import Callable

from companion.core.rules.settings import LARGEST_NUMBER, SETTINGS, Kind
from companion.language import any_of, tr, tr_later
from companion.wording.terms import bonus_meaning, bonus_title, capitalised

_MEANINGS = {
    "highest": tr_later("The set's highest number; over 9, only scores are kept."),
    "deal": tr_later("Who may play, and the tiles each takes. `--set deal=7` also works."),
    "without_double_blank": tr_later("Numbers of players for which 0-0 is left out."),
    "teams": tr_later("Four players; the first and third against the others."),
    "both_out": tr_later("With teams, both partners must go out; one who is out is skipped."),
    "no_match": tr_later("What a player does who cannot play."),
    "reserve": tr_later("Tiles of the boneyard that are never drawn."),
    "opening": tr_later("The first tile."),
    "next_lead": tr_later("Who opens later hands."),
    "block_winner": tr_later("Who takes a blocked hand."),
    "tie": tr_later("Who wins when sides tie for the lowest count."),
    "out_award": tr_later("What going out scores."),
    "block_award": tr_later("What winning a blocked hand scores."),
    "rounding": tr_later("How an award of pips is rounded."),
    "end_scoring": tr_later("What the open ends score after each play."),
    "least_first_score": tr_later("The least that the ends can score for a side on 0."),
    "spinner": tr_later("A hand's first double grows two more arms."),
    "arms_open": tr_later("When the spinner's arms may start."),
    "bonus_hands": tr_later("Extra points for winning the first hand, the second..."),
    "bonus_after_tie": tr_later("Extra points for winning the hand after a tie."),
    "target": tr_later("The score that ends the match."),
    "hands": tr_later("The number of hands that ends the match."),
    "finish": tr_later("How the target ends the match."),
    "wins": tr_later("Which score wins the match."),
    "chain": tr_later("False keeps only scores, for 1 to 10 players of any game."),
    "keyed": tr_later("How much the table keys."),
    "double_blank": tr_later("What 0-0 counts in a hand."),
    "bonus_can_win": tr_later(
        "False withholds a bonus earned in play that would reach the target."
    ),
    "bonus_after_one_all": tr_later("Six love: extra for the hand after one all went back to 0."),
    "capped": tr_later("A score stops at the target."),
    "ties_add_up": tr_later("The bonus after a tie is paid for each tie in a row."),
}


def meaning(key: str) -> str:
    if key in _MEANINGS:
        return tr(_MEANINGS[key])
    bonus = key.removeprefix("bonus_").replace("_", "-")
    return tr(
        "Points for {bonus}: {meaning}.", bonus=bonus_title(bonus), meaning=bonus_meaning(bonus)
    )


def values_taken(key: str, spelt: Callable[[str], str] = str) -> str:
    kind, choices = SETTINGS[key]
    match kind:
        case Kind.CHOICE:
            return any_of(spelt(str(each)) for each in choices)
        case Kind.SWITCH:
            return any_of(("true", "false"))
        case Kind.NUMBER:
            return tr("a number from 0 to {most}", most=LARGEST_NUMBER)
        case Kind.LIMIT:
            none = spelt("none")
            return tr("a number from 1 to {most}, or {none}", most=LARGEST_NUMBER, none=none)
        case Kind.NUMBERS:
            return tr("a list of numbers, such as [3, 4]")
        case Kind.DEAL:
            return tr("players = tiles each, such as {deal}", deal="{ 2 = 7, 3 = 5 }")


# For a small screen.
_NAMES = {
    "highest": tr_later("Highest double"),
    "deal": tr_later("Tiles each"),
    "teams": tr_later("Teams"),
    "both_out": tr_later("Both must go out"),
    "no_match": tr_later("No match"),
    "reserve": tr_later("Tiles never drawn"),
    "opening": tr_later("Opens"),
    "next_lead": tr_later("Next lead"),
    "block_winner": tr_later("Block"),
    "tie": tr_later("A tie"),
    "out_award": tr_later("Out pays"),
    "block_award": tr_later("Block pays"),
    "rounding": tr_later("Rounding"),
    "end_scoring": tr_later("Ends score"),
    "least_first_score": tr_later("Least first score"),
    "spinner": tr_later("Spinner"),
    "arms_open": tr_later("Arms open"),
    "bonus_after_tie": tr_later("Bonus after a tie"),
    "finish": tr_later("Finish"),
    "wins": tr_later("Winning score"),
    "chain": tr_later("Follow the chain"),
    "double_blank": tr_later("0-0 counts"),
    "bonus_can_win": tr_later("A bonus can win"),
    "bonus_after_one_all": tr_later("Bonus after 1-1"),
    "capped": tr_later("Stop at target"),
    "ties_add_up": tr_later("Ties add up"),
}
_CHOICES = {
    "draw": tr_later("draw"),
    "pass": tr_later("pass"),
    "discard": tr_later("discard"),
    "boneyard": tr_later("try boneyard"),
    "highest-double": tr_later("best double held"),
    "top-double": tr_later("the top double"),
    "any": tr_later("any tile"),
    "each-double": tr_later("each double"),
    "opening": tr_later("as at first"),
    "rotate": tr_later("next seat"),
    "winner": tr_later("the winner"),
    "lowest-side": tr_later("lowest count"),
    "lowest-player": tr_later("lightest hand"),
    "blocker-or-next": tr_later("blocker or next"),
    "nobody": tr_later("nobody wins"),
    "share": tr_later("is shared"),
    "void": tr_later("scores nothing"),
    "leader": tr_later("goes to opener"),
    "one": tr_later("1 point"),
    "opponents": tr_later("others' pips"),
    "all": tr_later("all pips"),
    "difference": tr_later("differences"),
    "own": tr_later("own pips"),
    "none": tr_later("none"),
    "nearest": tr_later("nearest five"),
    "down": tr_later("down to five"),
    "up": tr_later("up to five"),
    "tens": tr_later("1 for each ten"),
    "fives": tr_later("fives"),
    "fives-and-threes": tr_later("5s and 3s"),
    "both-sides": tr_later("when covered"),
    "at-once": tr_later("at once"),
    "after-hand": tr_later("after the hand"),
    "exact": tr_later("exactly"),
    "love": tr_later("to love"),
    "highest": tr_later("highest"),
    "lowest": tr_later("lowest"),
}


def setting_name(key: str) -> str:
    if key in _NAMES:
        return tr(_NAMES[key])
    return capitalised(bonus_title(key.removeprefix("bonus_").replace("_", "-")))


def choice_name(choice: object) -> str:
    return tr(_CHOICES[choice]) if isinstance(choice, str) else str(choice)
