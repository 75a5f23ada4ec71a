"""What the next word could be, for the prompt and for the shell."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import click

from companion.errors import Refusal
from companion.keeper.table import Table
from companion.notation.localize import all_said, said
from companion.notation.pad_readers import is_points
from companion.notation.words import without_accents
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
        found = _following(table, [word.lower() for word in _in_english(words)])
    except Refusal:
        found = []
    return starting(begun, found)


def starting(begun: str, words: Iterable[str]) -> list[str]:
    return [word for word in words if without_accents(word).startswith(without_accents(begun))]


def _in_english(words: Sequence[str]) -> Sequence[str]:
    from companion.notation.to_english import translations

    return next(translations(words, ()), words)


def _following(table: Table, words: list[str]) -> list[str]:
    from companion.core.edits.settings import AMENDABLE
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
        ways = all_said("settings", Keyed)
        keys = [f"{key}=" for key in all_said("settings", AMENDABLE)]
        keyings = [f"{said('settings', 'keyed')}={way}" for way in ways]
        return ways if last == "keyed" else [*keys, *keyings]
    if first in ("new", "stats", "rename", "join") or (first == "seat" and words[1:]):
        options = _options("players", "to", "hands", "set") if first == "new" else []
        return [*recent_names(table), *options]
    state = table.state()
    seated = list(state.setup.names_of(state.setup.seated))
    if last in _BEFORE_A_NAME or (first in ("round", "fill") and is_points(last)):
        return seated
    if last in ("strike", "--hand"):
        return [str(number) for number in range(1, state.number + 1)]
    if first == "mend":
        numbers = [str(number) for number, _ in enumerate(state.script.moves, 1)]
        moves, ways = (
            all_said("entries", ("draw", "pass", "miss")),
            all_said("mend", ("before", "drop")),
        )
        return {"mend": [*ways, *numbers], "before": numbers, "drop": numbers}.get(last, moves)
    if first in ("won", "round"):
        return _options("hand")
    if first == "fix":
        return list(state.names) if words[-2:-1] == ["played"] else all_said("clauses", FIX_CLAUSES)
    if last == "on":
        return [str(number) for number in dict.fromkeys(state.ends)]
    if not words:
        return [f"{name}:" for name in seated] if state.ahead.rules.follows_plays else seated
    if last in ("play", "flip") or last.endswith(":"):
        return [str(tile) for tile in proof.fitting(state.setup, state.hand)]
    if first in ("play", "flip") or first[:1].isdecimal():
        return [said("ends", "on"), *all_said("directions", DIRECTIONS[: len(state.ends)])]
    if last == "claim":
        return all_said("bonuses", bonuses.in_play(state.rules))
    return [said("draw", "all")] if last == "draw" else []


def _options(*names: str) -> list[str]:
    return [f"--{name}" for name in all_said("options", names)]


def shell_items(ctx: click.Context, words: Sequence[str], begun: str) -> list["CompletionItem"]:
    from click.shell_completion import CompletionItem

    home = ctx.find_root().params.get("home")
    with Table(home) as table:
        return [CompletionItem(word) for word in candidates(table, words, begun)]


def complete_game(ctx: click.Context, _: click.Parameter, begun: str) -> list["CompletionItem"]:
    return shell_items(ctx, ["rules"], begun)


def complete_player(ctx: click.Context, _: click.Parameter, begun: str) -> list["CompletionItem"]:
    return shell_items(ctx, ["stats"], begun)
