"""The one reader of typed lines. One reading is the entry, and several are a question."""

from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path
from typing import TypeVar

from companion.core.engine import apply, needs_the_past
from companion.core.model.entries import (
    Claim,
    Command,
    Count,
    MarkUp,
    New,
    OutFor,
    Play,
    Round,
    Score,
    Step,
    Won,
)
from companion.core.state import State
from companion.errors import Refusal
from companion.keeper.typed.readings import Readings, question_of
from companion.keeper.typed.shorthand import (
    as_one_players_tiles,
    as_turned,
    count_readings,
    given_readings,
    score_readings,
)
from companion.language import tr
from companion.notation.new_match import is_new
from companion.notation.parse import Reading, parse, readings
from companion.notation.sums import with_tiles_added
from companion.notation.table_words import TypedNames, is_table_word, link
from companion.notation.vocabulary import meaning, vocabularies
from companion.notation.words import Recorded, is_a_name
from companion.store.matches import no_match_yet

__all__ = ["Readings", "new_in", "read_line", "sole_reading"]

MOST_WORDS = 500
# A reading that is refused so may still be what was meant: it lacks an answer, or a key was missed.
_NEARLY_ACCEPTED = (
    *("which-end", "who-opens", "who-blocked", "which-counts"),
    *("wrong-turn", "count-mismatch", "bad-row"),
)
_FOR_A_SIDE = Won | Round | MarkUp | Score | Claim

Known = TypeVar("Known")


def read_line(
    words: Sequence[str], state: State | None, home: Path | None = None, short: bool = False
) -> list[Command] | Readings:
    """The commands of a line, or its several readings; with none, it raises `Refusal`.

    With `short`, it takes the forms that need the match in front of the keyer, such as `Us 35`.
    """
    if len(words) > MOST_WORDS and not isinstance(words, Recorded):
        reason = tr("The line has more than the limit of {limit} words.", limit=MOST_WORDS)
        raise Refusal("too-large", reason, tr("Key it as several entries."))
    if (players := new_in(words, state.names if state else ())) is not None:
        from companion.files.new_line import read_new

        return [read_new(players, home)]
    if state is None:
        raise no_match_yet()
    if not words or isinstance(words, Recorded):
        return [parse(words, state.names)]
    typed, as_one = list(words), _with_partners_as_one(list(words), state)
    try:
        found, rivals = _every_reading(typed, state, short)
    except Refusal:
        if as_one == typed:
            raise
        found, rivals = _every_reading(as_one, state, short)
        if not (found := [each for each in found if isinstance(each[0], _FOR_A_SIDE)]):
            raise
    if short:
        found = [tuple(as_turned(state, command) for command in each) for each in found]
    if len({*found, *rivals}) > 1 and (possible := _possible(found, state, or_forced=True)):
        possible += _possible(rivals, state, or_forced=False)
        effects = [effect for effect, _ in possible]
        found = [each for n, (effect, each) in enumerate(possible) if effects.index(effect) == n]
        if found[1:]:
            return question_of(found, state.names)
    # Where the match can take none, keying the likeliest will say why.
    return list(found[0])


def sole_reading(words: Sequence[str], state: State | None, home: Path | None) -> list[Command]:
    """For a caller that cannot ask."""
    read = read_line(words, state, home)
    if isinstance(read, Readings):
        raise read.refusal
    return read


def new_in(words: Sequence[str], names: Sequence[str]) -> list[str] | None:
    """The words after `new`, in any language, unless they start with a player such as New York."""
    if isinstance(words, Recorded):
        return list(words[1:]) if is_new(words) else None
    if any(is_a_name(" ".join(words[:length]), names) for length in (2, 3) if words[length - 1 :]):
        return None
    if is_new(words):
        return list(words[1:])
    for vocabulary in vocabularies():
        entry, length = vocabulary.take(words, "entries") or ("", 0)
        if is_new([entry, *words[length:]]) and not is_a_name(" ".join(words[:length]), names):
            return list(words[length:])
    return None


def _every_reading(
    words: list[str], state: State, short: bool
) -> tuple[list[Reading], list[Reading]]:
    """Those that can stand alone, and those that are only likely enough to raise a question."""
    follows_plays = state.ahead.rules.follows_plays
    counts, no_count = _tried(count_readings, words, state) if short else ([], None)
    in_full, no_entry = _tried(readings, words, state.names)
    plays = [each[0] for each in in_full if isinstance(each[0], Play)]
    scores, no_score = _tried(score_readings, words, state) if short or plays else ([], None)
    given, no_gift = _tried(given_readings, words, state)
    if follows_plays and any(word.endswith(":") for word in words):
        scores = []
    if short and no_score and not follows_plays:
        # `Us 20 15` has a number too many, and is no tile.
        in_full = [each for each in in_full if not isinstance(each[0], Play)]
    # A table that wrote its last hand down, with no plays, may be writing this one.
    is_on_paper = not follows_plays or bool(state.result and not state.hand.chain.laid)
    written = [each for each in scores if is_on_paper or getattr(each[0], "hand", None)]
    found = [*counts, *(written if short else ()), *given, *in_full]
    if not found:
        is_a_word = is_table_word(words[0]) and not meaning(words[0], "numbers")
        refusals = (no_score if short and is_on_paper else None, no_gift)
        raise next(filter(None, (*refusals, None if is_a_word else no_count, no_entry)))
    rivals = [rival for each in counts for rival in as_one_players_tiles(each, words, state)]
    counted = any(isinstance(each[0], Count | OutFor) for each in found)
    if counted and (added := with_tiles_added(words, state.rules.highest)) != words:
        rivals += _every_reading(added, state, short)[0]
    # `Cara 30` is a tile while plays are keyed, but `Blanca 3` only by forgetting Blanca.
    if follows_plays and any(is_on_paper or play.by is None for play in plays):
        rivals += scores
    return found, rivals


def _tried(
    read: Callable[[list[str], Known], list[Reading]], words: list[str], known: Known
) -> tuple[list[Reading], Refusal | None]:
    try:
        return read(words, known), None
    except Refusal as refusal:
        return [], refusal


def _with_partners_as_one(words: list[str], state: State) -> list[str]:
    """`Toño and María 45`, where both are of one side."""
    names, side_of = TypedNames.on(words, state.names), state.setup.side_of
    for place in reversed(range(1, len(words) - 1)):
        if link(words[place]) != "and" or not state.rules.teams:
            continue
        for start, end in product(range(max(place - 3, 0), place), range(place + 4, place + 1, -1)):
            seats = [
                names.seats(" ".join(each)) for each in (words[start:place], words[place + 1 : end])
            ]
            match seats:
                case [[one], [other]] if one != other and side_of(one) == side_of(other):
                    words = [*words[:place], *words[end:]]
                    break
    return words


def _possible(found: list[Reading], state: State, or_forced: bool) -> list[tuple[object, Reading]]:
    """Those that the match could take, each after its effect."""
    possible: list[tuple[object, Reading]] = []
    for reading in found:
        try:
            possible.append((_effect(reading, state), reading))
        except Refusal as refusal:
            if refusal.code in _NEARLY_ACCEPTED or (or_forced and refusal.overrulable):
                possible.append((reading, reading))
    return possible


def _effect(reading: Reading, state: State) -> object:
    for command in reading:
        # These need more of the match than is at hand.
        if isinstance(command, Step | New) or needs_the_past(state, command):
            return reading
        state = apply(state, command)
    return state.setup, state.start, state.hand
