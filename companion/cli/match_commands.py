"""Questions about the match, and settling a block with no match."""

import click

from companion.cli import answers
from companion.cli.context import Context
from companion.cli.entry_commands import examples


@click.command(epilog=examples("status", "--json status"))
@click.pass_obj
def status(context: Context) -> None:
    """Show the state of the match."""
    answers.status(context)


@click.command(epilog=examples("hint"))
@click.pass_obj
def hint(context: Context) -> None:
    """Help a learner who is about to play."""
    answers.hint(context)


@click.command(epilog=examples("explain"))
@click.pass_obj
def explain(context: Context) -> None:
    """Show how the last hand ended and was scored."""
    answers.explain(context)


@click.command(
    epilog=examples("settle 4 9 12", "settle North=6-3+0-0 East=14 --game block"),
    context_settings={"ignore_unknown_options": True},
)
@click.argument("counts", nargs=-1, required=True, metavar="COUNT...")
@click.option("--game", default="pip-race", show_default=True, help="Whose rules apply.")
@click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="Change a setting.")
@click.option("--opener", metavar="NAME", help="Who opened, where that breaks a tie.")
@click.option("--blocker", metavar="NAME", help="Who laid the last tile, where that matters.")
@click.pass_obj
def settle(
    context: Context,
    counts: tuple[str, ...],
    game: str,
    settings: tuple[str, ...],
    opener: str | None,
    blocker: str | None,
) -> None:
    """Settle a blocked hand, with no match and nothing stored.

    A count is 9, NAME=9 or NAME=6-3+0-0, in the order of play.
    """
    from companion.files.games import load_game, with_typed_settings
    from companion.keeper import settling
    from companion.notation.new_match import read_setting
    from companion.notation.words import take_options
    from companion.views.data import result_data
    from companion.views.layout import wrapped
    from companion.wording import results
    from companion.wording.notes import notes

    plain, _ = take_options(counts, (), ("game", "set", "opener", "blocker"))
    rules = with_typed_settings(load_game(game, context.home).rules, map(read_setting, settings))
    state = settling.settle(rules, plain, opener=opener, blocker=blocker, game=game)
    lines = [results.counts_line(state), *results.working_lines(state)]
    lines += results.result_lines(state)
    lines += [f"{note.message} Add --opener NAME." for note in notes(state)]
    context.answer({"result": result_data(state)}, "\n".join(wrapped(lines)))
