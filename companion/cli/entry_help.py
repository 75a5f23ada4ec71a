"""What `--help` says of each entry."""

from typing import NamedTuple

from companion.cli.help_text import Example
from companion.core.model.chain import DIRECTIONS
from companion.language import tr_later, trc_later


class Help(NamedTuple):
    words: str
    about: str
    examples: tuple[Example, ...]
    more: str = ""


_END = "TILE [on N | left | right | up | down] [--by NAME] [--force]"
ENTRIES = {
    "new": Help(
        "GAME NAME... [--players N] [--to N] [--hands N] [--set KEY=VALUE]...",
        tr_later("Start a match; an unfinished one is kept."),
        (
            trc_later("a command", "new Pip race North East South to 50"),
            trc_later("a command", "new Partners North and South vs East and West"),
            trc_later("a command", "new Dominican Us Them"),
            "new hughie --players 4 --to 7 --set teams=true",
        ),
        tr_later(
            "Name the players in the order of play. --hands drops the game's own target "
            "unless --to is given too."
        ),
    ),
    "play": Help(
        _END,
        tr_later("Lay a tile. The word play may be left out."),
        ("North: 6-6", "64", "play 4-2 on 4"),
        tr_later(
            "Name the end only where it makes a difference. With a name, --force moves the "
            "turn to that player."
        ),
    ),
    "draw": Help("[N | all]", tr_later("Draw from the boneyard."), ("draw", "draw 3", "draw all")),
    "pass": Help(
        "[--force]",
        tr_later("Pass."),
        ("pass",),
        tr_later("With --force, it stands for the draws before it too."),
    ),
    "miss": Help(
        "[TILE] [--force]",
        tr_later("Blind Hughie: the turned tile does not fit."),
        ("miss", "miss 5-2"),
    ),
    "flip": Help(_END, tr_later("Blind Hughie: a turned tile, laid if it fits."), ("flip 5-2",)),
    "glimpse": Help(
        "NAME [TILE]", tr_later("Blind Hughie: a player saw a tile early."), ("glimpse East 5-2",)
    ),
    "count": Help(
        "[NAME PIPS | NAME TILE... | N N...] [--photo FILE] [--total N] [--hand H] [--force]",
        tr_later("Give the pips left at the end of a hand."),
        ("count 4 9 12", "count East 6-3 0-0", "count --hand 2 East 11"),
        tr_later(
            "Alone, it accepts the last count as offered. --photo reads a player's tiles from a "
            "picture, --total serves where only the sum matters, --hand corrects an earlier hand, "
            "and --force overrules what the record proves."
        ),
    ),
    "blocked": Help("[--force]", tr_later("Everyone is stuck: end the hand."), ("blocked",)),
    "out": Help(
        "NAME [PIPS] [--force]",
        tr_later("A player went out, with plays not all keyed."),
        ("out East", "out East 35"),
        tr_later("PIPS is the total of the pips that score, which is rounded as the game rounds."),
    ),
    "redeal": Help("", tr_later("Drop this hand, unscored."), ("redeal",)),
    "score": Help(
        "NAME +N|-N [REASON]", tr_later("Give a bonus or a penalty."), ("score East -10 misdeal",)
    ),
    "claim": Help(
        "BONUS [NAME] [--hand H]",
        tr_later("Claim a bonus that no keyed play shows."),
        ("claim capicu", "claim paso-corrido East", "claim capicu --hand 2"),
        tr_later(
            "Between hands, a bonus earned in play belongs to the hand now being played, and one "
            "for going out to the last. --hand names another."
        ),
    ),
    "fix": Help(
        "CLAUSE... | --photo FILE [--yes]",
        tr_later("Make the record agree with the table."),
        ("fix tiles East 3", "fix ends 6 4 turn South", "fix --photo chain.jpg"),
        tr_later(
            "The clauses are: ends N N, turn NAME, tiles NAME N, played TILE NAME, unplayed"
            " TILE, discards NAME N, and opener NAME. With the camera extra, a photo of the whole"
            " chain puts in the tiles that were missed."
        ),
    ),
    **{
        direction: Help(
            "N",
            tr_later("Lay the tile that makes that end N: left, right, up or down."),
            (f"{direction} 4",),
        )
        for direction in DIRECTIONS
    },
    "mend": Help(
        "N MOVE | before N MOVE | drop N | pass [NAME] [--force] | [drop] glimpse NAME [TILE] "
        "[--end N=END]...",
        tr_later("Put an earlier move right, and play the rest again."),
        (
            "mend 3 6-2",
            "mend before 3 1-4",
            "mend drop 5",
            "mend pass East",
            "mend glimpse East 5-2",
        ),
        tr_later(
            "`moves` gives the numbers. Players, tiles held and points all follow. `then` joins"
            " several moves. `mend pass` puts in a forgotten pass, before the last tile or before"
            " that player's; with --force, the draws before it too. `mend glimpse` changes a"
            " player's latest glimpse. --end says where a later move's tile lies, as in 4=left."
        ),
    ),
    "won": Help(
        "SIDE [POINTS] [--hand H]",
        tr_later("Write down a whole hand: who won, and the points."),
        ("won Us 35", "won Them 12+8 --hand 2"),
        tr_later("A side is a team or any of its players. --hand rewrites an earlier hand."),
    ),
    "round": Help(
        "N N... | NAME N... [--hand H]",
        tr_later("Write down a whole row of scores."),
        ("round 12 30 0", "round East 12 South 30 --hand 4"),
        tr_later(
            "Where one side wins each hand, those left out score 0. --hand changes just the "
            "places named, in that row."
        ),
    ),
    "fill": Help(
        "NAME N...", tr_later("Mexican Train: fill some places of a row."), ("fill East 12",)
    ),
    "mark": Help(
        "SIDE N", tr_later("Points made in play, where plays are not keyed."), ("mark East 15",)
    ),
    "strike": Help("H", tr_later("Cross a hand out, so that it no longer counts."), ("strike 2",)),
    "adjust": Help(
        "H [ITEM POINTS | ITEM drop]",
        tr_later("Change or remove one mark, score or claim."),
        ("adjust 2", "adjust 2 1 15", "adjust 2 1 drop"),
        tr_later("With only a hand's number, it lists that hand's items."),
    ),
    "set": Help(
        "KEY=VALUE...",
        tr_later("Change target, hands or keyed in this match."),
        ("set target=150", "set to 150", "set keyed=scores"),
        tr_later("Keying less starts at once; keying more, with the next hand."),
    ),
    "seat": Help(
        "OLD NEW [--same]",
        tr_later("Give a seat and its score to somebody else."),
        ("seat East West", "seat Esat East --same"),
        tr_later("With --same it is the same person, whose name was misspelt."),
    ),
    "join": Help(
        "NAME [POINTS]",
        tr_later("Add a latecomer, between hands."),
        ("join West", "join West 40"),
        tr_later("Without points, they start from the worst score."),
    ),
    "leave": Help("NAME", tr_later("Somebody goes home, between hands."), ("leave West",)),
    "finish": Help("", tr_later("End the match as it stands."), ("finish",)),
    "undo": Help("[N]", tr_later("Take back entries."), ("undo", "undo 3")),
    "redo": Help("[N]", tr_later("Put back entries that were undone."), ("redo",)),
}
