"""Words as people say them, in a shell and on a pipe."""

import tomllib
from pathlib import Path

import pytest

from companion import Refusal, Table, read_record
from companion.cli.completion import candidates
from companion.files.titles import game_named, game_title
from companion.notation.parse import parse
from tests.support.hands import BLOCKED

NAMES = ("Dad", "José", "Papo", "Mary Jo", "Łukasz")
OUR_GAMES = sorted((Path(__file__).parents[2] / "config" / "games").glob("*.toml"))


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("dad 66", "Dad: 6-6"),
        ("mary jo six four on 6", "Mary Jo: 6-4 on 6"),
        ("jos out", "out José"),
        ("jose out", "out José"),
        ("lukasz went out", "out Łukasz"),
        ("jose: <6:2>", "José: 6-2"),
        ("Papo out 30 + 5", "out Papo 35"),
        ("Dad passes", "Dad: pass"),
        ("knock", "pass"),
        ("Chap", "pass"),
        ("draw two", "draw 2"),
        ("dad draws three", "Dad: draw 3"),
        ("oops", "undo"),
        ("<6:2>", "6-2"),
        ("6-1 l", "6-1 left"),
        ("dad 6 1 r --force", "Dad: 6-1 right --force"),
        ("Capicúa", "claim capicua"),
        ("paso corrido jose", "claim paso-corrido José"),
        ("count 12+5 3", "count 17 3"),
        ("count jose 12 + 5 + 1", "count José 18"),
        ("count --total 12 + 5", "count --total 17"),
        ("count --total=12+5", "count --total 17"),
        ("count Dad 6-3+0-0", "count Dad 6-3 0-0"),
        ("won Dad 12 + 5 --hand 1", "won Dad 17 --hand 1"),
        ("round 12+5 -3 +4", "round 17 -3 4"),
        ("fill jose 1+2 Dad 3 + 4", "fill José 3 Dad 7"),
        ("mark Dad 10+5", "mark Dad 15"),
        ('score Dad 12+5 "for 3+4"', 'score Dad 17 "for 3+4"'),
        ("join Billy Ray 12 + 5", 'join "Billy Ray" 17'),
        ("seat mary jo Billy Ray", 'seat "Mary Jo" "Billy Ray"'),
        ("set target 150", "set target=150"),
        ("set To 150 hands = 5", "set target=150 hands=5"),
        ("mend 1 Dad: 6-6", "mend 1 6-6 --by Dad"),
        ("mend before 2 jose knocks", "mend before 2 José: pass"),
    ],
)
def test_what_is_said_means_what_is_written(said, written):
    assert parse(said, NAMES) == parse(written, NAMES)


@pytest.mark.parametrize(
    ("names", "line", "by"),
    [
        (("Ada", "Mary Jo"), "jo 66", 1),
        (("José", "Joseph"), "jose: 66", 0),
        (("Ada", "Mark"), "Mark 66", 1),
        (("Ada", "Left"), "Left 66", 1),
        (("Ada", "Knock"), "knock knocks", 1),
        (("Ada", "Mend 1 Ada"), '"Mend 1 Ada": 66', 1),
        (("Ada", "Won Ton"), "Won Ton: 66", 1),
    ],
)
def test_any_name_can_act(names, line, by):
    assert parse(line, names).by == by


@pytest.mark.parametrize(
    ("names", "line", "both"),
    [
        (("Mary Jo", "Billy Jo"), "jo 66", "Mary Jo or Billy Jo"),
        (("Mary Jo", "Billy Jo"), "out jo", "Mary Jo or Billy Jo"),
        (("Mary Jo", "José"), "jo out", "Mary Jo or José"),
        (("Mark", "Won"), "Mark won 35", "`mark Won 35` or `won Mark 35`"),
        (("Ann", "Ann 2"), "out Ann 2", '`out "Ann 2"` or `out Ann 2`'),
    ],
)
def test_a_line_with_two_meanings_is_refused_with_both(names, line, both):
    with pytest.raises(Refusal) as caught:
        parse(line, names)
    assert both in caught.value.message


@pytest.mark.parametrize(
    "line", ["Ada 66", "out Ada 5", "won Ada 5", "scores", "score Ada 1+2", "jose: 66"]
)
def test_a_record_of_format_1_has_none_of_this(line):
    assert read_record(f"domino-record 2\nnew pip-race Ada José\n{line}\n")
    with pytest.raises(Refusal, match="line 3"):
        read_record(f"domino-record 1\nnew pip-race Ada José\n{line}\n")


@pytest.mark.parametrize(
    ("line", "game", "names"),
    [
        ("Blind Hughie Ada Ben", "hughie", "Ada|Ben"),
        ("blind hughie boneyard Ada Ben", "hughie-boneyard", "Ada|Ben"),
        ("hughie boneyard Gran Mia", "hughie-boneyard", "Gran|Mia"),
        ("hughie, Boneyard Mia", "hughie", "Boneyard|Mia"),
        ("5s and 3s Ray vs Dee", "fives-and-threes", "Ray|Dee"),
        ("fives & threes Ray & Dee", "fives-and-threes", "Ray|Dee"),
        ("chicken foot Ada, Mary Jo and Cy", "chickenfoot", "Ada|Mary Jo|Cy"),
        ("MEXICAN TRAIN Mum Dad and Joe", "mexican-train", "Mum|Dad|Joe"),
        ("pip race --players 2", "pip-race", "P1|P2"),
        ("partners Ada and Cy vs Ben and Di", "partners", "Ada|Ben|Cy|Di"),
        ("dominican Los Tigres vs Them", "dominican", "Los Tigres|Them"),
        ("draw Ada,Ben", "draw", "Ada|Ben"),
        ("draw Mark Vs And Won", "draw", "Mark|Vs|And|Won"),
        ("draw Mary Jo and Ada", "draw", "Mary|Jo|Ada"),
        ("grans rules Ada Ben", "grans-rules", "Ada|Ben"),
    ],
)
def test_new_as_it_is_said(home, keyed, line, game, names):
    (home / "games").mkdir(parents=True)
    (home / "games" / "grans-rules.toml").write_text('based_on = "draw"')
    keyed(f"new {line} to 77")
    with Table(home) as table:
        setup = table.state().setup
    assert (setup.game, "|".join(setup.names), setup.rules.target) == (game, names, 77)


def test_two_against_two_are_partners_in_any_game(home):
    with Table(home) as table:
        assert table.enter("new block Ada and Cy vs Ben and Di").rules.teams
        with pytest.raises(Refusal, match="two against two"):
            table.enter("new block Ada and Cy vs Ben")


@pytest.mark.parametrize("path", OUR_GAMES, ids=lambda path: path.stem)
def test_a_title_is_its_files_and_finds_it(path):
    title = tomllib.loads(path.read_text(encoding="utf-8"))["title"]
    assert (game_title(path.stem), game_named(title.upper(), None)) == (title, path.stem)


def test_titles_work_wherever_a_game_is_named(domino, keyed):
    assert "Blind Hughie  " in domino("games").out
    assert domino("rules blind hughie").out.startswith("== Blind Hughie ==")
    assert domino("--json rules 5s and 3s").json["game"] == "fives-and-threes"
    settled = domino("--json settle --game pip race Ada=1 + 3 Ben=4+5")
    assert settled.json == domino("--json settle Ada=4 Ben=9").json
    keyed("new all fives José Ben", "won jose 20")
    assert domino("--json stats --game All Fives jose").json["players"][0]["name"] == "José"
    assert domino("rename jose Pepe").status == 0


def test_a_shell_and_a_pipe_take_the_same_words(domino, tmp_path):
    lines = ["new all fives Dad vs José", "dad 66", "draw two", "61 l", "oops", "<6:2>"]
    lines += ["out jose 12+6", "round -5 10 + 5", "set to 500", "scores"]
    in_a_shell = [domino(f"--json {line}").json for line in lines][-1]
    (tmp_path / "lines").write_text("\n".join(lines))
    piped = domino("--json", "run", tmp_path / "lines")
    assert (piped.status, piped.out.splitlines()[-1]) == (0, domino("--json status").out.strip())
    assert in_a_shell["players"] == domino("--json status").json["players"]
    assert [player["score"] for player in in_a_shell["players"]] == [-5, 35]


def test_going_out_with_a_total_is_one_entry(home):
    with Table(home) as table:
        table.enter("new puerto rican Papo Ana Luis Rosa")
        before = table.enter("won Ana 5").side_scores
        whole = table.enter("out Papo 35").side_scores
        assert table.enter("undo").side_scores == before != whole
        table.enter("out Papo")
        assert table.enter("count --total 35").side_scores == whole


@pytest.mark.parametrize(
    ("words", "offered"),
    [("won", "Ada"), ("round Ada 5", "Ben"), ("set", "target="), ("mend before", "10")],
)
def test_the_pads_entries_complete(home, keyed, words, offered):
    keyed(*BLOCKED)
    with Table(home) as table:
        assert offered in candidates(table, words.split(), "")
