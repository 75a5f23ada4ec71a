"""The prompt that a table keeps open all evening. It puts the keeper's questions."""

from collections.abc import Sequence
from contextlib import suppress

import click

from companion.cli import answers
from companion.cli.asking import ask_question
from companion.cli.commands import COMMAND_WORDS, as_refusal, invoke
from companion.cli.context import Context
from companion.cli.line_editor import LineEditor, Outdated
from companion.cli.new_match_dialog import ask_for_match
from companion.core.model.entries import Blocked, Entry
from companion.core.state import State
from companion.errors import Refusal
from companion.keeper import offers
from companion.keeper.keeper import Outcome, Sight
from companion.keeper.questions import Question, count_wanted
from companion.keeper.shorthand import meant
from companion.keeper.table import Change
from companion.language import did_you_mean, sentences, tr
from companion.notation.parse import ENTRY_WORDS, looks_like_an_entry
from companion.notation.words import split_words
from companion.text import quoted
from companion.views.layout import clipped
from companion.wording.refusals import refusal_words
from companion.wording.terms import tiles_held

_QUIT = ("quit", "exit", "q")
_OWN_WORDS = ("help", "?", "force", "again", *_QUIT)
_LONGEST_NAME_SHOWN = 24


def _help() -> str:
    return tr(
        "64 or 6-4     lay a tile           North: 66     say who lays it\n"
        "draw, pass    no match             miss          the same, in Blind Hughie\n"
        "blocked       everyone is stuck    out NAME      somebody went out\n"
        "undo, redo    take it back         fix ...       get back in step with the table\n"
        "hint          help a learner       explain       how the last hand was scored\n"
        "sheet         the score sheet      new, again    another match\n"
        "help WORD     more on any word     quit          leave; everything is saved\n"
        "Tab completes words and names, and lists every command."
    )


class _OtherLine(Exception):
    """A command was typed in place of the answer to a question."""


class Prompt:
    def __init__(
        self, context: Context, ctx: click.Context, editor: LineEditor | None = None
    ) -> None:
        self._context, self._ctx, self._keeper = context, ctx, context.keeper
        self._editor = editor or LineEditor(context.table, [*COMMAND_WORDS, "help", "quit"])
        self._seen = Sight()
        self._overruling: Entry | None = None

    def run(self) -> None:
        self._context.check_settings()
        print(tr("Domino Companion. Type help for the words, quit to leave."), end="\n\n")
        with suppress(EOFError, KeyboardInterrupt):
            self._catch_up()
            if self._seen == Sight():
                self._handle(["new"])
            while True:
                self._turn()
        print(tr("Everything is saved. `domino` picks up from here."))

    def _catch_up(self) -> None:
        self._seen, self._overruling = self._keeper.look(), None
        if self._seen.state:
            answers.show(self._context, self._seen.state)
        elif self._seen.trouble:
            self._context.refuse(self._seen.trouble)

    def _turn(self) -> None:
        print()
        try:
            line = self._editor.read(
                _question(self._seen.state),
                is_outdated=lambda: self._keeper.has_changed(self._seen),
            )
        except Outdated:
            self._catch_up()
        else:
            self._handle(split_words(line))

    def _handle(self, words: list[str]) -> None:
        try:
            self._do(words)
        except _OtherLine as other:
            self._handle(other.args[0])
        except KeyboardInterrupt:
            print(tr("Cancelled; nothing changed."))
        except click.exceptions.Exit:
            pass
        except click.ClickException as error:
            self._context.refuse(as_refusal(error))
        except Refusal as refusal:
            self._context.refuse(refusal)

    def _do(self, words: list[str]) -> None:
        first, state = words[0].lower() if words else "", self._seen.state
        alone = first if len(words) == 1 else None
        if state and words and first not in (*COMMAND_WORDS, *_OWN_WORDS):
            words = meant(state, words)
        if not words:
            self._take_the_offer()
        elif alone in _QUIT:
            raise EOFError
        elif alone in ("help", "?"):
            print(_help())
        elif alone == "force":
            self._force()
        elif alone in ("new", "again"):
            self._new_match(same=alone == "again")
        elif first == "help" or "--help" in words or first in set(COMMAND_WORDS) - set(ENTRY_WORDS):
            try:
                invoke(self._ctx, words)
            finally:
                self._seen = self._keeper.look()
        elif looks_like_an_entry(words):
            self._show(self._keeper.type(words, self._seen))
        else:
            raise Refusal(
                "usage",
                tr("{word} is not a tile or a command.", word=quoted(words[0])),
                sentences(
                    did_you_mean(first, [*COMMAND_WORDS, *_OWN_WORDS]),
                    tr("`help` lists the words."),
                ),
            )

    def _take_the_offer(self) -> None:
        state = self._seen.state
        if state is None or state.is_over:
            self._new_match(same=False)
        elif entry := offers.suggested(state):
            self._show(self._keeper.key(entry, self._seen))
        else:
            self._catch_up()

    def _force(self) -> None:
        if self._overruling is None:
            reason = tr("Nothing that can be overruled has just been refused.")
            raise Refusal("usage", reason, tr("`force` overrules what the record proves."))
        self._show(self._keeper.key(self._overruling, self._seen))

    def _show(self, outcome: Outcome) -> None:
        self._overruling = None
        if isinstance(outcome, Change):
            self._seen = Sight(outcome.state, outcome.version)
            answers.show_change(self._context, outcome)
        elif isinstance(outcome, Question):
            self._show(self._keeper.key(ask_question(outcome, self._ask), self._seen))
        else:
            if outcome.is_outdated:
                self._catch_up()
            self._overruling = outcome.overruling
            words = refusal_words(outcome.refusal, at_prompt=True)
            self._context.warn(sentences(outcome.refusal.reason, words.way_on))

    def _ask(self, question: str, choices: Sequence[str]) -> str:
        typed = self._editor.read(question, choices)
        words = split_words(typed)
        is_choice = any(choice.lower() == typed.lower() for choice in choices)
        is_command = words and words[0].lower() in (*COMMAND_WORDS, "help", "quit", "exit")
        if (is_command or ": " in typed) and not is_choice:
            raise _OtherLine(words)
        return typed

    def _new_match(self, same: bool) -> None:
        last = self._seen.state.setup if self._seen.state else None
        setup = last if same and last else ask_for_match(self._context, self._ask, last)
        print()
        self._show(self._keeper.start(setup))


def _question(state: State | None) -> str:
    """Who is asked, and what Enter alone stands for."""
    if state is None or state.is_over:
        return tr("[Enter: new match]> ")
    if wanted := count_wanted(state):
        asked = tr("Pips of {name}", name=clipped(state.names[wanted.seat], _LONGEST_NAME_SHOWN))
        held = "" if wanted.tiles is None else f", {tiles_held(wanted.tiles)}"
        offered = "" if wanted.offered is None else tr(" [Enter: {pips}]", pips=wanted.offered)
        return f"{asked}{held}{offered}: "
    name = clipped(state.turn or "", _LONGEST_NAME_SHOWN)
    if isinstance(offers.suggested(state), Blocked):
        return tr("{name} [Enter: blocked]> ", name=name)
    return f"{name}> "
