"""Games that score the open ends after each play. A new way to score is one row of `SCORERS`."""

from collections.abc import Callable
from typing import NamedTuple

from companion.core.model.chain import Chain
from companion.core.rules import Rules
from companion.core.rules.choices import Choice, EndScoring


class Counted(Choice):
    """Why an end counts what it does."""

    END = "end"
    DOUBLE = "double"
    FIRST_TILE = "first-tile"
    UNSTARTED = "unstarted"


class Term(NamedTuple):
    """One end's part in the count."""

    direction: int
    pips: int
    why: Counted


def _fives(count: int) -> int:
    return count if count % 5 == 0 else 0


def _fives_and_threes(count: int) -> int:
    return sum(count // divisor for divisor in (5, 3) if count % divisor == 0)


SCORERS: dict[EndScoring, Callable[[int], int]] = {
    EndScoring.NONE: lambda count: 0,
    EndScoring.FIVES: _fives,
    EndScoring.FIVES_AND_THREES: _fives_and_threes,
}


def terms(chain: Chain) -> list[Term]:
    found = []
    for direction, end in enumerate(chain.ends):
        if not end.started:
            found.append(Term(direction, 0, Counted.UNSTARTED))
        elif not end.double:
            found.append(Term(direction, end.number, Counted.END))
        elif direction == 1 and chain.ends[0] == end:
            # A double that is both ends at once counts its pips only once.
            found[0] = found[0]._replace(why=Counted.FIRST_TILE)
        else:
            found.append(Term(direction, 2 * end.number, Counted.DOUBLE))
    return found


def end_count(chain: Chain) -> int:
    return sum(term.pips for term in terms(chain))


def end_points(rules: Rules, chain: Chain) -> int:
    return SCORERS[rules.end_scoring](end_count(chain))
