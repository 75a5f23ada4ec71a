"""The prompt that a table keeps open all evening. It asks for whatever an entry lacks."""

from collections.abc import Sequence
from contextlib import suppress

import click

from companion.cli import answers
from companion.cli.commands import COMMAND_WORDS, as_refusal, invoke
from companion.cli.context import Context
from companion.cli.line_editor import LineEditor, Outdated
from companion.cli.new_match_dialog import ask_for_match
from companion.core import offers
from companion.core.model.chain import DIRECTIONS
from companion.core.play.counts import offered_count
from companion.core.state import State
from companion.errors import Refusal
from companion.notation.parse import ENTRY_WORDS, looks_like_an_entry
from companion.notation.words import is_number, matching_seats, split_words
from companion.phrases import counted, listed, nearest
from companion.text import quoted
from companion.views.layout import clipped

_QUIT = ("quit", "exit", "q")
_OWN_WORDS = ("help", "force", "again", *_QUIT)
_ANY_COUNT = "The slip may be in any count: type them all on one line, or one as `NAME PIPS`."
HELP = """\
64 or 6-4     lay a tile           North: 66     say who lays it
draw, pass    no match             miss          the same, in Blind Hughie
blocked       everyone is stuck    out NAME      somebody went out
undo, redo    take it back         fix ...       get back in step with the table
hint          help a learner       explain       how the last hand was scored
sheet         the score sheet      new, again    another match
help WORD     more on any word     quit          leave; everything is saved
Tab completes words and names, and lists every command."""


class _OtherLine(Exception):
    """A command was typed in place of the answer to a question."""


class Prompt:
    def __init__(
        self, context: Context, ctx: click.Context, editor: LineEditor | None = None
    ) -> None:
        self._context, self._ctx, self._table = context, ctx, context.table
        self._editor = editor or LineEditor(self._table, [*COMMAND_WORDS, "help", "quit"])
        self._seen = self._table.version()
        self._refused: list[str] = []

    def run(self) -> None:
        self._context.check_settings()
        print("Domino Companion. Type help for the words, quit to leave.\n")
        with suppress(EOFError, KeyboardInterrupt):
            if self._seen is None:
                self._handle(["new"])
            else:
                answers.status(self._context)
            while True:
                self._turn()
        print("Everything is saved. `domino` picks up from here.")

    def _turn(self) -> None:
        self._seen = self._table.version()
        state = self._table.state() if self._seen else None
        question, on_enter = _question(state)
        print()
        try:
            words = split_words(self._editor.read(question, is_outdated=self._is_outdated))
        except Outdated:
            self._handle(["status"])
            return
        self._handle(_meant(state, words) if words else on_enter)

    def _is_outdated(self) -> bool:
        with suppress(Refusal):
            return self._table.version() != self._seen
        return False

    def _handle(self, words: list[str]) -> None:
        try:
            self._do(words)
        except _OtherLine as other:
            self._handle(other.args[0])
        except KeyboardInterrupt:
            print("Cancelled; nothing changed.")
        except click.exceptions.Exit:
            pass
        except click.ClickException as error:
            self._context.refuse(as_refusal(error))
        except Refusal as refusal:
            self._context.refuse(refusal)

    def _do(self, words: list[str]) -> None:
        first = words[0].lower() if words else "status"
        if len(words) == 1 and first in _QUIT:
            raise EOFError
        if first in ("help", "?") and len(words) == 1:
            print(HELP)
        elif first == "force" and len(words) == 1:
            self._force()
        elif first in ("new", "again") and len(words) == 1:
            self._new_match(same=first == "again")
        elif first == "help" or "--help" in words or first in set(COMMAND_WORDS) - set(ENTRY_WORDS):
            invoke(self._ctx, words or [first])
        elif looks_like_an_entry(words):
            self._enter(words)
        else:
            way_on = f"{nearest(first, [*COMMAND_WORDS, *_OWN_WORDS])}`help` lists the words."
            raise Refusal("usage", f"{quoted(words[0])} is not a tile or a command.", way_on)

    def _enter(self, words: list[str]) -> None:
        self._refused = []
        try:
            answers.enter(self._context, words)
        except Refusal as refusal:
            if refusal.choices:
                self._enter(self._completed(words, refusal))
                return
            self._refused = words
            way_on = refusal.way_on.replace("add --force", "type `force`")
            if refusal.code == "count-mismatch":
                way_on = f"{_ANY_COUNT} {way_on}"
            raise Refusal(refusal.code, refusal.reason, way_on) from None

    def _force(self) -> None:
        if not self._refused:
            raise Refusal("usage", "Nothing has just been refused.", "`force` overrules a refusal.")
        self._enter([*self._refused, "--force"])

    def _completed(self, words: list[str], refusal: Refusal) -> list[str]:
        """Ask the question that a refusal stands for, and add the answer to the entry."""
        print(refusal.reason)
        if refusal.code != "which-end":
            while (
                len(seats := matching_seats(self._ask("Name: ", refusal.choices), refusal.choices))
                != 1
            ):
                print(f"The players are {listed(refusal.choices)}.")
            return [*words, "--by", refusal.choices[seats[0]]]
        short = [choice.removeprefix("on ") for choice in refusal.choices]
        while True:
            typed = self._ask(f"On which, {listed(short, 'or')}? ", short).lower()
            typed = typed.removeprefix("on ")
            end = next(
                (direction for direction in DIRECTIONS if typed and direction.startswith(typed)),
                None,
            )
            if end or typed in short:
                return [*_without_end(words), *([end] if end else ["on", typed])]
            print(f"Type {listed(short, 'or')}. Ctrl-C drops this tile.")

    def _ask(self, question: str, choices: Sequence[str]) -> str:
        typed = self._editor.read(question, choices)
        words = split_words(typed)
        is_choice = any(choice.lower() == typed.lower() for choice in choices)
        is_command = words and words[0].lower() in (*COMMAND_WORDS, "help", "quit", "exit")
        if (is_command or ": " in typed) and not is_choice:
            raise _OtherLine(words)
        return typed

    def _new_match(self, same: bool) -> None:
        last = self._table.state().setup if self._table.version() else None
        setup = last if same and last else ask_for_match(self._context, self._ask, last)
        print()
        answers.show(self._context, self._table.start(setup), "A new match.")


def _without_end(words: list[str]) -> list[str]:
    lowered = [word.lower() for word in words]
    if "on" not in lowered:
        return words
    position = lowered.index("on")
    return [*words[:position], *words[position + 2 :]]


def _question(state: State | None) -> tuple[str, list[str]]:
    """What the prompt shows, and the entry that Enter alone stands for."""
    if state is None or state.phase == "over":
        return "[Enter: new match]> ", ["new"]
    if state.phase == "counting":
        seat = state.seats_to_count[0]
        tiles, offer = state.tiles(seat), offered_count(state.setup, state.hand)
        held = "" if tiles is None else f", {counted(tiles, 'tile')}"
        offered = f" [Enter: {offer[1]}]" if offer else ""
        return f"Pips of {clipped(state.names[seat], 24)}{held}{offered}: ", [
            "count"
        ] if offer else []
    name = clipped(state.turn or "", 24)
    if offers.block_is_likely(state):
        return f"{name} [Enter: blocked]> ", ["blocked"]
    return f"{name}> ", []


def _meant(state: State | None, words: list[str]) -> list[str]:
    """While counts are asked for, bare numbers and tiles are counts; in a tally, `Ann 5` scores."""
    first = words[0].lower()
    is_command = first in (*COMMAND_WORDS, *_OWN_WORDS, "?")
    if state is None or is_command:
        return words
    if not state.rules.chain:
        bare = [word.removesuffix(":") for word in words]
        scores = matching_seats(bare[0], state.names) and "score" not in bare
        return ["score", *bare] if scores else words
    if state.phase != "counting" or any(word.endswith(":") for word in words):
        return words
    numbers = " ".join(word for word in words if word != "--force").replace(", ", " ").split()
    several = len(numbers) > 1 and all(map(is_number, numbers))
    if (
        several
        or first.startswith("--")
        or (len(numbers) > 1 and matching_seats(words[0], state.names))
    ):
        return ["count", *words]
    return ["count", state.names[state.seats_to_count[0]], *words]
