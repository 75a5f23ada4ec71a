"""Players' records with ties, substitutes and dates; renaming them; and every hand as CSV."""

import csv
import re

import pytest

from companion import Refusal, Table, history, import_record, read_record, stats
from companion.records.history import recent_names, rename
from tests.store.damage import code, sql
from tests.store.pad_matches import enter_all
from tests.support.device import device_on_bench
from tests.web.servers import Served

SCORES = "--set keyed=scores"


@pytest.fixture
def table(home):
    with Table(home) as table:
        yield table


def figures(table, *fields):
    return {p.name: tuple(getattr(p, field) for field in fields) for p in stats(table).players}


def test_a_shared_match_is_a_tie_for_each(table, domino):
    enter_all(table, "new pip-race Ada Ben --hands 1; blocked; count 9 9")
    assert figures(table, "matches", "matches_won", "matches_tied") == {
        "Ada": (1, 0, 1),
        "Ben": (1, 0, 1),
    }
    assert stats(table).head_to_head[0] == ("Ada", "Ben", 1, 0, 0)
    assert "Pip race  tied     =Ada 0, =Ben 0" in domino("history").out
    assert domino("--json history").json["matches"][0]["tied"] is history(table)[0].tied is True


def test_hands_go_to_whoever_ended_them_and_the_match_to_those_seated(table):
    enter_all(table, f"new draw Adda Ben Cy {SCORES}; seat Adda Ada; won Ada 20; seat Ada Di")
    enter_all(table, "won Cy 30; leave Cy; won Ben 5; finish")
    fields = ("matches", "matches_won", "hands", "hands_won", "points_for", "points_against")
    assert figures(table, *fields) == {
        "Ada": (0, 0, 1, 1, 0, 0),
        "Ben": (1, 0, 3, 1, 5, 20),
        "Cy": (0, 0, 2, 1, 0, 0),
        "Di": (1, 1, 2, 0, 20, 5),
    }
    assert stats(table).head_to_head == [("Ben", "Di", 1, 0, 1), ("Di", "Ben", 1, 1, 0)]


def test_partnerships_have_a_row_for_each_pair(table, domino):
    for names, winner in (("A B C D", "A"), ("d c b a", "a"), ("A C B D", "C")):
        enter_all(table, f"new partners {names} --to 10; won {winner} 12")
    enter_all(table, "new partners Us Them --to 10; won Us 10")
    assert stats(table).partnerships == [
        ("A", "C", 2, 2, 0, 24, 0, 24, 1),
        ("C", "D", 1, 1, 0, 12, 0, 12, 2),
        ("A", "B", 1, 0, 0, 0, 12, -12, 3),
        ("B", "D", 2, 0, 0, 0, 24, -24, 4),
    ]
    assert [(each.partner, each.place) for each in stats(table, "D").partnerships] == [
        ("C", 2),
        ("B", 4),
    ]
    own = domino("--json stats C").json
    assert [(row["name"], row["partner"]) for row in own["partnerships"]] == [
        ("C", "A"),
        ("C", "D"),
    ]
    assert [tuple(row.values())[1:] for row in own["head_to_head"]] == [
        ("A", 1, 1, 0),
        ("B", 3, 3, 0),
        ("D", 2, 2, 0),
    ]
    assert domino("stats").out.splitlines()[1].split()[:5] == ["1.", "C", "3", "of", "3"]


@pytest.fixture
def league(table):
    """Four win a match each: by 90, by 20 with 120, and twice by 20 with 100."""
    for name, own, other in (("Al", 100, 80), ("bo", 100, 80), ("Cy", 120, 100), ("Zed", 100, 10)):
        enter_all(table, f"new tally {name} Loser --hands 1; round {own} {other}")
    return [(1, "Zed", 90), (2, "Cy", 20), (3, "Al", 20), (3, "bo", 20), (5, "Loser", -150)]


def test_wins_rank_first_then_the_difference_then_points_for(league, domino):
    def places(rows):
        return [(int(row["place"]), row["name"], int(row["point_difference"])) for row in rows]

    found = domino("--json stats").json
    assert places(found["players"]) == places(found["by_game"]) == league
    assert places(csv.DictReader(domino("stats --format csv").out.splitlines())) == league
    assert places(domino("--json stats bo").json["players"]) == [league[3]]
    rows = [line.split() for line in domino("stats").out.splitlines()[1:6]]
    assert [(int(row[0].rstrip(".")), row[1], int(row[6])) for row in rows] == league


def test_the_pages_and_the_device_have_the_same_order(league, home):
    with Served(home) as served:
        page = served.keeper.ask("GET", "/standings").body.decode()
    assert re.findall("<bdi>(.*?)</bdi>", page)[:5] == [f"{n}. {name}" for n, name, _ in league]
    with device_on_bench(home) as bench:
        bench.menu("Other matches", "Standings", "Ever")
        assert "1 Zed 1/1 +90 2 Cy 1/1 +20 3 Al 1/1 +20 3 bo" in " ".join(bench.text.split())


def test_a_win_outranks_any_difference(table):
    enter_all(table, "new tally Ada Ben --hands 1; round 2 1; new tally Cy Di; round 500 0")
    assert [each.name for each in stats(table).players] == ["Ada", "Cy", "Ben", "Di"]


def test_where_the_lowest_wins_a_match_counts_the_other_way_round(table):
    enter_all(table, "new mexican-train Mom Dad Sue --hands 2; round 12 30 0; round 5 0 9")
    fields = ("place", "point_difference", "hands_won", "pips_left")
    assert figures(table, *fields) == {
        "Sue": (1, 38, 1, 9),
        "Mom": (2, 22, 0, 17),
        "Dad": (3, -4, 1, 30),
    }
    enter_all(table, "new tally Dad Mom --hands 1; round 50 10")
    assert figures(table, "place", "point_difference") == {
        "Sue": (1, 38),
        "Dad": (2, 36),
        "Mom": (3, -18),
    }
    assert [(each.game, each.name, each.place) for each in stats(table).by_game[2:]] == [
        ("mexican-train", "Dad", 3),
        ("tally", "Dad", 1),
        ("tally", "Mom", 2),
    ]


def test_the_text_is_the_standings_alone_unless_more_is_asked_for(league, domino):
    alone = domino("stats").out
    assert "Pips left" not in alone and "--all" in alone.splitlines()[-1]
    for line in ("stats --all", "stats Zed"):
        assert "Pips left" in domino(line).out and "Lost" in domino(line).out


@pytest.fixture
def season(table):
    for started, names in (("03-01 00:00", "Ada Ben"), ("03-31 23:59", "=Cy Ben")):
        text = f"domino-record 2\nstarted 2024-{started}\nnew all-fives {names} --to 5\n"
        import_record(table, read_record(f"{text}won {names.split()[0]} 5\n"))


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ("--since 2024-03-01 --until 2024-03-31", ["=Cy", "Ada", "Ben"]),
        ("--since 2024-03-02", ["=Cy", "Ben"]),
        ("--until 2024/3/30", ["Ada", "Ben"]),
        ("Ada --since 2024-03-02", []),
        ("--since today --game all-fives", []),
    ],
)
def test_standings_by_date(season, domino, options, names):
    assert [row["name"] for row in domino(f"--json stats {options}").json["players"]] == names
    assert domino(f"stats {options}").status == 0


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--since 03/04/2024", "day or the month first"),
        ("--until 2024-02-30", "not a day"),
        ("--since 2024-03-02 --until 2024-03-01", "later than"),
    ],
)
def test_a_date_that_will_not_do(domino, options, words):
    answer = domino(f"stats {options}")
    assert (answer.status, words in " ".join(answer.err.split())) == (2, True)


def test_standings_as_csv(season, domino):
    rows = csv.DictReader(
        domino("stats", "--game", "All Fives", "--format", "csv").out.splitlines()
    )
    assert [(row["name"], row["matches_won"], row["points_against"]) for row in rows] == [
        ("'=Cy", "1", "0"),
        ("Ada", "1", "0"),
        ("Ben", "0", "10"),
    ]


def test_every_hand_of_every_match(season, home, table, domino):
    head, *rows = csv.reader(domino("export --all --format csv").out.splitlines())
    own_head, *own = csv.reader(domino("export 2 --format csv").out.splitlines())
    assert head == [*own_head, "match", "date"]
    assert rows[2:] == [[*row, "2", "2024-03-31 23:59:00"] for row in own]
    enter_all(table, "new tally Ada Ben; round 1 2; join José; round 1 2 3")
    sql(home, "DELETE FROM entries WHERE match_id = 2")
    answer = domino("export --all --format csv")
    assert [row[-2] for row in csv.reader(answer.out.splitlines()[1:])] == list("1133333")
    assert answer.out.startswith("\ufeff") and "Match 2 is damaged" in answer.err
    assert domino("--json export --all --format csv").json["damaged"] == [2]
    for line in ("export --all", "export --all --format json", "export 1 --all --format csv"):
        assert code(domino(f"--json {line}")) == "usage"


def test_a_rename_reaches_substitutes_latecomers_and_what_can_be_redone(home, table):
    enter_all(table, f"new draw Ada Ben {SCORES}; won Ada 5; seat Ada Cy; join Di; won Di 1")
    enter_all(table, "leave Di; won Cy 2; join di; undo")
    assert [rename(table, *names) for names in (("Ada", "Ann"), ("Cy", "Cyd"), ("Di", "Dee"))] == [
        1
    ] * 3
    state = table.enter("redo")
    assert (state.names, state.setup.former) == (("Cyd", "Ben", "Dee"), ("Ann",))
    kept = stats(table)
    sql(home, "DELETE FROM summaries")
    assert (stats(table), recent_names(table)) == (kept, ["Cyd", "Ben", "Dee", "Ann"])


def test_a_rename_is_refused_only_where_both_were_in_a_match_at_once(table):
    enter_all(table, f"new draw Ada Ben {SCORES}; won Ada 5; seat Ada Cy; won Cy 1; seat Ben Di")
    with pytest.raises(Refusal, match="another player in match 1"):
        rename(table, "Ben", "Cy")
    assert rename(table, "Ada", "Cy") == 1
    assert figures(table, "hands_won")["Cy"] == (2,)
    assert table.state().scores == {"Cy": 6, "Di": 0}
