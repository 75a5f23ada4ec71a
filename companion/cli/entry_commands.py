"""The entries as commands. Their words go untouched to the one parser of entries."""

from typing import TYPE_CHECKING, NamedTuple

import click

from companion.cli import answers
from companion.cli.context import Context
from companion.cli.streams import as_utf8

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


class Help(NamedTuple):
    words: str
    text: str
    examples: tuple[str, ...]


_END = "TILE [on N | left | right | up | down] [--by NAME] [--force]"
ENTRIES = {
    "new": Help(
        "GAME NAME... [--players N] [--to N] [--hands N] [--set KEY=VALUE]...",
        "Start a match; an unfinished one is kept.\n\nName the players in the order of play. "
        "--hands drops the game's own target unless --to is given too.",
        ("new pip-race North East South", "new hughie --players 4 --to 7 --set teams=true"),
    ),
    "play": Help(
        _END,
        "Lay a tile. The word play may be left out.\n\nName the end only where it makes a "
        "difference. With a name, --force moves the turn to that player.",
        ("North: 6-6", "64", "play 4-2 on 4"),
    ),
    "draw": Help("[N | all]", "Draw from the boneyard.", ("draw", "draw 3", "draw all")),
    "pass": Help(
        "[--force]", "Pass.\n\nWith --force, it stands for the draws before it too.", ("pass",)
    ),
    "miss": Help(
        "[TILE] [--force]", "Blind Hughie: the turned tile does not fit.", ("miss", "miss 5-2")
    ),
    "flip": Help(_END, "Blind Hughie: a turned tile, laid if it fits.", ("flip 5-2",)),
    "glimpse": Help(
        "NAME [TILE]", "Blind Hughie: a player saw a tile early.", ("glimpse East 5-2",)
    ),
    "count": Help(
        "[NAME PIPS | NAME TILE... | N N...] [--total N] [--hand H] [--force]",
        "Give the pips left at the end of a hand.\n\nAlone, it accepts the last count as offered. "
        "--total serves where only the sum matters, --hand corrects an earlier hand, and --force "
        "overrules what the record proves.",
        ("count 4 9 12", "count East 6-3 0-0", "count --hand 2 East 11"),
    ),
    "blocked": Help("[--force]", "Everyone is stuck: end the hand.", ("blocked",)),
    "out": Help("NAME [--force]", "A player went out, with plays not all keyed.", ("out East",)),
    "redeal": Help("", "Drop this hand, unscored.", ("redeal",)),
    "score": Help("NAME +N|-N [REASON]", "Give a bonus or a penalty.", ("score East -10 misdeal",)),
    "claim": Help(
        "BONUS [NAME]",
        "Claim a bonus that no keyed play shows.",
        ("claim capicu", "claim paso-corrido East"),
    ),
    "fix": Help(
        "CLAUSE...",
        "Make the record agree with the table.\n\nThe clauses are: ends N N, turn NAME, "
        "tiles NAME N, played TILE NAME, unplayed TILE, discards NAME N, and opener NAME.",
        ("fix tiles East 3", "fix ends 6 4 turn South"),
    ),
    "undo": Help("[N]", "Take back entries.", ("undo", "undo 3")),
    "redo": Help("[N]", "Put back entries that were undone.", ("redo",)),
}


def examples(*lines: str) -> str:
    """An epilog that click does not rewrap."""
    return "\b\nExamples:\n" + "\n".join(f"  domino {line}".rstrip() for line in lines)


def entry_command(word: str | None) -> click.Command:
    """With no word, the command for a line that starts with a tile or a name."""
    first = [word] if word else []
    about = ENTRIES[word or "play"]

    def complete(
        context: click.Context, parameter: click.Parameter, begun: str
    ) -> list["CompletionItem"]:
        from companion.cli.completion import shell_items

        return shell_items(context, [*first, *(context.params.get("words") or ())], begun)

    @click.command(
        word or "play",
        help=about.text,
        epilog=examples(*about.examples),
        options_metavar="",
        context_settings={"ignore_unknown_options": True},
    )
    @click.argument(
        "words", nargs=-1, type=click.UNPROCESSED, metavar=about.words, shell_complete=complete
    )
    @click.pass_obj
    def command(context: Context, words: tuple[str, ...]) -> None:
        answers.enter(context, [*first, *map(as_utf8, words)])

    return command
