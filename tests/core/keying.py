"""Short ways to key a match in a test. A script is entries with semicolons between them."""

import pytest

from companion import Match, Refusal, load_rules, state_data
from tests.support.simulated_table import NAMES


def keyed(game, players, script="", **settings):
    match = Match(load_rules(game, **settings), NAMES[:players], game=game)
    key(match, script)
    return match


def key(match, script):
    """Enter a script, and give the JSON that the match then shows."""
    for line in filter(str.strip, script.split(";")):
        match.enter(line)
    return state_data(match.state)


def screen(game, players, script="", **settings):
    return state_data(keyed(game, players, script, **settings).state)


def refused(match, line):
    """The refusal of an entry, having checked that it changed nothing and names a way on."""
    before = (state_data(match.state), match.entries)
    with pytest.raises(Refusal) as caught:
        match.enter(line)
    assert (state_data(match.state), match.entries) == before
    assert caught.value.way_on
    return caught.value


def check_the_long_way_agrees(state):
    """However a correction got there, the standing is what all the hands come to."""
    *earlier, _ = state.hands()
    if earlier:
        assert state.start == earlier[-1].following.with_arrivals(state.setup, state.hand.changes)


def each(data, field="score"):
    return [player[field] for player in data["players"]]


def note_codes(data):
    return [note["code"] for note in data["notes"]]


def result(how, winners, points):
    return {"how": how, "winners": winners.split(), "points": points}


# Ten tiles that use every six and leave sixes at both ends: 78 pips, so 90 are unplayed.
# It opens with 6-6, and its last tile, 6-5, closes the chain.
SIXES_RUN_OUT = "North: 6-6; 6-0; 0-1; 1-6 on 1; 6-2; 2-3; 3-6 on 3; 6-4; 4-5; 5-6 on 5"
