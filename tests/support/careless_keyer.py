"""A keyer who forgets entries and mistypes tiles, and then has to get back in step.

They compare the screen with the simulated table only at a refusal, before each count, and
before the tiles are gathered up. They put it right with the entries that the product offers.
"""

from collections import Counter
from random import Random
from typing import NamedTuple

from companion import Refusal, state_data
from tests.support.agreement import match_for
from tests.support.simulated_table import GAMES, NAMES, simulate
from tests.support.table_chain import SIDES, is_double, pips, written


class Outcome(NamedTuple):
    slips: int
    extra_entries: int  # beyond those that the table's moves called for
    hands: list  # for each hand: the product's JSON, and what the table expected of it
    refusals: Counter  # by code


def key_carelessly(game, players, seed, *, slip_rate=0.05, **settings):
    """One whole match. Half the slips at a play are a wrong tile; all others drop the entry."""
    keyer = _Keyer(game, players, Random(f"slips {seed}"), slip_rate, settings)
    for step in simulate(game, players, seed, **settings):
        keyer.follow(step)
    return Outcome(keyer.slips, keyer.typed - keyer.called_for, keyer.hands, keyer.refusals)


def cost_of_slips(game, players, seeds, **options):
    """The number of slips over many matches, and the mean of extra entries for each slip."""
    outcomes = [key_carelessly(game, players, seed, **options) for seed in seeds]
    slips = sum(outcome.slips for outcome in outcomes)
    return slips, sum(outcome.extra_entries for outcome in outcomes) / max(slips, 1)


class _Keyer:
    def __init__(self, game, players, rng, slip_rate, settings):
        self.match = match_for(game, players, **settings)
        self.game = GAMES[game]._replace(**{k: v for k, v in settings.items() if k != "misses"})
        self.rng, self.slip_rate = rng, slip_rate
        self.table = None  # the step before the one being keyed
        self.slips = self.typed = self.called_for = 0
        self.hands, self.refusals = [], Counter()

    @property
    def screen(self):
        return state_data(self.match.state)

    def type(self, line):
        self.typed += 1
        self.match.enter(line)

    def follow(self, step):
        if step.kind == "count":
            self._count(step)
        elif line := self._as_typed(step):
            self._key(line, step)
        if step.expected["phase"] not in ("opening", "playing") and step.kind != "count":
            self._get_in_step(step)
        if step.expected["phase"] in ("settled", "over"):
            while needed := self.screen["counts_needed"]:
                self._type_count(step, NAMES.index(needed[0]))
            self.hands.append((self.screen, step.expected))
        self.table = step

    def _as_typed(self, step):
        slipped = self.rng.random() < self.slip_rate
        self.slips += slipped
        if slipped and (step.kind not in ("open", "play") or self.rng.random() < 0.5):
            return None
        self.called_for += 1
        if not slipped:
            return step.line
        kept = self.rng.choice(step.tile)
        others = [n for n in range(self.game.highest + 1) if n != sum(step.tile) - kept]
        return step.line.replace(written(step.tile), f"{kept}-{self.rng.choice(others)}")

    def _key(self, line, step):
        try:
            self.type(line)
        except Refusal as refusal:
            self.refusals[refusal.code] += 1
            if step.kind not in ("open", "redeal"):
                self._get_in_step(self.table)
            self._key_again(step)

    def _key_again(self, step):
        """With care this time: the side is named, so that no question follows."""
        if step.kind == "play":
            self.type(f"{written(step.tile)} {SIDES[step.side]}")
        else:
            self.type(step.line)

    def _count(self, step):
        (seat,) = step.counts
        if NAMES[seat] in self.screen["counts_needed"] and self._as_typed(step):
            self._type_count(step, seat)

    def _type_count(self, step, seat):
        self.type(f"count {NAMES[seat]} {pips(step.hands[seat])}")

    def _get_in_step(self, table):
        """Make the screen agree with the table as it was after this step."""
        number = table.expected["hand"]
        if too_far := sum(state.number > number for state in self.match.states()):
            self.type(f"undo {too_far}")
        if self.screen["hand"] < number or not self.screen["ends"]:
            seat, tile = table.laid[0]
            self.type(f"{NAMES[seat]}: {written(tile)}")
        if clauses := self._differences(table):
            self.type(f"fix {' '.join(clauses)}")
        if self.game.end_scoring != "none":
            self._correct_scores(table)
        is_blocked = table.expected["turn"] is None and all(table.hands)
        if is_blocked and "won-in-play" not in table.events and self.screen["turn"]:
            self.type("blocked")

    def _differences(self, table):
        hand, screen, truth = self.match.state.hand, self.screen, table.expected
        really_laid = {tile: seat for seat, tile in table.laid}
        clauses = [f"unplayed {tile}" for tile in sorted(hand.chain.tiles - set(really_laid))]
        clauses += [
            f"played {written(tile)} {NAMES[seat]}"
            for tile, seat in really_laid.items()
            if tile not in hand.chain.tiles
        ]
        if self._ends_on_screen() != (ends := self._ends_on(table)):
            clauses.append(f"ends {' '.join(ends)}")
        for field in ("tiles", "discards"):
            # Moving a tile on or off the chain changes what is held, so then all are given.
            restate = bool(clauses) and (field == "tiles" or self.game.blind)
            clauses += [
                f"{field} {true['name']} {true[field]}"
                for true, shown in zip(truth["players"], screen["players"], strict=True)
                if field in true and (restate or true[field] != shown[field])
            ]
        if truth["turn"] and (clauses or truth["turn"] != screen["turn"]):
            clauses.append(f"turn {truth['turn']}")
        if hand.opener != table.laid[0][0]:
            clauses.append(f"opener {NAMES[table.laid[0][0]]}")
        return clauses

    def _end(self, number, double):
        """A double at an end matters only where the ends are counted."""
        return f"{number}-{number}" if double and self.game.end_scoring != "none" else str(number)

    def _ends_on_screen(self):
        return [self._end(end.number, end.double) for end in self.match.state.hand.chain.ends]

    def _ends_on(self, table):
        return [self._end(number, tile and is_double(tile)) for number, tile in table.layout.tips]

    def _correct_scores(self, table):
        """Points for the ends only: the award for the hand must come out right by itself."""
        scores = _scores if "won-in-play" in table.events else _scores_before_award
        shown = scores(self.screen)
        for name, score in scores(table.expected).items():
            if score != shown[name]:
                self.type(f"score {name} {score - shown[name]:+}")


def _scores(data):
    return {player["name"]: player["score"] for player in data["players"]}


def _scores_before_award(data):
    scores = _scores(data)
    for name in data["result"]["winners"] if data["result"] else ():
        scores[name] -= data["result"]["points"]
    return scores
