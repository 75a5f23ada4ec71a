"""Games that score the open ends after each play. A new way to score is one row of `SCORERS`."""

from collections.abc import Callable
from typing import NamedTuple

from companion.core.model.chain import Chain
from companion.core.rules import Rules


class Term(NamedTuple):
    """One end's part in the count. `why` is `end`, `double`, `first-tile` or `unstarted`."""

    direction: int
    pips: int
    why: str


def _fives(count: int) -> int:
    return count if count % 5 == 0 else 0


def _fives_and_threes(count: int) -> int:
    return sum(count // divisor for divisor in (5, 3) if count % divisor == 0)


SCORERS: dict[str, Callable[[int], int]] = {
    "none": lambda count: 0,
    "fives": _fives,
    "fives-and-threes": _fives_and_threes,
}


def terms(chain: Chain) -> list[Term]:
    found = []
    for direction, end in enumerate(chain.ends):
        if not end.started:
            found.append(Term(direction, 0, "unstarted"))
        elif not end.double:
            found.append(Term(direction, end.number, "end"))
        elif direction == 1 and chain.ends[0] == end:
            # A double that is both ends at once counts its pips only once.
            found[0] = found[0]._replace(why="first-tile")
        else:
            found.append(Term(direction, 2 * end.number, "double"))
    return found


def end_count(chain: Chain) -> int:
    return sum(term.pips for term in terms(chain))


def end_points(rules: Rules, chain: Chain) -> int:
    return SCORERS[rules.end_scoring](end_count(chain))
