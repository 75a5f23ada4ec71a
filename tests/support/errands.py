"""Small jobs on the buttons, done by the shortest way. Each gives the presses that it took."""

from collections.abc import Callable

from tests.support.device import device_on_bench
from tests.support.thumbs import key_number, spell, turn_to

FOUR_NAMES = ("Rose", "Walter", "Mary", "Tom")


def _side(bench, side):
    bench.press((("left", "right") if bench.has_joystick else ("up", "down"))[side])


def write_hands(home, board):
    """Each number of points from 10 to 60, for the two teams in turn."""
    with device_on_bench(home, board, ["new dominican Us Them --to 5000"]) as bench:
        for points in range(10, 61):
            _side(bench, points % 2)
            key_number(bench, points)
        assert bench.state.side_scores == (sum(range(10, 61, 2)), sum(range(11, 61, 2)))
        return bench.presses / 51


def mark_fifteen(home, board):
    with device_on_bench(home, board, ["new all-fives Ray Dee --set keyed=scores"]) as bench:
        _side(bench, 1)
        key_number(bench, 15)
        assert (bench.state.side_scores, bench.screen) == ((0, 15), "scoreboard")
        return bench.presses


def four_names(home, board):
    """From the list of names to leaving it."""
    with device_on_bench(home, board) as bench:
        bench.choose("Pip race", "4 players")
        before = bench.presses
        for seat, name in enumerate(FOUR_NAMES, 1):
            bench.choose(str(seat))
            spell(bench, name)
        bench.choose("Use these")
        presses = bench.presses - before
        bench.choose("Every play", "Start")
        assert bench.state.names == FOUR_NAMES
        return presses


def mend_a_forgotten_play(home, board):
    """6-0 was laid on the right and not keyed; three plays followed. A 0 is the furthest number."""
    start, later = ["new partners Ada Ben Cy Di", "Ada: 6-6", "6-1"], ["left 2", "left 3", "left 4"]
    with device_on_bench(home, board, [*start, "6-0", *later]) as bench:
        rightly = bench.state
    with device_on_bench(home, board, [*start, *later]) as bench:
        bench.menu("Fix a move", "3", "Missed one")
        if bench.has_joystick:
            turn_to(bench, bench.app.screen.cursor(bench.app.scene), 0, 7)
        bench.press("right" if bench.has_joystick else "6 0")
        assert (bench.state, bench.screen) == (rightly, "table")
        return bench.presses


# What each is, and its limits on the joystick and on the keypad.
ERRANDS: dict[Callable[..., float], tuple[str, int, int]] = {
    write_hands: ("A hand of 10 to 60 points for one of two teams", 9, 4),
    mark_fifteen: ("Marking 15 in All Fives", 4, 4),
    four_names: ("Spelling Rose, Walter, Mary and Tom", 110, 60),
    mend_a_forgotten_play: ("Mending a play forgotten three turns ago", 14, 10),
}
