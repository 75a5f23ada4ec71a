"""Matches on their way out and back in."""

import zipfile
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import Match, Refusal, Table, export_match, import_record, load_rules, read_record
from companion.core.undo import MOST_ENTRIES
from companion.files.games import all_games
from companion.records.text import Record
from tests.support.hands import BLOCKED
from tests.support.processes import start_domino
from tests.support.simulated_table import NAMES, SEATINGS, simulate

GAMES = [game.name for game in all_games(None)[0]]


def untidy_match(game):
    """A simulated match with second thoughts, corrections and overrulings in it."""
    if game == "tally":
        match = Match(load_rules(game, target=50), NAMES, game)
        for line in ("score North +9", "score East -4 late", "undo", "score North +45"):
            match.enter(line)
        return match
    if load_rules(game).everyone_scores:
        match = Match(load_rules(game), NAMES[:3], game)
        for line in ("round 5 0 9", "join Late", "out East", "count 4 9 12 --force", "strike 1"):
            match.enter(line)
        for line in ("seat South Sub", "leave North", "fix opener Sub", "fill Sub 7"):
            match.enter(line)
        return match
    players = 4
    assert (game, players) in SEATINGS
    match, rng = Match(load_rules(game), NAMES[:players], game), Random(game)
    for step in simulate(game, players, 5, max_hands=3):
        match.enter(step.line)
        if rng.random() < 0.1:
            match.enter("undo")
            match.enter(step.line)
    while match.state.phase != "playing" or match.state.number > 2:
        match.enter("undo")
    for line in ("fix turn South", "score West -3 misdeal", "blocked --force"):
        match.enter(line)
    while match.state.phase == "counting":
        match.enter(f"count {NAMES[match.state.seats_to_count[0]]} {rng.randint(1, 9)} --force")
    return match


@pytest.mark.sweep
@pytest.mark.parametrize("game", GAMES)
def test_export_then_import_gives_the_same_state_and_sheet(home, tmp_path, domino, game):
    with Table(home) as table:
        import_record(table, Record(untidy_match(game), None))
    record = tmp_path / "match.txt"
    record.write_text(domino("export").out, encoding="utf-8")
    assert game == "tally" or ("--force" in record.read_text() and "fix" in record.read_text())
    elsewhere = f"--home {tmp_path / 'elsewhere'}"
    assert domino(f"{elsewhere} import {record}").status == 0
    for question in ("--json status", "sheet", "sheet --html", "export", "--json stats"):
        assert domino(f"{elsewhere} {question}") == domino(question)


def test_a_record_needs_no_game_file_and_can_be_run(home, tmp_path, keyed, domino):
    (home / "games").mkdir(parents=True)
    (home / "games" / "ours.toml").write_text('based_on = "pip-race"\nblock_award = "all"')
    keyed("new ours Ada Ben", "blocked", "count 4 9")
    (tmp_path / "match.txt").write_text(domino("export").out)
    for command in ("import", "run"):
        elsewhere = f"--home {tmp_path / command}"
        assert domino(f"{elsewhere} {command} {tmp_path / 'match.txt'}").status == 0
        assert domino(f"{elsewhere} --json status").json["result"]["points"] == 13


def test_a_few_rules_typed_by_hand_change_the_game_that_is_named():
    text = "domino-record 1\nrule target = 5\nnew pip-race Ada Ben\nblocked\ncount 4 9"
    state = read_record(text).match.state
    assert (state.scores["Ada"], state.phase) == (5, "over")


def test_importing_a_match_twice_counts_it_once(home, keyed):
    keyed(*BLOCKED)
    with Table(home) as table:
        record = read_record(export_match(table).record)
        table.enter("new draw Cy Di")
        assert import_record(table, record) is False
        assert table.version()[0] == 1


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("new draw Ada Ben\nAda: 6-6\n\n5-4\n", "no-fit", "line 4: 5-4 does not fit"),
        ("domino-record 4\nnew draw Ada Ben", "newer-record", "line 1"),
        ("domino-record 1\nrule tei = void", "bad-setting", "Did you mean tie?"),
        ("domino-record 1\nstarted last week", "bad-record", "not a date"),
        ("new draw Ada Ben\nnew draw Cy Di", "bad-record", "line 2"),
        ("game,hand,side\n", "bad-record", "line 1"),
        ("# nothing\n", "bad-record", "no match"),
        ("new draw Ada Ben\n" + "redeal\n" * (MOST_ENTRIES + 99), "too-large", "100,000"),
    ],
    ids=range(8),
)
def test_a_bad_record_is_refused_whole(home, tmp_path, domino, text, code, words):
    (tmp_path / "bad.txt").write_text(text)
    answer = domino(f"--json import {tmp_path / 'bad.txt'}")
    assert (answer.status, answer.json["error"]["code"]) == (1, code)
    assert "bad.txt" in answer.json["error"]["message"]
    assert words in answer.json["error"]["message"]
    assert not home.exists()


def test_a_dry_run_stores_nothing(home, tmp_path, domino):
    (tmp_path / "match.txt").write_text("\n".join(BLOCKED))
    assert domino(f"--json import {tmp_path / 'match.txt'} --dry-run").json["phase"] == "counting"
    assert not home.exists()


_LINES = ["domino-record 1", "started 2026-01-02 19:30", "rule deal = { 3 = 5 }", *BLOCKED]


@settings(max_examples=400)
@given(st.integers(0, len(_LINES) - 1), st.integers(0, 30), st.text(max_size=6), st.booleans())
def test_a_mangled_record_gives_a_match_or_a_refusal(row, column, text, cut):
    lines = list(_LINES)
    lines[row] = lines[row][:column] + text + ("" if cut else lines[row][column:])
    try:
        assert read_record("\n".join(lines)).match.state.number == 1
    except Refusal as refused:
        assert refused.message.startswith("record")
        assert refused.message.isprintable()


def test_a_backup_taken_during_play_holds_everything(home, tmp_path, keyed, domino):
    keyed("new draw Ada Ben")
    (home / "games").mkdir()
    (home / "games" / "ours.toml").write_text('based_on = "draw"')
    (home / "settings.toml").write_text("brightness = 2")
    (tmp_path / "lines.txt").write_text("score Ada +1\n" * 100)
    with start_domino("--json", "run", str(tmp_path / "lines.txt")) as writer:
        writer.stdout.readline()
        keyed(f"backup {tmp_path / 'all.zip'}")
        writer.communicate()
    assert writer.returncode == 0
    with zipfile.ZipFile(tmp_path / "all.zip") as zipped:
        assert sorted(zipped.namelist()) == ["games/ours.toml", "matches.db", "settings.toml"]
        zipped.extractall(tmp_path / "restored")
    restored = domino(f"--home {tmp_path / 'restored'} --json status").json
    assert 1 <= restored["players"][0]["score"] <= 100
    assert "exists already" in domino(f"backup {tmp_path / 'all.zip'}").err.replace("\n", " ")
