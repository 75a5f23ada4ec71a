"""Reading one line at the prompt, with history and completion."""

import asyncio
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory
from prompt_toolkit.shortcuts import CompleteStyle

from companion.cli.completion import candidates, starting
from companion.keeper.table import Table
from companion.notation.localize import all_said
from companion.notation.vocabulary import FIRST_WORDS, meaning
from companion.notation.words import as_word, split_words

HISTORY_FILE = "prompt-history"
WATCH_SECONDS = 0.25


class Outdated(Exception):
    """The match changed elsewhere while the prompt was waiting."""


class _History(FileHistory):
    """A home that cannot be written costs the history, and nothing else."""

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            return super().load_history_strings()
        return []

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            super().store_string(string)


class _EntryCompleter(Completer):
    def __init__(self, table: Table, first_words: Sequence[str]) -> None:
        self._table, self._first_words = table, first_words

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        before, _space, begun = document.text_before_cursor.rpartition(" ")
        words = split_words(before)
        found = [] if words else starting(begun, all_said("commands", self._first_words))
        first = words and (meaning(words[0], *FIRST_WORDS) or words[0])
        for word in [*found, *candidates(self._table, words, begun)]:
            needs_quotes = " " in word and first in ("new", "stats", "rename")
            text = as_word(word) if needs_quotes else word
            yield Completion(text, -len(begun), display=_legible(text))


def _legible(text: str) -> str:
    """As `print` would give it. In an ASCII terminal the editor shows an accent as "?"."""
    encoding, errors = sys.stdout.encoding or "utf-8", sys.stdout.errors or "replace"
    return text.encode(encoding, "replace" if errors == "strict" else errors).decode(
        encoding, "replace"
    )


class LineEditor:
    def __init__(self, table: Table, first_words: Sequence[str]) -> None:
        self._entries = _EntryCompleter(table, first_words)
        self._session = PromptSession[str](
            history=_History(table.home / HISTORY_FILE),
            complete_while_typing=False,
            complete_style=CompleteStyle.READLINE_LIKE,
        )
        self._unfinished = ""

    def read(
        self,
        question: str,
        choices: Sequence[str] = (),
        is_outdated: Callable[[], bool] = lambda: False,
    ) -> str:
        """Raises `Outdated`, `KeyboardInterrupt` or `EOFError` in place of a line."""
        app = self._session.app

        async def watch() -> None:
            while not is_outdated():
                await asyncio.sleep(WATCH_SECONDS)
            if not app.is_done:
                self._unfinished = self._session.default_buffer.text
                app.exit(exception=Outdated())

        def start_watching() -> None:
            app.create_background_task(watch())

        typed, self._unfinished = self._unfinished, ""
        completer = WordCompleter(list(choices), ignore_case=True, WORD=True)
        line = self._session.prompt(
            _legible(question),
            completer=completer if choices else self._entries,
            default=typed,
            pre_run=start_watching,
        )
        # A terminal that is said to show only ASCII may still send UTF-8.
        return line.encode(errors="surrogateescape").decode(errors="surrogateescape").strip()
