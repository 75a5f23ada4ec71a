"""Whether a line at the prompt is an entry, a command, or one of the prompt's own words."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from companion.cli import answers
from companion.cli.command_words import COMMAND_WORDS
from companion.cli.prompt.text import not_understood
from companion.core.model.entries import Command
from companion.core.state import State
from companion.errors import Refusal
from companion.keeper.turn import count_wanted
from companion.keeper.typed.lines import Readings, new_in, read_line
from companion.notation.free_text import Stray
from companion.notation.pad_readers import PAD_GRAMMAR
from companion.notation.parse import ENTRY_WORDS, in_english, is_meant_as_an_entry
from companion.notation.table_words import TypedNames, link
from companion.notation.vocabulary import FIRST_WORDS, meaning
from companion.notation.words import STATUS_AS_SAID, Loosely, matching_seats

QUIT = ("quit", "exit", "q")
OWN_WORDS = ("help", "?", "force", "again", "rematch", "missed", "menu", STATUS_AS_SAID, *QUIT)
_NOT_ENTRIES = set(COMMAND_WORDS) - set(ENTRY_WORDS)
# Mark may be a player, and left an answer.
_MAY_BE_ANSWERS = {*PAD_GRAMMAR, "mend", "moves", "delete", "restore"}
_INTERRUPTIONS = {*COMMAND_WORDS, "help", "quit", "exit"} - _MAY_BE_ANSWERS


def command_in(words: list[str], state: State | None) -> list[str] | None:
    """The English of a line that `entry_in` is not to read. Its first word is in lower case."""
    names = state.names if state else ()
    if state and words[1:] and TypedNames.on(words, names).seats_in_full(words[0]):
        # `Doctor 35`.
        with suppress(Refusal):
            read_line(words, state, short=True)
            return None
    if new_in(words, names) == []:
        return ["new"]
    own = words[0].lower() if words[0].lower() in OWN_WORDS else meaning(words[0], "prompt")
    if own and (own in ("help", "missed") or not words[1:]):
        return [own, *words[1:]]
    first, *rest = words if words[0].lower() in _NOT_ENTRIES else in_english(words, names)
    english = [first.lower(), *rest]
    is_a_command = english[0] in (*_NOT_ENTRIES, "help") or "--help" in rest
    return english if is_a_command or answers.needs_working_out(english) else None


def entry_in(words: list[str], state: State | None, home: Path) -> list[Command] | Readings:
    try:
        return read_line(words, state, home, short=True)
    except Refusal as refusal:
        names = TypedNames.on(words, state.names if state else ())
        is_begun = isinstance(refusal, Stray) or refusal.fact or link(words[0]) == "give"
        if (state and is_begun) or is_meant_as_an_entry(in_english(words, names), names):
            raise
        if state and count_wanted(state) and words[0][:2] == "--":
            raise
        raise not_understood(words[0], names, OWN_WORDS) from None


def is_the_prompts_own(word: str) -> bool:
    return word.lower() in OWN_WORDS or meaning(word, "prompt") is not None


def interrupts(words: list[str], choices: Sequence[str]) -> bool:
    """A command was typed in place of an answer. Names such as Paso are answers, as is `puntos`."""
    if not words or words[0].lower() in _INTERRUPTIONS:
        return bool(words)
    english = meaning(words[0], *FIRST_WORDS)
    # An empty home, which is where a backup goes, opens with the questions of a new match.
    if "restore" in (words[0].lower(), english) and words[-1].lower().endswith(".zip"):
        return True
    if english not in _INTERRUPTIONS - {"score"} or matching_seats(words[0], Loosely(choices)):
        return False
    return len(words) == 1 or (english in ("new", "help") and words[0].islower())
