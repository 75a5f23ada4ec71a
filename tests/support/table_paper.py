"""The simulated table's hands, as somebody with only a score pad would key them."""

from typing import NamedTuple

from tests.support.simulated_table import NAMES, played_hands
from tests.support.table_steps import Line

TEAMS = ("Us", "Them")


class PaperHand(NamedTuple):
    in_play: list  # the `mark` lines, and claims of bonuses earned in play
    ending: list  # how it ended; nothing, if the match was won in play
    claims: list
    row: str | None  # the ending in one entry that can rewrite a hand, if there is one

    @property
    def lines(self):
        return [*self.in_play, *self.ending, *self.claims]


def paper_hands(game, players, seed, *, by="won", named_teams=False, **settings):
    """Yield a `PaperHand` for each hand of a match. Named teams may also key `by` "counts"."""
    names = TEAMS * 2 if named_teams else NAMES
    for hand, steps in played_hands(game, players, seed, keyed="scores", **settings):
        if steps:
            yield _Pencil(hand, names, 2 if named_teams else players).write(steps, by)


class _Pencil:
    def __init__(self, hand, names, columns):
        self.hand, self.game, self.names, self.columns = hand, hand.game, names, columns
        self.winners = [NAMES.index(name) for name in hand.result["winners"]] if hand.result else []
        self.winning_sides = {hand.sheet.side_of(seat) for seat in self.winners}

    def write(self, steps, by):
        marks = [
            Line(f"mark {self.names[step.seat]} {step.line.split('+')[1]}", self._totals(step))
            for step in steps
            if step.kind == "score"
        ]
        if not self.hand.result:
            return PaperHand(marks, [], [], None)
        claimed = [step.line for step in steps if step.kind == "claim"]
        marks += [self._claim(line) for line in claimed if line in self.hand.unclaimed]
        claims = [self._claim(line) for line in claimed if line not in self.hand.unclaimed]
        row = self._row()
        if row and by == "won":
            ending = [Line(row, {})]
        else:
            ending = self._by_counts() if self.columns < self.hand.players else self._as_is(steps)
        (claims or ending)[-1].expected.update(self._totals(steps[-1]), hand=self.hand.number)
        return PaperHand(marks, ending, claims, row)

    def _totals(self, step):
        scores = [{"score": player["score"]} for player in step.expected["players"]]
        champions = [self.names[NAMES.index(name)] for name in step.expected["match_winners"]]
        return {"players": scores[: self.columns], "match_winners": list(dict.fromkeys(champions))}

    def _claim(self, line):
        _, bonus, name = line.split()
        return Line(f"claim {bonus} {self.names[NAMES.index(name)]}", {})

    def _row(self):
        if len(self.winning_sides) != 1:
            return None
        award = self.game.block_award if self.hand.out is None else self.game.out_award
        points = "" if award == "one" else f" {self.hand.sheet.award}"
        return f"won {self.names[self.hand.rng.choice(self.winners)]}{points}"

    def _as_is(self, steps):
        return [Line(step.line, {}) for step in steps if step.kind not in ("score", "claim")]

    def _by_counts(self):
        """Two named teams, each of which pools its tiles to count them."""
        game, out, held = self.game, self.hand.out, self.hand.held
        counts = {TEAMS[side]: game.count(held[side] + held[side + 2]) for side in (0, 1)}
        if out is not None:
            first = f"out {self.names[out]}"
            needed = {"one": [], "opponents": [self.names[out - 1]]}.get(game.out_award, TEAMS)
        elif game.block_winner == "lowest-player":
            if not self.winners:
                return [Line("round 0 0", {})]
            first = f"{self.names[self.winners[0]]}: blocked"
            needed = [] if game.block_award == "one" else [self.names[self.winners[0] - 1]]
        else:
            first, needed = "blocked", [] if game.block_winner == "nobody" else TEAMS
        lines = [Line(first, {"counts_needed": list(needed)})]
        for done, team in enumerate(needed, 1):
            lines.append(Line(f"count {team} {counts[team]}", {"counts_needed": [*needed[done:]]}))
        if out is None and game.tie == "leader":
            lines.append(Line(f"fix opener {self.names[self.hand.opener]}", {}))
        return lines
