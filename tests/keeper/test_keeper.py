"""An entry is accepted, asked about or refused, and only for the match that the keyer saw."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from companion import Table
from companion.core.model.entries import Count, Draw, Pass, Play, Step
from companion.files.games import load_game
from companion.keeper.dialogues.moment import Moment
from companion.keeper.dialogues.ways_on import ways_on
from companion.keeper.draft import Draft
from companion.keeper.keeper import Keeper
from companion.keeper.table import Change
from companion.keeper.turn import count_wanted, recounts_wanted
from tests.support.hands import BLOCKED, CLOSED_CHAIN


@pytest.fixture
def keeper(home):
    with Table(home) as table:
        yield Keeper(table)


def after(keeper, *lines):
    for line in lines:
        keeper.table.enter(line)
    return keeper.look()


def test_each_answer_to_a_question_is_a_whole_entry(keeper):
    seen = after(keeper, CLOSED_CHAIN[0])
    who = ways_on(Moment(keeper.table, seen.state), keeper.key(Play((0, 0)), seen))
    assert [offer.label for offer in who.offers] == ["Ada", "Ben", "Cy"]
    assert keeper.key_all(who.offers[0].taken().commands, seen).state.turn == "Ben"
    seen = after(keeper, *CLOSED_CHAIN[2:4])
    which = ways_on(Moment(keeper.table, seen.state), keeper.key(Play((2, 0)), seen))
    assert [offer.label for offer in which.offers] == ["On the 2", "On the 0"]
    assert keeper.key_all(which.offers[1].taken().commands, seen).state.ends == (2, 2)


def test_entries_that_are_keyed_together_are_saved_together_or_not_at_all(keeper):
    seen = after(keeper, "new draw Ada Ben", "Ada: 6-6")
    refused = keeper.key_all([Play((6, 1)), Play((5, 4)), Draw()], seen)
    assert (refused.refusal.code, refused.command) == ("no-fit", Play((5, 4)))
    assert keeper.look() == seen


def test_an_undo_meant_for_one_match_never_reaches_another(keeper):
    seen = after(keeper, "new draw Ada Ben", "Ada: 6-6")
    after(keeper, "new draw Cy Di", "Cy: 5-5")
    assert keeper.key(Step(-1), seen).is_outdated
    assert keeper.look().state.ends == (5, 5)


def test_an_entry_meant_for_no_match_does_not_reach_one_started_meanwhile(keeper):
    seen = keeper.look()
    after(keeper, "new draw Ada Ben", "Ada: 6-6")
    assert keeper.key(Draw(), seen).is_outdated


def test_many_threads_keying_at_one_version_make_one_entry(keeper):
    seen = after(keeper, "new draw Ada Ben", "Ada: 6-6")
    with ThreadPoolExecutor(8) as pool:
        outcomes = list(pool.map(lambda _: keeper.key(Draw(), seen), range(16)))
    assert sum(isinstance(outcome, Change) for outcome in outcomes) == 1
    assert keeper.look().state.boneyard == 13


def test_a_refusal_carries_the_entry_that_overrules_it(keeper):
    seen = after(keeper, *BLOCKED, "count Ada 2", "count Ben 114")
    assert count_wanted(seen.state).offered == 10
    refused = keeper.key(Count(2, (8,)), seen)
    assert [each.keyed for each in recounts_wanted(seen.state, refused.command)] == [2, 114, 8]
    assert keeper.key(refused.overruling, seen).state.scores["Ada"] == 118
    assert keeper.key(Pass(), keeper.look()).overruling is None


def test_a_draft_keeps_what_it_can_when_the_game_changes():
    draft = (
        Draft.after(None).with_players(2).with_names(["Ada", "P2"]).with_game(load_game("partners"))
    )
    assert draft.setup.names == ("Ada", "P2", "P3", "P4")
    assert draft.with_hands(3).setup.rules.target is None
    assert draft.with_hands(3).with_hands(None).setup.rules.target == 100
