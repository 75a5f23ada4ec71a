"""The entry that a whole chain calls for, given a perfect view of it."""

import pytest

from companion import Refusal
from companion.camera.chain_photo import chain_in
from companion.camera.repair import repair
from companion.core.engine import apply
from companion.core.model.entries import Fix, Mend
from tests.camera.watch.tabletop import Tabletop
from tests.support.agreement import match_for

LAID = ("6-6", "6-4 left", "6-1 right", "4-2 left", "2-5 left")


def record(*entries, game="block"):
    match = match_for(game, 3)
    for entry in (f"{match.state.names[0]}: 6-6", *entries):
        match.enter(entry)
    return match.state


def repaired(state, top):
    found = repair(state, chain_in(top.view(), state))
    after = apply(state, found.entry) if found.entry else state
    assert after.hand.chain.tiles == top.chain().tiles.keys()
    return found, after


def test_a_record_that_agrees_needs_no_entry():
    assert repaired(record(*LAID[1:]), Tabletop(*LAID))[0] == (None, [], [], (5, 1))


def test_plays_missed_along_one_end_are_mended_in_their_order():
    state = record("6-4 left")
    found, after = repaired(state, Tabletop("6-6", "6-4", "4-2", "2-5"))
    assert isinstance(found.entry, Mend)
    assert after.hand == record("6-4 left", "4-2", "2-5").hand._replace(changes=after.hand.changes)


def test_plays_missed_in_no_known_order_are_a_fix():
    found, after = repaired(record("6-4 left"), Tabletop(*LAID))
    assert isinstance(found.entry, Fix)
    assert ([*map(str, found.missed)], after.ends) == (["6-1", "5-2", "4-2"], (5, 1))
    assert after.turn == record(*LAID[1:]).turn


def test_a_mistaken_tile_is_replaced():
    found, after = repaired(record(*LAID[1:4], "2-3"), Tabletop(*LAID))
    assert [*map(str, found.missed + found.mistaken)] == ["5-2", "3-2"]
    assert (type(found.entry), after.ends) == (Mend, (5, 1))


def test_a_tile_keyed_on_the_wrong_end_is_moved():
    laid = ("6-4 left", "6-1 right")
    found, after = repaired(record(*laid, "4-1 left"), Tabletop("6-6", *laid, "4-1 right"))
    assert (found.missed, after.ends) == ([], (4, 4))


def test_a_spinners_arm_is_found():
    laid = ("6-3 left", "6-1 right")
    top = Tabletop("6-6", *laid, "6-2 up", spinner="6-6")
    assert sorted(repaired(record(*laid, game="all-fives"), top)[1].ends) == [1, 2, 3, 6]


def test_a_missed_double_that_must_have_come_first_is_the_spinner():
    match = match_for("all-fives", 3)
    for entry in ("5-3", "3-6", "5-2", "6-6", "6-1"):
        match.enter(entry)
    top = Tabletop("5-3", "5-5", "3-6", "5-2", "2-3", "6-6", "6-1")
    assert sorted(repaired(match.state, top)[1].ends) == [1, 3, 5, 5]


def test_a_missed_double_that_may_have_come_first_is_refused():
    match = match_for("all-fives", 3)
    for entry in ("5-3", "3-6", "6-6", "6-1"):
        match.enter(entry)
    with pytest.raises(Refusal) as refused:
        repaired(match.state, Tabletop("5-3", "5-5", "3-6", "6-6", "6-1"))
    assert "whether 6-6 or 5-5 is the spinner" in refused.value.reason


def smudge(top):
    top.smudged.add("5-2")


def hide_one_in_the_middle(top):
    top.hidden.add("6-4")


def push_to_the_edge(top):
    top.slide(-20.7 - top.snake.tips[0].at.real)


def deal_again(top):
    top.sweep()
    for play in ("3-3", "3-0", "0-5"):
        top.lay(play)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (smudge, "next to 4-2 cannot be read"),
        (hide_one_in_the_middle, "does not join"),
        (push_to_the_edge, "edge"),
        (lambda top: top.put_at_the_left_end("3-0"), "3-0 does not join"),
        (Tabletop.sweep, "No tiles"),
        (deal_again, "not the chain"),
    ],
)
def test_a_chain_that_is_not_seen_whole_is_refused(spoil, words):
    top = Tabletop(*LAID)
    spoil(top)
    with pytest.raises(Refusal) as refused:
        repaired(record(*LAID[1:4]), top)
    assert (refused.value.code, words in refused.value.reason) == ("unreadable-photo", True)


@pytest.mark.parametrize(("is_read", "words"), [(True, "5-2 does not join"), (False, "may be 5-2")])
def test_a_tile_that_may_have_been_knocked_away_is_not_gone(is_read, words):
    top = Tabletop(*LAID[:-1])
    top.put("5-2", 8j)
    top.smudged = set() if is_read else {"5-2"}
    with pytest.raises(Refusal) as refused:
        repaired(record(*LAID[1:]), top)
    assert words in refused.value.reason
