"""Whatever a table accepts is read back the same, by another table and from an export."""

from contextlib import suppress
from random import Random

import pytest

from companion import Refusal, Table, export_match, read_record, state_data
from companion.notation.words import LONGEST_LINE, in_quotes

# Each row's names get in each other's way, or in the grammar's.
NAMES = [
    ("Ada", "Ada Turner", "Ada turn", "Ada tiles", "Ada opener", "Ada played"),
    ("Ada", "Ada +5 x", "Ada 6-4 x", "Ada 2", "Ada --force", "Ad"),
    ("Ada:\u2003", "Ada", "Ada,\u2003", "\u2003--force", "\u2003--by", "\u2003and"),
    ("4\u2003", "4 9ers", "4,9ers", "six\u2003", "9x", "double\u2003"),
    ("new", "pass", "turn", "all", "left", "on", "count", "ends", "end-of-record", "status"),
    ("Mark", "Won", "Left", "Vs", "vs", "&", "And", "Knock", "Mend 1", "1+1", "Boneyard", "to"),
    ("a:b", "score a", "out a", "a", "count a", "a: b"),
    (
        'say "hi"',
        "#1",
        "O'Brien",
        "'q'",
        "\\",
        "()",
        "-x",
        "=SUM(A1)",
        "李雷",
        "\u2003\u200c\u2003",
    ),
]
REASONS = [" -- misdeal", " --force", " --by", " --", "#", "# x", "a: b", '"', "\\", "2", "Ada"]
REASONS += [" \u2013by", "a\u2003b", "\u2003", "\u201cso\u201d", "x" * 200, "e\u0301", "'a'", ""]
GAMES = [
    "draw",
    "block",
    "hughie",
    "all-fives",
    "puerto-rican",
    "tally",
    "mexican-train",
    "x:",
    "it\u2019s",
    "a b",
]
SETTINGS = [
    "bonus_hands=" + ",".join(["1000"] * 1100),
    "bonus_hands=[0]",
    "deal=3",
    "keyed=scores",
    "target=0x3e8",
    "bonus_paso_corrido=25",
    "without_double_blank=3,2",
]
FORMS = [
    *["{name}: {fit} left", "{fit} right", "{name}: 6-6", "{fit} --by {name} --force"] * 2,
    *["score {name} +5 {reason}", "{name}: score -5 {reason}", "fix {clauses}"] * 3,
    "score {name} 5",
    "{name}: pass --force",
    "draw all",
    "miss {tile}",
    "glimpse {name} {tile}",
    "{name}: glimpse {tile}",
    "blocked --force",
    "out {name} --force",
    "count {name} 2 --force",
    "{name}: count {tile} --force",
    "count 4,9 --force",
    "count 4,9,9 --force",
    "count --hand 1 {name} 9 --force",
    "claim paso-corrido {name}",
    "redeal",
    *["seat {name} {other}", "join {other}", "join {other} -5", "won {name} 7"] * 2,
    *["round {name} 4 {name} -9", "round 4 9", "round 4 9 9 --hand 1", "fill {name} 4+5"],
    *["won {name} 2 --hand 1", "mark {name} 5", "out {name} 2", "leave {name}", "strike 1"],
    *["mend 1 {name}: 6-6", "mend before 2 {name}: {tile}", "mend drop 2", "{name}: left 3"],
    *["set keyed=scores", "set To 9000", "set hands\u2003=\u200340", "{name} {fit} l", "finish"],
    "undo",
]
CLAUSES = ["turn {name}", "opener {name}", "tiles {name} 2", "played {tile} {name}", "ends 6 4"]


def any_words(rng, state, names):
    """As a shell would give them, so that a name or a reason is one word whatever it holds."""
    form = rng.choice(FORMS).replace("{clauses}", " ".join(rng.sample(CLAUSES, rng.randint(1, 3))))
    return [
        word.format(
            name=rng.choice(state.names),
            other=rng.choice(names),
            reason=rng.choice(REASONS),
            tile=f"{rng.randrange(7)}-{rng.randrange(7)}",
            fit=f"{rng.choice(state.ends or [6])}-{rng.randrange(7)}",
        )
        for word in form.split(" ")
    ]


def start_any_match(rng, table, names):
    for _ in range(100):
        settings = [f"--set={each}" for each in rng.sample(SETTINGS, rng.randrange(3))]
        with suppress(Refusal):
            players = rng.sample(names, rng.randint(2, 4))
            return table.take(["new", rng.choice(GAMES), *players, *settings]).state
    raise AssertionError("no match would start")


def play_any_match(rng, table, names):
    """Gives the last state, and the entries in force as they were accepted."""
    state, accepted = start_any_match(rng, table, names), []
    for _ in range(50):
        words = any_words(rng, state, names)
        with suppress(Refusal):
            if rng.random() < 0.5:
                state = table.take(words).state
            else:
                state = table.enter(" ".join(map(in_quotes, words)))
            accepted = accepted[:-1] if words == ["undo"] else [*accepted, state.last.entry]
    return state, accepted


@pytest.mark.sweep
@pytest.mark.parametrize("names", NAMES, ids=range(len(NAMES)))
def test_whatever_is_accepted_reads_back_the_same(home, names):
    (home / "games").mkdir(parents=True)
    for game in GAMES[-3:]:
        (home / "games" / f"{game}.toml").write_text('based_on = "draw"')
    rng, checked = Random(" ".join(names)), 0
    with Table(home) as table:
        for _ in range(12):
            state, accepted = play_any_match(rng, table, names)
            with Table(home) as fresh:
                assert state_data(fresh.state()) == state_data(state)
                exported = export_match(fresh)
            assert exported.state.setup == state.setup
            assert [entry for hand in exported.hands for entry in hand] == accepted
            assert max(map(len, exported.record.split("\n"))) <= LONGEST_LINE
            record = read_record(exported.record)
            assert (record.match.state.setup, record.match.entries) == (state.setup, accepted)
            assert (record.started, record.identity) == (exported.started, exported.identity)
            checked += len(accepted)
    assert checked > 50
