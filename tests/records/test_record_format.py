"""Record format 2, what format 1 still means, and the reader that `run` and `import` share."""

import os
import threading
from pathlib import Path

import pytest

from companion import Match, Refusal, Rules, load_rules, read_record
from companion.core.model.entries import Count, Fix, Score
from companion.notation.record_lines import write
from companion.records import text as record_text
from companion.records.text import write_record

STARTED, IDENTITY = "2026-01-02 19:30:00", "0123456789abcdef" * 2
RELEASED = (Path(__file__).parents[1] / "released/format-1/record.txt").read_text(encoding="utf-8")
RELEASED_HEADER = RELEASED[: RELEASED.index("\nnew ")]


def exported(*lines, names=("Ada", "José"), game="draw", **settings):
    match = Match(load_rules("draw", **settings), names, game)
    for line in lines:
        match.enter(line)
    return write_record(match.setup, [match.entries], STARTED, IDENTITY)


EXPORT = exported("Ada: 6-6", "score José +15 late")


@pytest.fixture
def given_to(domino, tmp_path):
    def give(command, data):
        (tmp_path / "match.txt").write_bytes(data if isinstance(data, bytes) else data.encode())
        return domino(f"--json {command} {tmp_path / 'match.txt'}")

    return give


def test_a_record_carries_its_date_and_identity():
    record = read_record(EXPORT)
    assert (record.started, record.identity) == (STARTED, IDENTITY)


def test_an_export_cut_anywhere_is_refused():
    for length in range(len(EXPORT.rstrip())):
        with pytest.raises(Refusal):
            read_record(EXPORT[:length])
    assert read_record(EXPORT.rstrip()).match.state.scores["José"] == 15


@pytest.mark.parametrize("command", ["import", "import --dry-run", "run", "run --keep-going"])
@pytest.mark.parametrize("before", ["\nidentity", "started", "ighest =", "new", "5 late", "end-of"])
def test_each_command_says_that_an_export_is_cut_off(given_to, command, before):
    answer = given_to(command, EXPORT[: EXPORT.index(before)])
    assert answer.status == 1
    assert answer.out.count("cut off") == 1


def test_run_does_not_save_what_is_left_of_a_cut_line(given_to, domino):
    given_to("run", EXPORT[: EXPORT.index("5 late")])
    assert [player["score"] for player in domino("--json status").json["players"]] == [0, 0]


def test_run_notices_a_cut_export_that_another_follows(given_to):
    assert given_to("run", EXPORT + EXPORT.replace(IDENTITY, IDENTITY[::-1])).status == 0
    assert "cut off" in given_to("run", EXPORT[: EXPORT.index("score Jos")] + EXPORT).out


def test_an_export_can_be_edited_and_added_to(either_language):
    text = EXPORT.replace("+15 late", "+5\nscore a 2") + "score j 1"
    assert read_record(text).match.state.scores == {"Ada": 2, "José": 6}


def test_rules_that_are_said_to_be_complete_default_those_added_later():
    text = "domino-record 2\nrules complete\nrule deal = 7\nnew unheard-of A B\nend-of-record"
    rules = read_record(text).match.setup.rules
    assert rules == Rules(deal=rules.deal)


def test_rules_that_are_not_said_to_be_complete_need_their_game_however_many():
    with pytest.raises(Refusal) as caught:
        read_record(EXPORT.replace("rules complete\n", "").replace("new draw", "new unheard-of"))
    assert caught.value.code == "unknown-game"


@pytest.mark.parametrize("command", ["import", "run"])
def test_a_record_typed_by_hand_needs_no_closing_line(given_to, domino, command):
    text = "domino-record 2\nrule target = 5\nnew pip-race Ada Ben\nblocked\ncount 4 9"
    assert given_to(command, text).status == 0
    assert domino("--json status").json["phase"] == "over"


@pytest.mark.parametrize("text", [EXPORT, RELEASED], ids=["format 2", "format 1"])
def test_run_then_import_gives_one_match_with_the_records_date(given_to, domino, text):
    assert given_to("run", text).status == given_to("import", text).status == 0
    (match,) = domino("--json history").json["matches"]
    assert match["started"] == read_record(text).started


@pytest.mark.parametrize("command", ["import", "run"])
def test_both_commands_read_a_line_by_its_records_format(given_to, domino, command):
    for version, scores in ((1, [0, 9]), (2, [4, 0])):
        text = f'domino-record {version}\nnew draw Ada "Ada +4x"\nscore "Ada" +4 "9"\n'
        assert given_to(command, text).status == 0
        assert [player["score"] for player in domino("--json status").json["players"]] == scores


@pytest.mark.parametrize(
    ("entry", "names", "line"),
    [
        (Score(0, -5, "slow play"), ("Ada", "Ada Turner"), 'score Ada -5 "slow play"'),
        (Fix(turn=1, opener=0), ("Ada", "Mary Jo"), 'fix opener Ada turn "Mary Jo"'),
        (Count(pips=(4, 9)), ("Ada", "4 9ers"), "count 4 9"),
        (Fix(turn=2, opener=0), ("Ada", "Ada Turner", "Ben"), 'fix opener "Ada" turn "Ben"'),
        (Score(0, 5, "--force"), ("Ada", "Ben"), 'score "Ada" +5 "--force"'),
    ],
)
def test_quotes_are_added_only_where_the_entry_would_be_misread(entry, names, line):
    assert write(entry, names) == line


@pytest.mark.parametrize("game", ["Ours", "and", "--x", "x:", "", "it\u2019s", "100%", "a  #b"])
def test_a_scripts_game_keeps_its_name(game):
    assert read_record(exported(game=game)).match.setup.game == game


@pytest.mark.parametrize(
    ("lines", "entry"),
    [
        ('Ada "Ada Turner" Ben\nfix opener Ada turn Ben', Fix(turn=2, opener=0)),
        ('Ada Ben\nscore Ada -5 "-- misdeal"', Score(0, -5, "-- misdeal")),
        ("Ada Ben\nscore Ada -5 --force", Score(0, -5, "--force")),
        ('"Ada:" Ben\nscore "Ada:" +1', Score(0, 1)),
    ],
)
def test_exports_that_the_first_release_could_not_read_back(lines, entry):
    assert read_record(f"{RELEASED_HEADER}\nnew ours {lines}").match.entries == [entry]


def test_a_long_list_imports_from_either_format(given_to, domino):
    bonuses = [1000] * 1100
    first = f"{RELEASED_HEADER}\nrule bonus_hands = {bonuses}\nnew ours Ada Ben\n"
    for text in (first, exported(bonus_hands=bonuses)):
        assert given_to("import", text).status == 0
        assert domino("--json export --format json").json["settings"]["bonus_hands"] == bonuses


def test_a_fix_too_long_for_a_record_is_refused_when_it_is_keyed():
    with pytest.raises(Refusal) as caught:
        exported("Ada: 6-6", "fix" + " tiles Ada 5" * 340)
    assert caught.value.code == "too-large"


def test_only_an_export_may_be_larger_than_other_records(given_to, monkeypatch):
    monkeypatch.setattr(record_text, "LARGEST_RECORD", len(EXPORT) // 2)
    assert given_to("import", EXPORT).status == 0
    assert given_to("import", RELEASED).json["error"]["code"] == "too-large"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes here")
@pytest.mark.parametrize("command", ["import", "run"])
def test_a_named_pipe_that_is_asked_for_is_read(domino, tmp_path, command):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[EXPORT.encode()], daemon=True).start()
    assert domino(f"{command} {pipe}").status == 0
    assert domino("--json status").json["players"][1]["score"] == 15
