"""`rules` describes only deals that the set can make."""

import pytest

from companion.files.games import all_games

SETS = {6: 28, 9: 55, 12: 91, 15: 136}


def deal(domino, words):
    return domino(f"--json rules {words}").json["settings"]["deal"]


@pytest.mark.parametrize(
    ("game", "names", "settings"),
    [
        ("draw", "A B", "--set deal=20"),
        ("partners", "A B C D", "--set deal=8"),
        ("draw", "A B C D", "--set teams=true --set deal={2=7}"),
    ],
)
def test_a_deal_that_nobody_could_have_is_refused_as_new_refuses_it(domino, game, names, settings):
    refused = domino(f"--json rules {game} {settings}")
    assert refused.status == 1
    assert refused.json == domino(f"--json new {game} {names} {settings}").json


def test_only_the_tables_that_can_be_dealt_are_described(domino):
    assert deal(domino, "draw --set deal=9") == {"2": 9, "3": 9}
    assert "for 4" not in domino("rules draw --set deal=9").out
    assert deal(domino, "mexican-train --set deal=20") == {"2": 20, "3": 20, "4": 20}
    assert domino("rules mexican-train --set deal=60").status == 1


@pytest.mark.parametrize("highest", SETS)
@pytest.mark.parametrize(("game", "most"), [("mexican-train", 10), ("chickenfoot", 7)])
def test_a_train_game_has_a_deal_on_every_set(domino, game, most, highest):
    dealt = deal(domino, f"{game} --set highest={highest}")
    assert list(map(int, dealt)) == list(range(2, most + 1))
    assert all(0 < each * int(players) < SETS[highest] for players, each in dealt.items())


def test_every_game_is_described_with_its_own_deal(domino):
    for game in all_games(None)[0]:
        assert deal(domino, game.name) == {str(n): each for n, each in game.rules.deal.items()}


def test_mexican_train_seats_ten(keyed, domino):
    keyed("new mexican-train A B C D E F G H I", "join J", "round 1 2 3 4 5 6 7 8 9 10")
    assert domino("--json sheet").json["totals"] == list(range(1, 11))
    keyed("new mexican-train A B C D E F G H I J --set highest=9")
    assert "4 each for 10" in " ".join(domino("rules").out.split())
