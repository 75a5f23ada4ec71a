"""What a keyer can mean. Screens bind these, and a layout puts them on keys."""

from dataclasses import dataclass
from enum import Enum, auto


class Act(Enum):
    CONFIRM = auto()
    BACK = auto()
    MENU = auto()
    UNDO = auto()
    REDO = auto()
    UP = auto()
    DOWN = auto()
    READ_ON = auto()
    NEXT = auto()
    PREVIOUS = auto()
    # One of two sides, on the scoreboard.
    LEFT_SIDE = auto()
    RIGHT_SIDE = auto()
    RUB_OUT = auto()
    FLIP_SIGN = auto()
    # End a list to which CONFIRM adds.
    FINISH = auto()
    OVERRULE = auto()

    NO_MATCH = auto()
    DRAW_ALL = auto()
    BLOCK = auto()
    # The menu, just after a tile has been refused.
    MEND = auto()
    # Lay a tile that leaves the cursor's number open.
    LAY_LEFT = auto()
    LAY_RIGHT = auto()
    LAY_UP = auto()
    LAY_DOWN = auto()


@dataclass(frozen=True)
class Digit:
    value: int


@dataclass(frozen=True)
class Lay:
    """A whole play at once: the end that it covers, and the number that it leaves open."""

    direction: int
    leaves: int


Action = Act | Digit | Lay
DIGIT_ACTIONS = tuple(Digit(value) for value in range(10))
# By the direction of the end.
LAY_ACTIONS = (Act.LAY_LEFT, Act.LAY_RIGHT, Act.LAY_UP, Act.LAY_DOWN)
