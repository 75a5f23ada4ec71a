"""The prompt that a table keeps open all evening. It puts the keeper's questions."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

import click

from companion.cli import answers
from companion.cli.command_words import COMMAND_WORDS, as_refusal, invoke
from companion.cli.context import Context
from companion.cli.derived_entries import work_out
from companion.cli.dialogues import OtherLine, choose, converse, missed_tile
from companion.cli.prompt.camera_news import CameraNews
from companion.cli.prompt.line_editor import LineEditor, Outdated
from companion.cli.prompt.new_match import ask_for_match
from companion.cli.prompt.own_words import (
    QUIT,
    command_in,
    entry_in,
    interrupts,
    is_the_prompts_own,
)
from companion.cli.prompt.text import help_text, question_text
from companion.core.model.entries import Command, New
from companion.core.state import State
from companion.errors import Refusal
from companion.keeper.dialogues.menus import main_menu
from companion.keeper.dialogues.model import Dialogue, Menu
from companion.keeper.dialogues.moment import Moment
from companion.keeper.dialogues.ways_on import missed_tiles, ways_on
from companion.keeper.draft import Draft
from companion.keeper.keeper import Outcome, Refused, Sight
from companion.keeper.near_names import with_names_checked
from companion.keeper.table import Change
from companion.keeper.turn import suggested
from companion.keeper.typed.readings import Option, Readings
from companion.language import sentences, tr
from companion.notation.words import entries_on, split_words
from companion.text import quoted
from companion.views.layout import wrapped
from companion.wording.refusals import refusal_words


class Prompt:
    def __init__(
        self, context: Context, ctx: click.Context, editor: LineEditor | None = None
    ) -> None:
        self._context, self._ctx, self._keeper = context, ctx, context.keeper
        self._editor = editor or LineEditor(context.table, [*COMMAND_WORDS, "help", "quit"])
        self._seen = Sight()
        self._refused: Refused | None = None
        self._camera = CameraNews(context)
        context.at_prompt = True

    def run(self) -> None:
        self._context.check_settings()
        print(tr("Domino Companion. Type help for the words, quit to leave."), end="\n\n")
        with suppress(EOFError, KeyboardInterrupt):
            self.take_lines()
        print(tr("Everything is saved. `domino` picks up from here."))

    def take_lines(self) -> NoReturn:
        """Until `EOFError` or `KeyboardInterrupt`."""
        self._catch_up()
        if self._seen == Sight():
            self._handle("new")
        while True:
            self._turn()

    def _catch_up(self) -> None:
        self._seen, self._refused = self._keeper.look(), None
        if self._seen.state:
            answers.show(self._context, self._seen.state)
        elif self._seen.trouble:
            self._context.refuse(self._seen.trouble)

    def _turn(self) -> None:
        self._camera.tell()
        print()
        try:
            line = self._editor.read(
                self._camera.question(self._seen.state) or question_text(self._seen.state),
                is_outdated=lambda: self._keeper.has_changed(self._seen) or self._camera.is_new(),
            )
        except Outdated:
            if self._keeper.has_changed(self._seen):
                self._catch_up()
        else:
            self._handle(line)

    def _handle(self, line: str) -> None:
        pieces = entries_on(line, self._seen.state.names if self._seen.state else ())
        for place, piece in enumerate(pieces, 1):
            if not self._try(split_words(piece)):
                if len(pieces) > 1:
                    where = tr(
                        "Stopped at {entry}, entry {place} of {all}.",
                        entry=quoted(piece),
                        place=place,
                        all=len(pieces),
                    )
                    self._context.warn(where)
                return

    def _try(self, words: list[str]) -> bool:
        try:
            return self._do(words)
        except OtherLine as other:
            self._handle(other.line)
        except KeyboardInterrupt:
            print(tr("Cancelled; nothing changed."))
        except click.exceptions.Exit:
            return True
        except click.ClickException as error:
            self._context.refuse(as_refusal(error))
        except Refusal as refusal:
            self._show(Refused(refusal))
        return False

    def _do(self, words: list[str]) -> bool:
        """False if it was refused."""
        state = self._seen.state
        if not words:
            return self._take_the_offer()
        if state and (opening := self._camera.opening_by(words, state)):
            return self._key(opening)
        match command_in(words, state):
            case None:
                return self._enter(words)
            case [word] if word in QUIT:
                raise EOFError
            case ["help" | "?", *about] if all(map(is_the_prompts_own, about[:1])):
                print(help_text(state))
            case ["menu"]:
                return self._converse(main_menu(self._moment()))
            case ["force"]:
                return self._force()
            case ["missed", *tile]:
                return self._lay_both(tile)
            case ["new" | "again" | "rematch" as word]:
                return self._new_match(same=word != "new")
            case list(line) if answers.needs_working_out(line) and "--help" not in line:
                return self._work_out(state or self._context.table.state(), line)
            case list(line):
                try:
                    invoke(self._ctx, line)
                finally:
                    self._seen = self._keeper.look()
        return True

    def _work_out(self, state: State, words: list[str]) -> bool:
        entry, told, _ = work_out(self._context, state, words)
        if told:
            print("\n".join(wrapped([told])))
        return entry is None or self._key(entry)

    def _enter(self, words: list[str]) -> bool:
        try:
            read = entry_in(words, self._seen.state, self._context.home)
        except Refusal as refusal:
            if self._keeper.has_changed(self._seen):
                raise Refusal.of("changed") from None
            trouble = self._seen.trouble if refusal.code == "no-match" else None
            raise trouble or refusal from None
        commands = self._choose(read).commands if isinstance(read, Readings) else read
        match commands:
            case [New(game, (), ())]:
                return self._new_match(game=game)
        return self._key(*with_names_checked(commands, self._context.table, self._choose))

    def _choose(self, readings: Readings) -> Option:
        return choose(readings, self._ask)

    def _key(self, *commands: Command) -> bool:
        return self._show(self._keeper.key_all(commands, self._seen))

    def _moment(self) -> Moment:
        return Moment(self._context.table, self._seen.state or self._context.table.state())

    def _converse(self, dialogue: Dialogue) -> bool:
        if commands := converse(dialogue, self._ask):
            return self._key(*commands)
        print(tr("Nothing was changed."))
        return True

    def _take_the_offer(self) -> bool:
        state = self._seen.state
        if state is None or state.is_over:
            return self._new_match(same=False)
        if entry := suggested(state):
            return self._key(entry)
        self._catch_up()
        return True

    def _force(self) -> bool:
        if self._refused is None or self._refused.overruling is None:
            reason = tr("Nothing that can be overruled has just been refused.")
            raise Refusal("usage", reason, tr("`force` overrules what the record proves."))
        return self._key(*self._refused.instead(self._refused.overruling))

    def _lay_both(self, words: list[str]) -> bool:
        refused = self._refused
        if refused is None or not (offers := missed_tiles(self._moment(), refused)):
            reason = tr("No tile has just been refused for want of a forgotten one.")
            raise Refusal("usage", reason, tr("`moves` lists this hand's moves."))
        title = tr("Was one of these laid just before?")
        return self._converse(missed_tile(Menu("missed", title, offers), " ".join(words)))

    def _show(self, outcome: Outcome) -> bool:
        self._refused = None
        if isinstance(outcome, Change):
            self._seen = Sight(outcome.state, outcome.version)
            answers.show_change(self._context, outcome)
            return True
        if outcome.is_a_question:
            return self._converse(ways_on(self._moment(), outcome))
        if outcome.is_outdated:
            self._catch_up()
        self._refused = outcome
        words = refusal_words(outcome.refusal, at_prompt=True)
        self._context.warn(sentences(outcome.refusal.reason, words.way_on))
        return False

    def _ask(self, question: str, choices: Sequence[str]) -> str:
        typed = self._editor.read(question, choices)
        is_choice = any(choice.lower() == typed.lower() for choice in choices)
        if (interrupts(split_words(typed), choices) or ": " in typed) and not is_choice:
            raise OtherLine(typed)
        return typed

    def _new_match(self, same: bool = False, game: str = "") -> bool:
        last = self._seen.state.setup if self._seen.state else None
        if same and last:
            setup, first_entry = Draft.after(last).setup, ""
        else:
            setup, first_entry = ask_for_match(self._context, self._ask, last, game)
            (new,) = with_names_checked(
                [New(setup.game, setup.names)], self._context.table, self._choose
            )
            assert isinstance(new, New)
            setup = setup._replace(names=new.names)
        print()
        left = self._seen
        started = self._show(self._keeper.start(setup))
        if started and left.state and left.version and left.state.last and not left.state.is_over:
            print(
                tr(
                    "The last match was not finished; `resume {id}` goes back to it.",
                    id=left.version[0],
                )
            )
        if started and first_entry:
            self._handle(first_entry)
        return started
