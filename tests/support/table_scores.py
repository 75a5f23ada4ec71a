"""The simulated table's pencil and paper: who won a hand, for how much, and who leads next."""


class Scoresheet:
    def __init__(self, game, players):
        self.game = game
        self.players = players
        self.sides = game.sides(players)
        self.scores = dict.fromkeys(self.sides, 0)
        self.hands_used = 0
        self.ties = 0
        self.after_one_all = False
        self.award = 0  # for the latest hand, without its bonuses
        self.lead = None  # None: the game's `opening` decides, as in the first hand
        self.champions = []
        self.events = set()  # what was rare about the latest entry

    def side_of(self, seat):
        return next(side for side in self.sides if seat in side)

    def score_of(self, seat):
        return self.scores[self.side_of(seat)]

    def face_value(self, end_count):
        if self.game.end_scoring == "fives-and-threes":
            return sum(end_count // part for part in (5, 3) if end_count % part == 0)
        return end_count if self.game.end_scoring == "fives" and end_count % 5 == 0 else 0

    def worth(self, seat, end_count):
        """What an end count is worth to this player."""
        points = self.face_value(end_count)
        if self.score_of(seat) == 0 and 0 < points < self.game.least_first_score:
            self.events.add("too-small")
            return 0
        return points

    def overshoots(self, seat, points):
        exact = self.game.finish == "exact" and self.game.target
        return bool(exact) and self.score_of(seat) + points > exact

    def add(self, seat, points):
        """Score in the middle of a hand, which wins some games on the spot."""
        points = self._write(seat, points)
        if self.game.finish in ("at-once", "exact") and self._target_reached():
            self._crown()
        return points

    def add_bonus(self, seat, name, points):
        """Pay a bonus that was earned in play, unless the house withholds it. Says if it did."""
        target = self.game.target
        if not self.game.bonus_can_win and target and self.score_of(seat) + points >= target:
            self.events.add("bonus-withheld")
            return False
        self.events.add(name)
        self.add(seat, points)
        return True

    def _write(self, seat, points):
        if self.overshoots(seat, points):
            self.events.add("overshoot")
            return 0
        self.scores[self.side_of(seat)] += points
        if self.game.capped and self.game.target and self.score_of(seat) > self.game.target:
            self.events.add("capped")
            self.scores[self.side_of(seat)] = self.game.target
        return points

    def seats_to_count(self, out, blocker):
        game, seats = self.game, range(self.players)
        if out is not None:
            if game.out_award == "one":
                return []
            spared = self.side_of(out) if game.out_award == "opponents" else (out,)
            return [seat for seat in seats if seat not in spared]
        if game.block_winner == "nobody":
            return []
        if game.block_winner == "blocker-or-next" and game.block_award == "one":
            return sorted([blocker, (blocker + 1) % self.players])
        return list(seats)

    def sum_is_enough(self, out):
        """Whether the award for going out is simply every pip still held."""
        game = self.game
        partner_holds_none = not game.teams or (game.both_out and game.out_award == "opponents")
        return out is not None and (game.out_award == "all" or partner_holds_none)

    def settle(self, number, counts, *, out, opener, blocker, bonus=0, forfeit=False):
        """Score a hand from everybody's true count. Gives the winning seats and their points."""
        game = self.game
        winning = [self.side_of(out)] if out is not None else self._lowest(counts, opener, blocker)
        replayed = out is None and game.block_winner == "nobody"
        if winning and number <= len(game.bonus_hands):
            bonus += game.bonus_hands[number - 1]
            self.events.add("hand-bonus")
        if winning and self.ties and game.bonus_after_tie:
            bonus += game.bonus_after_tie * (self.ties if game.ties_add_up else 1)
            self.events.add("after-tie" if self.ties == 1 else "after-ties")
        if winning and self.after_one_all and game.bonus_after_one_all:
            bonus += game.bonus_after_one_all
            self.events.add("after-one-all")
        award = game.block_award if out is None else game.out_award
        points = 0
        for side in winning:
            self.award = self._award(award, side, counts)
            if not forfeit:
                points = self._write(side[0], self.award + bonus)
        winners = sorted(seat for side in winning for seat in side)
        self.hands_used += not replayed
        self.ties = 0 if winning or replayed else self.ties + 1
        self._pass_lead(winners, counts, out, opener, blocker)
        self._end_hand()
        return winners, points

    def _lowest(self, counts, opener, blocker):
        game = self.game
        if game.block_winner == "nobody":
            return []
        rivals = {
            "lowest-side": self.sides,
            "lowest-player": [(seat,) for seat in range(self.players)],
            "blocker-or-next": [(blocker,), ((blocker + 1) % self.players,)],
        }[game.block_winner]
        totals = {rival: sum(counts[seat] for seat in rival) for rival in rivals}
        least = min(totals.values())
        lowest = sorted({self.side_of(rival[0]) for rival in rivals if totals[rival] == least})
        if len(lowest) == 1:
            return lowest
        self.events.add(f"tie-{game.tie}")
        if game.tie == "leader":
            return [side for side in lowest if opener in side]
        return lowest if game.tie == "share" else []

    def _award(self, award, side, counts):
        if award == "one":
            return 1
        own = sum(counts[seat] for seat in side)
        others = sum(counts) - own
        points = {
            "opponents": others,
            "all": others + own,
            "difference": max(0, others - own * (len(self.sides) - 1)),
        }[award]
        if self.game.rounding == "nearest":
            return 5 * round(points / 5)
        if self.game.rounding == "up":
            return points + -points % 5
        if self.game.rounding == "tens":
            tens, units = divmod(points, 10)
            return max(tens + (units >= 5), min(points, 1))
        return points - points % 5 if self.game.rounding == "down" else points

    def _pass_lead(self, winners, counts, out, opener, blocker):
        if self.game.next_lead == "rotate":
            self.lead = (opener + 1) % self.players
        elif self.game.next_lead == "winner" and out is not None:
            self.lead = out
        elif self.game.next_lead == "winner":
            if self.game.block_winner == "blocker-or-next":
                winners = [seat for seat in winners if (seat - blocker) % self.players < 2]
            self.lead = min(winners, key=counts.__getitem__, default=opener)

    def _end_hand(self):
        game = self.game
        if game.finish == "love":
            self.after_one_all = set(self.scores.values()) == {1}
            if all(self.scores.values()):
                self.scores = dict.fromkeys(self.sides, 0)
                self.events.add("love-reset")
                self.lead = None
            if f"tie-{game.tie}" in self.events:
                self.lead = None
        if self._target_reached() or self.hands_used == game.hands:
            self._crown()

    def _target_reached(self):
        return self.game.target is not None and max(self.scores.values()) >= self.game.target

    def _crown(self):
        best = (max if self.game.wins == "highest" else min)(self.scores.values())
        self.champions = [seat for seat in range(self.players) if self.score_of(seat) == best]
