"""A list of players as people say it: `Mum, Dad and Joe`, or `Ada and Cy vs Ben and Di`."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.errors import Refusal
from companion.language import tr
from companion.notation.free_text import check_new_name, stray
from companion.notation.table_words import is_quoted, link
from companion.notation.words import Quoted

_COMMA = ","


class Players(NamedTuple):
    """In the order of play."""

    names: list[str]
    in_pairs: bool = False


def read_players(words: Sequence[str], has_teams: bool, by_spaces: bool = True) -> Players:
    """Spaces part names only where there is no comma and no `vs`."""
    groups, partings = _groups(words)
    is_two_pairs = partings == ["and", "vs", "and"] or (
        has_teams and partings == ["and", _COMMA, "and"]
    )
    if by_spaces and not {"vs", _COMMA} & set(partings):
        groups = [[word] for group in groups for word in group]
    names = [name for group in groups for name in _names(group)]
    if "vs" in partings and partings.count("vs") < len(names) - 1:
        is_two_pairs = len(names) == 4 and _players_before_vs(groups, partings) == 2
        if not is_two_pairs or partings.count("vs") > 1:
            way_on = tr("Part the names with commas, for everybody to play alone.")
            raise Refusal("bad-players", tr("Partners play two against two."), way_on)
    if is_two_pairs and len(names) == 4:
        return Players([names[0], names[2], names[1], names[3]], in_pairs=True)
    return Players(names)


def parted(words: Sequence[str]) -> list[list[str]]:
    """The words between commas and `and`s."""
    return _groups(words, links=("and",))[0]


def _groups(
    words: Sequence[str], links: Sequence[str] = ("and", "vs")
) -> tuple[list[list[str]], list[str]]:
    """The runs of words, and what parts each from the next."""
    groups: list[list[str]] = []
    partings: list[str] = []
    parting = None
    for place, word in enumerate(words):
        if link(word) in links and not _is_a_name(words, place):
            if place in (0, len(words) - 1):
                raise stray(word)
            parting = link(word)
            continue
        for after_a_comma, piece in enumerate(_between_commas(word)):
            parting = parting or (_COMMA if after_a_comma else None)
            if piece and groups and not parting:
                groups[-1].append(piece)
            elif piece:
                partings += [parting] if groups and parting else []
                groups.append([piece])
                parting = None
    return groups, partings


def _between_commas(word: str) -> list[str]:
    if not is_quoted(word):
        return word.split(_COMMA)
    return [word] if isinstance(word, Quoted) or word[-1] != _COMMA else [word[:-1], ""]


def _is_a_name(words: Sequence[str], place: int) -> bool:
    """And and Vs are names, and so is the y of `x y z`."""
    word, around = words[place], words[max(place - 1, 0) : place + 2]
    return word != word.lower() or (word.isalpha() and all(len(each) == 1 for each in around))


def _names(group: list[str]) -> list[str]:
    """Quotes show where a name ends."""
    runs: list[list[str]] = [[]]
    for word in group:
        runs += [[word], []] if is_quoted(word) else [[*runs.pop(), word]]
    for run in runs:
        check_new_name(run)
    return [run[0] if len(run) == 1 else " ".join(run) for run in runs if run]


def _players_before_vs(groups: list[list[str]], partings: list[str]) -> int:
    return sum(len(_names(group)) for group in groups[: partings.index("vs") + 1])
