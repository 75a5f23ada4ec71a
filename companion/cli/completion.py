"""What the next word could be, for the prompt and for the shell."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from companion.cli.context import Context
from companion.cli.helping import command
from companion.cli.usage import OneOf
from companion.errors import Refusal
from companion.keeper.table import Table
from companion.language import tr_later
from companion.notation.pad_readers import is_points
from companion.store.history import recent_names

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

_BEFORE_A_NAME = {
    *("--by", "turn", "tiles", "discards", "opener", "count", "out", "score", "glimpse"),
    *("won", "round", "fill", "mark", "seat", "leave"),
}


def candidates(table: Table, words: Sequence[str], begun: str) -> list[str]:
    """The words that may follow these, and that start as `begun` does."""
    try:
        found = _following(table, [word.lower() for word in words])
    except Refusal:
        found = []
    return [word for word in found if word.lower().startswith(begun.lower())]


def _following(table: Table, words: list[str]) -> list[str]:
    from companion.core.amending import AMENDABLE
    from companion.core.model import proof
    from companion.core.model.chain import DIRECTIONS
    from companion.core.rules.choices import Keyed
    from companion.core.rules.settings import SETTINGS
    from companion.core.scoring import bonuses
    from companion.files.catalogue import catalogue
    from companion.notation.fix_clauses import FIX_CLAUSES

    first, last = (words[0], words[-1]) if words else ("", "")
    if last == "--set":
        return [f"{key}=" for key in SETTINGS]
    if words in (["new"], ["rules"]) or last == "--game":
        return sorted(catalogue("game", table.home))
    if first == "set":
        keyings = [f"keyed={keyed}" for keyed in Keyed]
        return list(Keyed) if last == "keyed" else [*(f"{key}=" for key in AMENDABLE), *keyings]
    if first in ("new", "stats", "rename", "join") or (first == "seat" and words[1:]):
        options = ["--players", "--to", "--hands", "--set"] if first == "new" else []
        return [*recent_names(table), *options]
    state = table.state()
    seated = list(state.setup.names_of(state.setup.seated))
    if last in _BEFORE_A_NAME or (first in ("round", "fill") and is_points(last)):
        return seated
    if last in ("strike", "--hand"):
        return [str(number) for number in range(1, state.number + 1)]
    if first == "mend":
        numbers = [str(number) for number, _ in enumerate(state.script.moves, 1)]
        moves = ["draw", "pass", "miss"]
        return {"mend": ["before", "drop", *numbers], "before": numbers, "drop": numbers}.get(
            last, moves
        )
    if first in ("won", "round"):
        return ["--hand"]
    if first == "fix":
        return list(state.names) if words[-2:-1] == ["played"] else list(FIX_CLAUSES)
    if last == "on":
        return [str(number) for number in dict.fromkeys(state.ends)]
    if not words:
        return [f"{name}:" for name in seated] if state.ahead.rules.follows_plays else seated
    if last in ("play", "flip") or last.endswith(":"):
        return [str(tile) for tile in proof.fitting(state.setup, state.hand)]
    if first in ("play", "flip") or first[:1].isdecimal():
        return ["on", *DIRECTIONS[: len(state.ends)]]
    return {"draw": ["all"], "claim": list(bonuses.in_play(state.rules))}.get(last, [])


def shell_items(ctx: click.Context, words: Sequence[str], begun: str) -> list["CompletionItem"]:
    from click.shell_completion import CompletionItem

    home = ctx.find_root().params.get("home")
    with Table(home) as table:
        return [CompletionItem(word) for word in candidates(table, words, begun)]


def complete_game(ctx: click.Context, _: click.Parameter, begun: str) -> list["CompletionItem"]:
    return shell_items(ctx, ["rules"], begun)


def complete_player(ctx: click.Context, _: click.Parameter, begun: str) -> list["CompletionItem"]:
    return shell_items(ctx, ["stats"], begun)


@command(
    tr_later("Print the script that makes a shell complete words."),
    examples=["completion bash >> ~/.bashrc"],
)
@click.argument("shell", type=OneOf(["bash", "zsh", "fish"]))
@click.pass_obj
def completion(context: Context, shell: str) -> None:
    from click.shell_completion import get_completion_class

    writer = get_completion_class(shell)
    assert writer is not None
    root = click.get_current_context().find_root().command
    context.write_file(writer(root, {}, "domino", "_DOMINO_COMPLETE").source() + "\n", "script")
