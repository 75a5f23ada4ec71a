"""A line is read whole, at the prompt, in a shell and on a pipe."""

import json
import sys
from types import SimpleNamespace

import click
import pytest

from companion import Table
from companion.cli.context import Context
from companion.cli.main import domino as group
from companion.cli.prompt.loop import Prompt
from companion.notation.sums import added_up

MT = "new mexican-train Mom Dad Sue"
WRITTEN = "new dominican Blanca Ben Cara Di; won Blanca 35"


class Typist:
    def __init__(self, lines):
        self.lines = list(lines)

    def read(self, question, choices=(), is_outdated=None):
        print(question)
        if not self.lines:
            raise EOFError
        return self.lines.pop(0)


@pytest.fixture
def prompt(home, keyed, capsys):
    """After those entries in a shell, type lines. Gives what was printed, and the state."""

    def type_lines(entries, *lines):
        keyed(*entries.split("; "))
        context = Context(home)
        with context.table as table, click.Context(group, obj=context) as ctx:
            Prompt(context, ctx, Typist(lines)).run()
            return " ".join("".join(capsys.readouterr()).split()), table.state()

    return type_lines


@pytest.fixture(params=["prompt", "shell"])
def anywhere(request, prompt, keyed):
    def key(entries, line):
        if request.param == "prompt":
            return prompt(entries, line)[1]
        keyed(*entries.split("; "), line)
        return current()

    return key


def current():
    with Table() as table:
        return table.state()


@pytest.mark.parametrize("word", ["no", "el", "the", "nos", "N", "e"])
@pytest.mark.parametrize("teams", ["Nosotros Ellos", "Theo Ellos", "El Toro, The Kings"])
def test_a_hand_is_not_won_by_the_beginning_of_a_name(prompt, teams, word):
    printed, state = prompt(f"new jamaican {teams}", word)
    assert state.last is None
    assert f'"{word}"' in printed


def test_a_hand_is_won_by_a_whole_word_of_a_name(prompt):
    assert prompt("new jamaican El Toro, Los Reyes", "reyes", "los reyes")[1].side_scores == (0, 2)


@pytest.mark.parametrize(
    ("entries", "line", "scores"),
    [
        ("new dominican Us Them", "score Us 12 + 5", (17, 0)),
        ("new dominican Us Them", "score Us 12 + 5 - 2 for a misdeal", (15, 0)),
        ("new dominican Us Them", "won Us 35 points", (35, 0)),
        ("new dominican Us Them; won Us 35", "gana Ellos 20 en la mano 1", (0, 20)),
        ("new dominican Us Them; won Us 35; won Them 20", "capicua hand 1", (60, 20)),
        ("new mexican-train Mom Dad", "round 10+15+8-5 0", (28, 0)),
        ("new dominican Toño Eva María José", "gana Toño y María 45", (45, 0)),
        ("new dominican Ana José", "anótale 30 a José", (0, 30)),
        ("new dominican Toño Eva Ana José", "anótale 30 puntos a José", (0, 30)),
        ("new tally Ana José", "give 30 to José", (0, 30)),
        ("new all-fives Ana José --set keyed=scores", "anota 15 para José", (0, 15)),
    ],
)
def test_every_word_has_its_job(anywhere, entries, line, scores):
    assert anywhere(entries, line).side_scores == scores


@pytest.mark.parametrize(
    ("entries", "line", "scores"),
    [
        ("new tally Ana Ben", "Ana 10 and Ben 20", (10, 20)),
        ("new tally Ana Ben", "Ana 10 puntos y Ben 20", (10, 20)),
        ("new tally Ana Ben; round 1 2; round 3 4", "Ana 7 in round 1", (10, 6)),
        ("new tally Ana Doctor", "Doctor 7", (0, 7)),
        ("new mexican-train Ana Manolo; round 12 30; round 1 2", "Ana 20 mano 2", (32, 32)),
        ("new dominican Toño Eva María José; set keyed=scores", "Eva y José 45", (0, 45)),
        (WRITTEN, "Ben 120", (35, 120)),
        ("new dominican Us Them", "Us 35 con capicúa", (60, 0)),
        ("new dominican Us Them; won Us 5", "Us 30 capicua hand 1", (55, 0)),
    ],
)
def test_every_word_of_a_short_line_has_its_job(prompt, entries, line, scores):
    assert prompt(entries, line)[1].side_scores == scores


@pytest.mark.parametrize(
    ("entries", "line", "word"),
    [
        ("new tally Ana Ben", "Ana 10 Bem 20", "20"),
        ("new tally Ana Ben", "Ana 10 Ben", "Ben"),
        ("new tally Ana Ben", "score Ana 10 hand", "hand"),
        ("new dominican Us Them", "Us 20 15", "15"),
        ("new dominican Us Them; won Us 5", "won Us 20 --hand 1 --hand 2", "--hand"),
        ("new dominican Toño Eva María José", "gana Toño y Eva 45", "Eva"),
        ("new all-fives Ana Ben; Ana: 55; 50", "Ana 10 puntos", "Ana"),
        (MT, "join Di 40 Ed", "40"),
        (MT, "join Ed and", "and"),
        ("new tally Ana Blanca", "round 3 Blanca", "3"),
        ("new tally Ana Ben", "Ana 10 late --force", "--force"),
        (MT, "new tally Ana Luis y", '"y"'),
        (MT, "score Mom 10 veinte", "veinte"),
        (MT, "round" + " 1" * 500, "500 words"),
        (MT, "seat Mom Al Dad", "Dad"),
        (MT, "new tally Ana, Luis 100", "100"),
    ],
)
def test_a_word_with_no_job_is_named_and_nothing_is_keyed(prompt, domino, entries, line, word):
    before = prompt(entries)[1]
    printed, after = prompt("status", line)
    assert word in printed.rpartition("==")[2].partition("Everything is saved.")[2]
    assert domino(line).status
    assert before == after == current()


def test_quotes_let_a_reason_or_a_name_hold_anything(prompt, domino):
    assert prompt(MT, 'score Mom 5 "Dad 20"')[1].last.entry.reason == "Dad 20"
    assert domino("score", "Mom", "5", "Dad 20").status == 0
    assert domino("seat", "Mom", "Team 2").status == 0
    assert current().names == ("Team 2", "Dad", "Sue")


@pytest.mark.parametrize(("line", "points"), [("Cara 30", 65), ("Blanca 3", 38)])
def test_a_number_that_could_be_a_tile_or_a_score_is_a_question(prompt, domino, line, points):
    assert prompt(WRITTEN, line, "points")[1].side_scores == (points, 0)
    state = prompt(WRITTEN, line, "huh", "t")[1]
    assert (state.side_scores, sorted(state.ends)) == ((35, 0), [0, 3])
    before = prompt(WRITTEN)[1]
    error = domino(f"--json {line}").json["error"]
    assert (error["code"], current()) == ("which-reading", before)
    assert domino(error["choices"][1]).status == 0
    assert current().side_scores == (points, 0)


def test_a_dash_among_pips_may_be_a_tile_or_a_minus(prompt, domino):
    state = prompt("new pip-race Ana Ben; out Ana", "6-3+2", "2")[1]
    assert state.side_scores == (11, 0)
    prompt("new pip-race Ana Ben; out Ana")
    choices = domino("--json count Ben 6-3+2").json["error"]["choices"]
    assert choices == ["count Ben 5", "count Ben 11"]
    assert domino("count Ben 10+15+8-5").status == 0


def test_a_name_and_two_digits_are_a_tile_while_plays_are_keyed(anywhere):
    assert anywhere("new block Ana Ben; Ana: 66", "Ben 63").ends == (3, 6)


@pytest.mark.parametrize(
    ("line", "scores"),
    [
        ("join Di 40 points", {"Mom": 0, "Dad": 0, "Sue": 0, "Di": 40}),
        ("join Di with 40", {"Mom": 0, "Dad": 0, "Sue": 0, "Di": 40}),
        ("entra Mary Jo con 40 puntos", {"Mom": 0, "Dad": 0, "Sue": 0, "Mary Jo": 40}),
        ("join Ed and Flo", {"Mom": 0, "Dad": 0, "Sue": 0, "Ed": 0, "Flo": 0}),
        ("join Ed 5, Flo 6", {"Mom": 0, "Dad": 0, "Sue": 0, "Ed": 5, "Flo": 6}),
        ("seat Mom with Al", {"Al": 0, "Dad": 0, "Sue": 0}),
        ("seat Al for Mom", {"Al": 0, "Dad": 0, "Sue": 0}),
        ("relevo Mom por Juan de la Cruz", {"Juan de la Cruz": 0, "Dad": 0, "Sue": 0}),
    ],
)
def test_a_new_name_is_only_the_name(anywhere, line, scores):
    assert anywhere(MT, line).scores == scores


def test_a_shell_saves_all_of_a_line_or_none(keyed, domino):
    keyed(MT)
    assert domino("join Ed and Dad").status == 1
    assert current().names == ("Mom", "Dad", "Sue")


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("new pip-race Ana y Luis", "Ana|Luis"),
        ("new pip-race Mary Jo, Ben", "Mary Jo|Ben"),
        ("new pip-race x y z", "x|y|z"),
        ("new dominican Ana and Luis, Eva and Juan", "Ana|Eva|Luis|Juan"),
        ("nueva dominicano Ana y Luis, Eva y Juan a 100 puntos", "Ana|Eva|Luis|Juan"),
        ("new mexican-train Ana and Luis, Eva and Juan", "Ana|Luis|Eva|Juan"),
    ],
)
def test_a_new_match_seats_those_named(anywhere, line, names):
    assert "|".join(anywhere(MT, line).names) == names


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("10+15+8-5", "28"),
        ("30-5-5", "20"),
        ("20 - 5 + 3", "18"),
        ("10+15\u22125", "20"),
        *((same, same) for same in ("6-4", "20-5", "6 - 4", "6-3+0-0", "6-3 + 2-1", "12 -5")),
    ],
)
def test_a_sum_may_subtract_but_a_tile_is_no_sum(typed, read):
    assert " ".join(added_up(typed.split())) == read


@pytest.mark.parametrize(
    ("meanwhile", "code", "scores"),
    [
        (lambda table: table.resume(1), "changed", [(0, 0), (5, 0)]),
        (lambda table: table.enter("new tally Ana Ben"), "changed", [(0, 0), (5, 0)]),
        (lambda table: table.enter("score Ben 1"), None, [(0, 0), (12, 1)]),
    ],
)
def test_a_pipe_keys_one_match(keyed, domino, monkeypatch, meanwhile, code, scores):
    def lines(_):
        yield "score Ana 5"
        with Table() as table:
            meanwhile(table)
        yield "score Ana 7"

    keyed("new tally Ana Ben", "new tally Ana Ben")
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=None, isatty=bool))
    monkeypatch.setattr("companion.cli.commands.run._text_lines", lines)
    last = json.loads(domino("--json run -").out.splitlines()[-1])
    assert last.get("error", {}).get("code") == code
    with Table() as table:
        assert [table.whole_state(number).side_scores for number in (1, 2)] == scores


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        (["new tally Jhon Eva", "john"], ("John", "Eva")),
        (["new tally Jhon Eva", "jhon"], ("Jhon", "Eva")),
        (["new tally Joan John"], ("Joan", "John")),
        (["new", "tally", "Jhon Eva", "1"], ("John", "Eva")),
        (["join Jon 5", "1"], ("Mom", "Dad", "Sue", "John")),
        (["seat Dad Jon", "1"], ("Mom", "John", "Sue")),
    ],
)
def test_the_prompt_asks_about_a_name_one_letter_from_a_known_one(prompt, lines, names):
    assert prompt(f"new tally John Eva; {MT}", *lines)[1].names == names


def test_a_seat_one_letter_from_the_old_name_may_mend_its_spelling(prompt):
    assert prompt("new tally Jhon Eva", "seat Jhon John", "same")[1].last.entry.same


@pytest.mark.parametrize(
    ("is_a_terminal", "options", "name"),
    [(True, "", "John"), (True, "--json", "Jhon"), (False, "", "Jhon")],
)
def test_a_shell_asks_about_it_only_on_a_terminal(keyed, monkeypatch, is_a_terminal, options, name):
    keyed("new tally John Eva")
    monkeypatch.setattr("builtins.input", lambda _: "john")
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: is_a_terminal, raising=False)
    keyed(f"{options} new tally Jhon Eva")
    assert current().names == (name, "Eva")


@pytest.mark.parametrize(
    ("entries", "lines", "hand", "scores"),
    [
        ("new dominican Us Them; won Us 35", ["Them +10", "extra"], 1, [35, 10]),
        ("new dominican Us Them; won Us 35", ["Them +10", "points"], 2, [35, 10]),
        (f"{MT}; round 1 2 3", ["Mom +10", "extra"], 1, [11, 2, 3]),
        (MT, ["Mom 12 Dad 30", "5 0 9", "", "menu", ""], 2, [17, 30, 9]),
        (MT, ["Mom 12 Dad 30", "5 0 9", "5 0 9", "sue 8"], 2, [17, 30, 17]),
        (MT, ["12 30 0", "Mom 7", "Mom 4 round 2", "Dad 9"], 2, [16, 39, 0]),
        (f"{MT} --hands 2; fill Mom 12; fill Dad 30", ["fill Mom 5", "40"], 2, [17, 30, 40]),
        (MT, ["12 30 0", "menu", "change", "1", "write", "4", "", ""], 1, [4, 30, 0]),
    ],
)
def test_the_prompt_asks_before_it_chooses_or_closes_a_row(prompt, entries, lines, hand, scores):
    _, state = prompt(entries, *lines)
    assert (state.number, list(state.side_scores)) == (hand, scores)
