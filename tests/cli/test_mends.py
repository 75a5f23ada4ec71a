"""Mends and fixes from a shell. A tile with its direction is what a tap on a page sends."""

import pytest

RACE = ("new pip-race Ada Ben Cy", "Ada: 6-6")
FOUR = ("new partners Ada Ben Cy Di", "Ada: 6-6")


@pytest.mark.parametrize(
    ("lines", "ends"),
    [
        ((*RACE, "6-2 left", "2-1 left", "mend before 2 6-1"), [1, 1]),
        ((*RACE, "6-5 left", "5-4 left", "4-1 left", "mend before 2 6-4"), [4, 1]),
        ((*FOUR, "6-1", "1-2", "2-3", "fix unplayed 3-2"), [2, 6]),
    ],
)
def test_the_ends_are_those_on_the_table(keyed, domino, lines, ends):
    keyed(*lines)
    assert domino("--json status").json["ends"] == ends


def test_a_bare_tile_that_could_lie_on_either_end_is_asked_about(keyed, domino):
    keyed(*RACE, "6-2", "2-1")
    asked = domino("mend before 2 6-1")
    assert asked.status and "`--end 3=left` for the 1" in " ".join(asked.err.split())
    assert domino("--json mend before 2 6-1").json["error"]["code"] == "which-end"
    assert domino("--json mend before 2 6-1 --end 3=right").json["ends"] == [1, 1]


def test_a_missed_tile_does_not_choose_between_a_double_and_a_single(keyed, domino):
    keyed("new all-fives Ada Ben", "3-3", "3-1", "1-4", "4-3 on 4")
    assert "3-2" in domino("--json 2-6").json["error"]["missed"]
    assert domino("--json 3-2").json["error"]["code"] == "which-end"


def test_a_forgotten_pass_takes_the_boneyard_only_when_told_to(keyed, domino):
    keyed(*RACE, "6-1")
    refused = " ".join(domino("mend pass Ben").err.split())
    assert "`mend before 2 draw all then pass`" in refused and "--force" in refused
    assert domino("--json status").json["boneyard"] == 13
    for way_on in ("mend before 2 draw all then pass", "mend pass Ben --force"):
        data = domino(f"--json {way_on}").json
        assert (data["players"][1]["tiles"], data["turn"]) == (18, "Ada")
        keyed("undo")


@pytest.mark.parametrize(
    ("slipped", "mend", "rightly"),
    [
        (
            (*FOUR, "6-1", "1-2", "2-3", "3-4", "4-5", "5-0"),
            "mend before 2 pass",
            (*FOUR, "pass", "6-1", "1-2", "2-3", "3-4", "4-5", "5-0"),
        ),
        (
            ("new all-fives Ada Ben", "Ben: 5-0", "0-4"),
            "mend before 1 Ada: 5-5",
            ("new all-fives Ada Ben", "Ada: 5-5", "5-0", "0-4"),
        ),
        (
            ("new hughie Ada Ben", "6-4", "glimpse Ada 5-5", "4-1"),
            "mend glimpse Ada 3-3",
            ("new hughie Ada Ben", "6-4", "glimpse Ada 3-3", "4-1"),
        ),
    ],
)
def test_an_old_pass_a_first_tile_and_a_glimpse_are_mended(keyed, domino, slipped, mend, rightly):
    def shown():
        data = domino("--json status").json
        return data["players"], data["ends"], data["turn"], domino("moves").out, domino("hint").out

    keyed(*slipped, mend)
    mended = shown()
    keyed(*rightly)
    assert mended == shown()


def test_a_last_count_is_offered_only_if_the_tiles_can_make_it(keyed):
    keyed("new pip-race Ada Ben Cy", "Ada: 0-0", "01", "12", "20 on 2", "03", "34", "40 on 4")
    keyed("05", "56", "60 on 6", "blocked", "count Ada 2")
    assert "Cy should have 8" in keyed("count Ben 116").out
    assert "should have" not in keyed("count Ben 100").out
