"""A list of players as people say it: `Mum, Dad and Joe`, or `Ada and Cy vs Ben and Di`."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.errors import Refusal
from companion.language import tr
from companion.notation.words import Quoted

# In lower case only, since And and Vs are names.
_AND, _VERSUS = ("and", "&"), ("vs", "vs.")


class Players(NamedTuple):
    """In the order of play."""

    names: list[str]
    in_pairs: bool = False


def _parts(words: Sequence[str], place: int, partings: Sequence[str]) -> bool:
    word = words[place]
    is_between = 0 < place < len(words) - 1 or word == "and"
    return is_between and word in partings and not isinstance(word, Quoted)


def has_a_parting_sign(words: Sequence[str]) -> bool:
    """`vs` or `&`, which the first release took for a player."""
    return any(_parts(words, place, ("&", *_VERSUS)) for place in range(len(words)))


def read_players(words: Sequence[str], by_spaces: bool | None = None) -> Players:
    """Unless told, spaces part names only where there is no comma and no `vs`."""
    sides: list[list[list[str]]] = [[[]]]
    has_commas = False
    for place, word in enumerate(words):
        if _parts(words, place, _VERSUS):
            sides.append([[]])
        elif _parts(words, place, _AND):
            sides[-1].append([])
        else:
            # A shell has taken the quotes from a name with a space in it.
            is_whole = isinstance(word, Quoted) or " " in word
            first, *others = [word] if is_whole else word.split(",")
            sides[-1][-1].append(first)
            sides[-1] += [[each] for each in others]
            if is_whole:
                sides[-1].append([])
            has_commas = has_commas or bool(others)
    if by_spaces is None:
        by_spaces = len(sides) == 1 and not has_commas
    return _seated([_names(side, by_spaces) for side in sides])


def _names(side: list[list[str]], by_spaces: bool) -> list[str]:
    groups = [[word for word in group if word] for group in side]
    if by_spaces:
        return [word for group in groups for word in group]
    return [" ".join(group) for group in groups if group]


def _seated(sides: list[list[str]]) -> Players:
    sizes = list(map(len, sides))
    if sizes == [2, 2]:
        return Players([name for pair in zip(*sides, strict=True) for name in pair], in_pairs=True)
    if len(sides) > 1 and max(sizes) > 1:
        way_on = tr("Part the names with commas, for everybody to play alone.")
        raise Refusal("bad-players", tr("Partners play two against two."), way_on)
    return Players([name for side in sides for name in side])
