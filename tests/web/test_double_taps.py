"""One intent, one action: a thumb that taps twice, or before it can have seen."""

import time
from random import Random

import pytest

from companion import Table
from companion.records.export import export_match
from companion.records.history import history
from tests.support.simulated_table import NAMES, played_hands
from tests.web.conftest import PHONE
from tests.web.thumb import Thumb

BLOCK = ("new block Ada Ben Cy Di", "Ada: 6-6")
TEAMS = "new dominican Us Them"
BLINKS = """window.blinks = 0;
const animate = Element.prototype.animate;
Element.prototype.animate = function (...how) { blinks += 1; return animate.apply(this, how); };"""


def middle(target):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(thumb, place, after):
    thumb.page.evaluate(f"nextTapIn = {after}")
    thumb.page.touchscreen.tap(*place)


def button(thumb, label):
    return thumb.front.get_by_role("button", name=label, exact=True).first


class Shaky(Thumb):
    """Each tap comes again near the same spot, before the page has answered or after."""

    def __init__(self, page, link, seed=0, gaps=(60, 400), answered=0.7):
        super().__init__(page, link)
        self.chance, self.gaps, self.answered = Random(seed), gaps, answered

    def press(self, target):
        # Any slower, and a key of the pad is meant twice.
        gaps = (60, 99) if target.get_attribute("data-key") else self.gaps
        place = self._once(target)
        if self.chance.random() < self.answered:
            self.settle()
        self._again(place, gaps)

    def follow(self, label):
        self._leave(self.page.get_by_role("link", name=label, exact=True).first)

    def leave_by(self, label, place=0):
        self._leave(self.page.get_by_role("button", name=label, exact=True).nth(place))

    def _leave(self, target):
        with self.page.expect_navigation():
            place = self._once(target)
        self._again(place, self.gaps)

    def _once(self, target):
        touch(self, place := middle(target), 1000)
        return place

    def _again(self, place, gaps):
        near = [each + self.chance.uniform(-6, 6) for each in place]
        touch(self, near, self.chance.randint(*gaps))
        self.settle()


@pytest.fixture
def table(served):
    with Table(served.home) as found:
        yield found


@pytest.fixture
def at(served, phones, table):
    """A thumb at the table, after these lines."""

    def opened(*lines, kind=Thumb, **habits):
        for line in lines:
            table.enter(line)
        page = phones(reduced_motion="reduce")
        page.add_init_script(BLINKS)
        return kind(page, served.keep, **habits)

    return opened


def record(table):
    """The entries in force, and how many have been undone."""
    return export_match(table).lines, table.steps()[1]


def a_hand_of(game, needing):
    hands = (next(played_hands(game, 2, seed))[1] for seed in range(40))
    steps = min((each for each in hands if needing & {step.kind for step in each}), key=len)

    def play(thumb):
        for step in steps:
            thumb.key_step(step)
        assert thumb.totals == [each["score"] for each in steps[-1].expected["players"]]

    return f"new {game} {' '.join(NAMES[:2])}", play


def points_on_paper(thumb):
    thumb.tap("Us won", "2", "0", "Done", "Them won", "5", "5", "Done")
    thumb.press(thumb.page.get_by_role("cell", name="20"))
    thumb.tap("Us won", "1", "2", "Plus", "8", "8", "Done", "Us won", "9", "Done", "Undo")
    assert thumb.totals == [100, 55]


def six_love(thumb):
    thumb.tap("Them won", *["Us won"] * 7)
    assert thumb.totals == [6, 0]


def rounds(thumb):
    for row in ((12, 30, 0), (0, 11, 7)):
        thumb.tap("Add a round")
        for points, then in zip(row, ("Next", "Next", "Done"), strict=True):
            thumb.number(points, then)
    assert thumb.totals == [12, 41, 7]


GAMES = {
    "drawing": lambda: a_hand_of("draw", {"draw"}),
    "blind": lambda: a_hand_of("hughie", {"miss"}),
    "scoring the ends": lambda: a_hand_of("all-fives", {"count"}),
    "points": lambda: (TEAMS, points_on_paper),
    "six love": lambda: ("new jamaican Us Them", six_love),
    "rounds": lambda: ("new mexican-train Mom Dad Sue", rounds),
}


@pytest.mark.parametrize("game", GAMES)
def test_every_tap_doubled_gives_the_record_of_single_taps(at, table, game):
    line, play = GAMES[game]()
    play(at(line))
    single = record(table)
    play(shaky := at(line, kind=Shaky, seed=game))
    assert (record(table), len(history(table)), shaky.faults) == (single, 2, [])


@pytest.mark.parametrize("gap", [60, 500])
@pytest.mark.parametrize(
    ("before", "taps", "line"),
    [
        (BLOCK, ["Pass"], "pass"),
        (("new draw Ada Ben", "Ada: 6-6"), ["Draw"], "draw"),
        ((*BLOCK, "6-1", "1-2"), ["2-3"], "2-3"),
        ((TEAMS,), ["Us won", "2", "0", "Done"], "won Us 20"),
        (("new jamaican Us Them", *["won Us"] * 5), ["Us won"], "won Us"),
    ],
)
def test_a_double_tap_is_one_entry(at, table, before, taps, line, gap):
    shaky = at(*before, kind=Shaky, gaps=(gap, gap), answered=1)
    if line == "2-3":
        shaky.lay("3-2")
    else:
        shaky.tap(*taps)
    tapped = table.state(), table.steps()
    assert not shaky.page.locator("dialog[open]").count()
    for each in (*before, line):
        table.enter(each)
    assert tapped[0].side_scores == table.state().side_scores
    assert (tapped[0].hand, tapped[1]) == (table.state().hand, table.steps())
    assert len(history(table)) == 2


def test_a_double_tap_does_not_reach_into_the_next_page(at, table):
    shaky = at(TEAMS, TEAMS, TEAMS, kind=Shaky, gaps=(450, 500))
    shaky.follow("Matches")
    shaky.leave_by("Delete", 1)
    assert [each.id for each in history(table)] == [3, 1]
    shaky.follow("New match")
    shaky.leave_by("Start")
    assert [each.id for each in history(table)] == [4, 3, 1]
    assert not shaky.page.locator("dialog[open]").count()


def test_a_tap_on_what_another_has_just_redrawn_does_nothing_and_shows_it(at, table, served):
    thumb = at(*BLOCK)
    # A while later, with the thumb on its way to Pass for Ben, somebody else passes him.
    thumb.page.evaluate("nextTapIn = 5000; dispatchEvent(new Event('pointerdown'))")
    table.enter("pass")
    thumb.catch_up(served.keeper.state()["version"])
    touch(thumb, middle(button(thumb, "Pass")), 300)
    thumb.settle()
    assert (table.state().turn, thumb.page.evaluate("blinks")) == ("Cy", 1)
    touch(thumb, middle(button(thumb, "Pass")), 300)
    thumb.settle()
    assert (table.state().turn, thumb.page.evaluate("blinks")) == ("Di", 1)


def test_a_quick_hand_on_the_pad_loses_no_digit(at):
    thumb = at(TEAMS)
    thumb.tap("Us won")
    for key, after in (("1", 650), ("1", 120), ("1", 120), ("Erase", 200), ("Erase", 130)):
        touch(thumb, middle(button(thumb, key)), after)
    for key, after in (("5", 150), ("5", 120), ("Done", 150)):
        touch(thumb, middle(button(thumb, key)), after)
    thumb.settle()
    assert thumb.totals == [155, 0]


def test_a_keyboard_and_a_screen_reader_never_wait(at, table):
    thumb = at(*BLOCK)
    thumb.tap("Pass")
    button(thumb, "Pass").press("Enter")
    thumb.settle()
    assert table.state().turn == "Di"
    # A screen reader presses a button with a click that no finger made.
    button(thumb, "Undo").evaluate("(undo) => undo.click()")
    thumb.settle()
    assert table.state().turn == "Cy"
    button(thumb, "Pass").focus()
    for _ in range(3):
        thumb.page.keyboard.down("Enter")
        thumb.settle()
    assert table.state().turn == "Di"


def test_by_the_browsers_own_clock_two_passes_a_second_apart_are_two(served, browser, table):
    for line in BLOCK:
        table.enter(line)
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(served.keep)
        screen = context.new_cdp_session(page)
        x, y = middle(page.get_by_role("button", name="Pass"))
        for turn in ("Cy", "Di"):
            page.wait_for_timeout(1000)
            first = time.time()
            for stamp in (first, first + 0.2):
                for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                    touched = {"type": kind, "touchPoints": points, "timestamp": stamp}
                    screen.send("Input.dispatchTouchEvent", touched)
                page.wait_for_timeout(200)
                page.wait_for_selector("main:not([aria-busy])")
            assert table.state().turn == turn
