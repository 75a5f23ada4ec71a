"""Blind Hughie: stacks, discards, glimpses and the block."""

import pytest

from tests.core.keying import each, key, keyed, note_codes, refused, result, screen


def piles(data):
    return list(zip(each(data, "stack"), each(data, "discards"), strict=True))


def test_a_miss_moves_a_tile_from_stack_to_discards():
    data = screen("hughie", 2, "6-5; miss")
    assert (piles(data), data["passes"], data["turn"]) == ([(6, 0), (6, 1)], 1, "North")


def test_discards_are_picked_up_at_the_start_of_the_next_turn_and_not_before():
    match = keyed("hughie", 2, "6-5; miss; miss; miss; 5-4; miss", deal=3)
    assert piles(key(match, "")) == [(1, 0), (0, 3)]
    assert piles(key(match, "miss")) == [(0, 1), (3, 0)]


def test_an_empty_stack_is_not_out_while_there_are_discards():
    match = keyed("hughie", 2, "6-5; miss; miss; 5-4", deal=2)
    assert match.state.phase == "playing"
    assert key(match, "4-3")["result"] == result("out", "North", 1)


def test_a_round_of_misses_is_no_block_but_the_table_may_declare_one():
    match = keyed("hughie", 3, "6-5; miss; miss; miss")
    assert (match.state.phase, note_codes(key(match, ""))) == ("playing", ["round-missed"])
    assert key(match, "blocked")["phase"] == "counting"


def test_discards_from_before_the_last_tile_must_be_turned_again():
    # East's first discard was turned against other ends, so East needs 2 + 3 more misses.
    match = keyed("hughie", 2, "6-5; miss; 5-4;" + "miss;" * 8, deal=3)
    assert match.state.phase == "playing"
    assert key(match, "miss")["phase"] == "counting"


def test_named_misses_prove_a_block_sooner_and_need_no_count():
    data = screen("hughie", 2, "6-5; miss 1-1; miss 2-1; miss 3-0", deal=2)
    assert (each(data, "pips"), data["result"]) == ([3, 5], result("blocked", "North", 1))


def test_only_the_counts_that_are_not_known_are_asked_for():
    match = keyed("hughie", 2, "6-5; miss 1-1; miss 2-1; miss", deal=2)
    assert key(match, "")["counts_needed"] == ["East"]
    assert refused(match, "count East 1").code == "impossible-count"


def test_no_block_while_a_seen_tile_fits():
    match = keyed("hughie", 2, "6-5; miss 4-1; 5-4")
    assert refused(match, "blocked").code == "false-block"


def test_flip_is_a_play_or_a_miss():
    data = screen("hughie", 2, "flip 6-5; flip 1-1; flip 5-2")
    assert (data["ends"], piles(data)) == ([6, 2], [(5, 0), (6, 1)])


@pytest.mark.parametrize(
    ("script", "line", "code"),
    [
        ("", "miss 5-1", "must-play"),
        ("", "miss 6-5", "already-played"),
        ("", "flip 6-5", "already-played"),
        ("", "miss 9-1", "not-in-set"),
        ("", "pass", "not-in-game"),
        ("", "draw", "cannot-draw"),
        ("miss 2-1", "miss 2-1", "not-held"),
        ("miss 2-1; 5-2; miss", "2-1", "not-held"),
        ("miss 2-1; miss", "miss 2-1", "not-held"),
        ("miss 2-1", "glimpse North 2-1", "not-held"),
        ("glimpse East 2-1", "5-4", "not-glimpsed"),
        ("glimpse East 2-1", "miss 3-1", "not-glimpsed"),
        ("glimpse East 2-1", "glimpse East 3-1", "not-glimpsed"),
        ("glimpse East 5-1", "miss", "must-play"),
    ],
)
def test_refused_turns(script, line, code):
    assert refused(keyed("hughie", 2, f"6-5; {script}"), line).code == code


def test_the_table_is_reminded_of_a_glimpse_on_that_turn_only():
    match = keyed("hughie", 3)
    lines = ["6-5; glimpse South", "miss", "5-4; miss; 4-3"]
    assert ["glimpsed" in note_codes(key(match, line)) for line in lines] == [False, True, False]


def test_the_question_of_which_end_advises_the_rarer_number():
    refusal = refused(keyed("hughie", 2, "3-3; 3-1; 1-2"), "3-2")
    assert "take the 2" in refusal.message


def test_a_boneyard_turn_is_two_entries():
    match = keyed("hughie-boneyard", 2, "6-5; miss")
    data = key(match, "")
    assert (data["turn"], piles(data)[1], data["boneyard"]) == ("East", (7, 0), 14)
    data = key(match, "5-1; miss; miss")
    assert (piles(data), data["boneyard"], data["passes"]) == ([(6, 1), (7, 0)], 12, 1)


def test_with_the_boneyard_empty_a_miss_is_discarded():
    data = screen("hughie-boneyard", 2, "6-5; miss; miss; miss", reserve=13)
    assert (piles(data), data["turn"]) == ([(5, 1), (7, 1)], "East")


def test_either_partner_going_out_wins():
    data = screen("hughie-teams", 4, "6-5; miss; miss; miss; 5-4", deal=2)
    assert data["result"] == result("out", "North South", 1)


def test_after_a_fix_of_the_turn_only_the_table_declares_a_block():
    match = keyed("hughie", 2, "6-5; fix turn North;" + "miss;" * 12, deal=2)
    assert match.state.phase == "playing"
    assert key(match, "blocked")["phase"] == "counting"
