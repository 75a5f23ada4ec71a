"""A fold from a checkpoint gives what a fold from the start gives, whatever was keyed."""

from collections import Counter
from random import Random

import pytest

from companion import Match, Refusal, Table, export_match, import_record, read_record, state_data
from companion.core.model import entries as kinds
from companion.core.state import WholeState
from companion.records.history import stats
from companion.store.codec import TAGS
from companion.views.sheet import sheet_data
from tests.store.pad_matches import PAD_MATCHES, enter_all

PAD_TAGS = {"lay", "mend", "won", "round", "fill", "mark", "strike", "set", "seat", "join", "leave"}
PAD_TAGS |= {"finish"}
FORMS = [
    *["won {name} {points}", "round {points} {few}", "fill {name} {points}"] * 3,
    *["{fit} left", "right {few}", "mark {name} 5", "score {name} {few}", "count {name} {few}"] * 2,
    *("{name}: 6-6", "out {name}", "{name}: blocked", "redeal", "draw"),
    *("won {name} {points} --hand {hand}", "round {few} {points} --hand {hand}"),
    *("count --hand {hand} {name} {few}", "strike {hand}", "strike {now}"),
    *("mend drop {few}", "mend {few} right {few}", "mend before {few} draw", "mend 1 {name}: 6-6"),
    *("seat {name} {newcomer}", "join {newcomer}", "join {name} {points}", "leave {name}"),
    *("set target={target}", "set hands={hands}", "set keyed={keyed}", "finish"),
    *("adjust {hand} 1 {few}", "adjust {hand} 1 drop", "seat {name} {newcomer} --same"),
    *("round {name} {few} --hand {hand}", "round {points} {few} {few}"),
    *("undo", "undo {few}", "redo", "redo {few}"),
]
STARTS = {
    "tally Ada Ben Cy": {"round", "won", "join", "leave"},
    "mexican-train Ada Ben Cy": {"fill", "round", "join", "leave"},
    "all-fives Ada Ben Cy": {"lay", "mend", "won"},
    "all-fives Ada Ben Cy --set keyed=scores": {"mark", "won", "join", "leave"},
    "puerto-rican Us Them": {"won", "round"},
    "jamaican Ada Ben Cy Di": {"won", "round"},
}


def any_line(rng, state):
    return rng.choice(FORMS).format(
        name=rng.choice(state.names),
        newcomer=rng.choice(["Eve", "Flo", "Gus", "Ada"]),
        fit=f"{rng.choice(state.ends or [6])}-{rng.randrange(7)}",
        few=rng.randint(1, 3),
        points=rng.choice([1, 5, 20]),
        hand=rng.randint(1, state.number),
        now=state.number,
        target=max(state.side_scores) + rng.choice([5, 100]),
        hands=state.number + rng.choice([1, 5]),
        keyed=rng.choice(["all", "scores"]),
    )


def answer(keeper, line):
    try:
        return keeper.enter(line)
    except Refusal as refusal:
        return refusal.code


@pytest.mark.sweep
@pytest.mark.parametrize("start", STARTS)
def test_a_fresh_table_agrees_with_a_match_in_memory(home, start):
    met, wanted = (
        Counter(),
        {"from a checkpoint", "strike", "set", "seat", "finish", *STARTS[start]},
    )
    for seed in range(12):
        if seed >= 2 and set(+met) >= wanted:
            break
        rng, folder = Random(f"{start} {seed}"), home / str(seed)
        with Table(folder) as table:
            setup = table.enter(f"new {start}").setup
        match = Match(setup.rules, setup.names, setup.game)
        for _ in range(170):
            line = any_line(rng, match.state)
            expected = answer(match, line)
            with Table(folder) as table:
                assert answer(table, line) == expected, line
            if isinstance(expected, str):
                continue
            with Table(folder) as table:
                state = table.state()
            assert (state, state_data(state)) == (expected, state_data(expected)), line
            assert state.script.moves == expected.script.moves
            met["from a checkpoint"] += not isinstance(state, WholeState)
            met.update(TAGS[type(entry)] for entry in match.entries[-1:])
        with Table(folder) as table:
            assert read_record(export_match(table).record).match.state == match.state
    assert set(+met) >= wanted


def test_export_then_import_gives_the_same_state_sheet_and_records(home, tmp_path):
    met = set()
    with Table(home) as table, Table(tmp_path / "other") as other:
        for lines in PAD_MATCHES:
            state, exported = enter_all(table, lines), export_match(table)
            record = read_record(exported.record)
            assert import_record(other, record)
            assert state_data(other.state()) == state_data(state)
            assert sheet_data(other.whole_state()) == sheet_data(exported.state)
            assert export_match(other).record == exported.record
            met |= {type(entry) for entry in record.match.entries}
        assert stats(other) == stats(table)
    assert {TAGS[kind] for kind in met} >= PAD_TAGS
    assert met >= set(kinds.MatchEntry.__args__)
