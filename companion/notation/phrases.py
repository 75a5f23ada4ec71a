"""The small words around names and numbers: `30 points for Ana and Luis`, `seat Mom with Al`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from companion.core.model.entries import Command
from companion.errors import Refusal
from companion.notation.free_text import check_new_name
from companion.notation.pad_readers import is_points
from companion.notation.players import parted
from companion.notation.record_lines import read_exactly
from companion.notation.sums import added_up
from companion.notation.table_words import TypedNames, is_particle, is_quoted, link
from companion.notation.vocabulary import meaning
from companion.notation.words import Quoted, is_number, take_seat


def about_points(words: Sequence[str], names: TypedNames) -> list[str]:
    """The line as the grammar would have it, if its numbers are points and not tiles."""
    line = _with_hand_option(added_up(words, names))
    kept = [word for place, word in enumerate(line) if not _only_links(line, place, names)]
    return _name_first(kept, names)


def is_a_score(word: str) -> bool:
    return not isinstance(word, Quoted) and is_points(word)


def _only_links(line: list[str], place: int, names: TypedNames) -> bool:
    """`35 points`, `with 35`, and the `and` of `Ana 10 and Ben 20`."""
    joins = link(line[place])
    if not joins or not place or names.seats_in_full(line[place]):
        return False
    before, after = line[place - 1], "".join(line[place + 1 : place + 2])
    if joins == "and":
        return (is_a_score(before) or link(before) == "points") and bool(names.seats(after))
    return is_a_score({"points": before, "with": after}.get(joins, ""))


def is_a_row_word(word: str) -> bool:
    bare = word.lower().removeprefix("--")
    return not is_quoted(word) and (bare in ("hand", "round") or bool(meaning(bare, "rows")))


def _with_hand_option(line: list[str]) -> list[str]:
    """`Ana 7 in round 1`."""
    if len(line) < 3 or not (is_a_row_word(line[-2]) and is_number(line[-1])):
        return line
    rest = line[:-2]
    while rest[1:] and rest[-1].islower() and (is_particle(rest[-1]) or link(rest[-1]) == "for"):
        rest.pop()
    return [*rest, "--hand", line[-1]]


def _name_first(line: list[str], names: TypedNames) -> list[str]:
    """`28 Ben`, and `mark 30 for José`."""
    end = line.index("--hand") if "--hand" in line else len(line)
    for place, word in enumerate(line[: min(2, end - 1)]):
        is_linked = link(line[place + 1]) in ("for", "to")
        if not is_a_score(word) or (place and not is_linked):
            continue
        for start in range(place + 1 + is_linked, place, -1):
            if names.seats(" ".join(line[start:end])):
                return [*line[:place], *line[start:end], word, *line[end:]]
    return line


def seatings(line: list[str], names: TypedNames) -> list[tuple[Command, ...]]:
    """The readings of a `join` or a `seat`, whose new names the grammar cannot find the end of."""
    entry = line[0].lower()
    if entry not in ("join", "seat") or not line[1:]:
        return []
    options = [word for word in line if word[:2] == "--" and not is_quoted(word)]
    words = [word for word in line[1:] if word not in options]
    if entry == "join":
        said = [[_latecomer(part, names) for part in parted(added_up(words, names))]]
    else:
        said = [[each] for each in _substitutions(words, names)]
    found = []
    for lines in filter(None, said):
        with suppress(Refusal):
            found.append(tuple(read_exactly([entry, *each, *options], names) for each in lines))
    return found


def _latecomer(words: list[str], names: TypedNames) -> list[str]:
    """`Di`, `Di 40` or `Di with 40 points`."""
    has_unit = len(words) > 2 and link(words[-1]) == "points" and is_a_score(words[-2])
    *name, points = words[:-1] if has_unit else words
    if not (name and is_a_score(points)):
        return [_new_name(words, names)]
    return [_new_name(name[:-1] if name[1:] and link(name[-1]) == "with" else name, names), points]


def _substitutions(words: list[str], names: TypedNames) -> Iterator[list[str]]:
    """`Mom Al`, `Mom with Al`, or `Al for Mom`."""
    pairs = []
    with suppress(Refusal):
        if words[1:]:
            seat, new = take_seat(words, names, keep=1)
            is_linked = new[1:] and new[0].islower() and link(new[0]) in ("with", "for", "to")
            pairs.append((seat, new[1:] if is_linked else new))
    for place in range(1, len(words) - 1):
        if link(words[place]) == "for" and not names.seats_in_full(" ".join(words[:place])):
            pairs += [(seat, words[:place]) for seat in names.seats(" ".join(words[place + 1 :]))]
    for seat, new in pairs:
        yield [Quoted(names[seat]), _new_name(new, names)]


def _new_name(words: list[str], names: Sequence[str]) -> Quoted:
    check_new_name(words, names)
    return Quoted(" ".join(words))
