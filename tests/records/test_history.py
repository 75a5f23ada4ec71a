import pytest


@pytest.fixture
def evening(keyed):
    """Ada wins a block and the match; Ben wins the next; a third is left unfinished."""
    keyed("new pip-race Ada Ben Cy --to 10", "blocked", "count 4 9 12")
    keyed("new draw ben ada --to 1", "out ben")
    keyed("new partners Ada Ben Cy Di", "out Cy", "count 10 20")


def test_history_lists_the_latest_first(evening, domino):
    matches = domino("--json history").json["matches"]
    assert [(m["id"], m["game"], m["scores"], m["winners"], m["current"]) for m in matches] == [
        (3, "partners", [30, 0, 30, 0], [], True),
        (2, "draw", [1, 0], ["ben"], False),
        (1, "pip-race", [13, 0, 0], ["Ada"], False),
    ]
    assert "*Ada 13, Ben 0, Cy 0" in domino("history").out


def test_resume_takes_up_a_match_and_undo_changes_the_records(evening, domino):
    assert domino("--json resume 1").json["match_winners"] == ["Ada"]
    assert domino("--json undo").json["phase"] == "counting"
    assert domino("--json stats Ada").json["players"][0]["matches_won"] == 0
    assert domino("--json resume 9").json["error"]["code"] == "no-match"


def test_stats_by_player_by_game_and_head_to_head(evening, domino):
    found = domino("--json stats ben").json
    assert found["players"] == [
        {
            **{"name": "Ben", "game": None, "matches": 2, "matches_won": 1},
            **{"hands": 3, "hands_won": 1, "blocks_won": 0, "pips_left": 19},
            **{"matches_tied": 0, "points_for": 1, "points_against": 43},
            **{"point_difference": -42, "place": 2},
        }
    ]
    assert [(r["game"], r["pips_left"]) for r in found["by_game"]] == [
        ("draw", 0),
        ("partners", 10),
        ("pip-race", 9),
    ]
    assert [tuple(pair.values()) for pair in found["head_to_head"]] == [
        ("Ben", "Ada", 2, 1, 1),
        ("Ben", "Cy", 1, 0, 0),
    ]
    one_game = domino("--json stats --game pip-race").json["players"]
    assert [(r["name"], r["blocks_won"]) for r in one_game] == [("Ada", 1), ("Ben", 0), ("Cy", 0)]


def test_renaming_changes_no_score(evening, domino):
    sheets = [domino(f"--json sheet {number}").json["totals"] for number in (1, 2, 3)]
    assert domino("--json", "rename", "ada", "O'Hara; DROP TABLE seats").json["matches"] == 3
    assert [domino(f"--json sheet {number}").json["totals"] for number in (1, 2, 3)] == sheets
    assert domino("--json resume 1").json["match_winners"] == ["O'Hara; DROP TABLE seats"]
    assert domino("--json stats O'H").json["players"][0]["hands_won"] == 2


def test_a_rename_that_would_seat_one_name_twice_changes_nothing(evening, domino):
    before = domino("history")
    assert domino("--json rename Ada Di").json["error"]["code"] == "bad-name"
    assert domino("history") == before


@pytest.mark.parametrize(
    ("game", "words"), [("pip-rase", "mean pip-race?"), ("a\udcff", "No match")]
)
def test_stats_of_a_game_that_was_never_played(evening, domino, game, words):
    answer = domino("stats", "--game", game)
    assert (answer.status, words in answer.err) == (1, True)


def test_partners_are_not_opponents(keyed, domino):
    keyed("new partners Ada Ben Cy Di --to 10", "out Cy", "count 10 20")
    pairs = domino("--json stats Ada").json["head_to_head"]
    assert [tuple(pair.values()) for pair in pairs] == [
        ("Ada", "Ben", 1, 1, 0),
        ("Ada", "Di", 1, 1, 0),
    ]
