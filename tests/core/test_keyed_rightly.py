"""A match with every kind of slip, each put right later, equals the one keyed rightly at first."""

from collections import Counter
from random import Random

import pytest

from companion import Match, load_rules
from companion.core.rules.conflicts import player_counts
from companion.core.scoring.bonuses import BONUSES, in_play
from tests.core.keying import check_the_long_way_agrees
from tests.support.simulated_table import GAMES, NAMES
from tests.support.table_trains import TRAIN_GAMES

# Leads that pass through void hands, and ties that the opener wins, show a wrong opener.
HOUSES = [
    {},
    {"next_lead": "winner", "tie": "leader", "bonus_paso_corrido": 5, "bonus_double": 2},
    {"next_lead": "rotate", "tie": "leader", "opening": "any"},
    {"next_lead": "winner", "tie": "void", "bonus_after_tie": 1, "ties_add_up": True},
]


class Keyer:
    """Keys each hand twice: rightly, and with slips whose corrections it owes."""

    def __init__(self, rules, names, rng):
        self.right, self.slipped = Match(rules, names), Match(rules, names)
        self.rules, self.names, self.rng = rules, names, rng
        self.owed, self.made = [], Counter()

    def both(self, line):
        self.right.enter(line)
        self.slipped.enter(line)

    def key(self, line, slip, correction):
        """`slip` is keyed instead of `line` half of the time. Either may be nothing."""
        if line:
            self.right.enter(line)
        if self.rng.random() < 0.5:
            if slip:
                self.slipped.enter(slip)
            self.owed.append(correction.format(self.slipped.state.number))
        elif line:
            self.slipped.enter(line)

    def put_right(self):
        for line in self.owed:
            check_the_long_way_agrees(self.slipped.enter(line))
            self.made[line.split()[0]] += 1
        self.owed.clear()

    def hand(self):
        rng, name = self.rng, self.rng.choice(self.names)
        if rng.random() < 0.2:
            self.key(None, self.row([1] * len(self.names)), "strike {}")
        if self.rules.everyone_scores:
            self.row_of_places()
        elif rng.random() < 0.5:
            self.won(rng.randrange(len(self.names)))
        else:
            self.drawn_out()
        if self.rules.chain and rng.random() < 0.3:
            self.key(f"score {name} 2", f"score {name} 3", "adjust {} 1 2")
        if self.rules.bonus_paso_corrido and self.rules.chain and rng.random() < 0.3:
            claim = f"claim paso-corrido {name} --hand {{}}"
            self.right.enter(claim.format(self.right.state.number))
            self.owed.append(claim.format(self.slipped.state.number))

    def row(self, points):
        return "round " + " ".join(map(str, points[: len(self.right.state.setup.sides)]))

    def row_of_places(self):
        points = [self.rng.randrange(40) for _ in self.names]
        seat = self.rng.randrange(len(points))
        slip = [each + (at == seat) for at, each in enumerate(points)]
        correction = f"round {self.names[seat]} {points[seat]} --hand {{}}"
        self.key(self.row(points), self.row(slip), correction)

    def won(self, seat):
        line = f"won {self.names[seat]} {self.rng.randint(1, 9)}"
        wrong = self.rng.choice([self.names[seat], self.names[seat - 1]])
        bonuses = [name for name in in_play(self.rules) if BONUSES[name].for_going_out]
        if bonuses and self.rng.random() < 0.5:
            self.key(line, f"won {self.names[seat]} 11", line + " --hand {}")
            self.both(f"claim {self.rng.choice(bonuses)}")
        else:
            self.key(line, f"won {wrong} 11", line + " --hand {}")

    def drawn_out(self):
        """A void hand, or a block in which the counts may tie."""
        if self.rng.random() < 0.4 or self.rules.block_winner == "nobody":
            void = self.row([0] * len(self.names))
            self.key(void, f"won {self.names[0]} 1", void + " --hand {}")
            return
        self.both("blocked")
        counts = " ".join(str(self.rng.choice([4, 4, 4, 5])) for _ in self.names)
        slip = " ".join(str(3 + seat) for seat in range(len(self.names)))
        self.key(f"count {counts}", f"count {slip}", f"count --hand {{}} {counts}")


def outcome(state):
    hands = [hand for hand in state.hands() if hand.hand.has_a_row and not hand.hand.struck]
    after = state.following if state.hand.has_a_row else state.start
    return (
        [(hand.hand.opener, hand.side_scores) for hand in hands],
        after._replace(number=0, struck=0),
    )


@pytest.mark.sweep
@pytest.mark.parametrize("game", [*GAMES, *TRAIN_GAMES, "tally"])
def test_a_corrected_match_equals_one_keyed_rightly(game):
    made = Counter()
    for seed in range(12):
        rng = Random(f"{game} {seed}")
        house = HOUSES[seed % len(HOUSES)] if game in GAMES else {}
        rules = load_rules(game, keyed="scores", target=9000, **house)
        players = rng.choice([each for each in player_counts(rules) if 1 < each <= 4])
        keyer = Keyer(rules, NAMES[:players], rng)
        for hand in range(5 if game in TRAIN_GAMES else 10):
            keyer.hand()
            if hand % 5 == 4:
                keyer.put_right()
                assert outcome(keyer.slipped.state) == outcome(keyer.right.state), seed
        made += keyer.made
    assert made.keys() >= {"strike", "round", *(["won", "adjust", "claim"] * (game in GAMES))}
