"""A film shown to the watcher, with a player at hand to key what no camera can see."""

from collections import Counter

from companion.camera.frames import Frame
from companion.camera.watch.follower import Keyed
from hardware.loop import LOOK_EVERY_SECONDS
from tests.camera.vision.films import CHANCES, Cue, Film
from tests.camera.vision.studio import Studio
from tests.support.simulated_table import NAMES, played_hands
from tests.support.table_chain import SIDES, written
from tests.support.thumbs import key_step


class WatchedTable:
    """`tally` counts "plays", and of those "unaided", "keyed" by hand, and "wrong".

    A play is wrong if, once the table is still, the record has a tile or an end that the table
    has not. Two tiles that are given to each other's players are both wrong.
    """

    def __init__(self, table, watcher, game, players):
        self.table, self.watcher, self._game, self._players = table, watcher, game, players
        self.table.enter(f"new {game} {' '.join(NAMES[:players])}")
        self.tally, self.notice, self.log = Counter(), None, []

    def play(self, seed, hands, chances=CHANCES, **studio):
        rules = self.table.state().rules
        film = Film(Studio(seed, rules.highest, **studio), chances)
        # Draws are not keyed, so a player says when they are out.
        options = {"keyed": "plays"} if rules.no_match == "draw" else {}
        for hand, steps in played_hands(
            self._game, self._players, seed, max_hands=hands, **options
        ):
            self.tally["hands"] += bool(steps[-1].laid)
            for shot in film.hand(steps, hand.tile_set):
                if isinstance(shot, Cue):
                    self._act(shot.steps)
                else:
                    self.show(shot)
        self.tally += film.disturbances
        return self.tally

    def show(self, pixels):
        self._latest = pixels
        for event in self.watcher.watch([Frame(pixels)]):
            if isinstance(event, Keyed):
                self.log.append((event.change.command, event.remark))
            else:
                self.notice = event.fact
                self.log.append(event.fact)

    def enter(self, line):
        self.log.append(line)
        self.table.enter(line)
        self.show(self._latest)

    def name_the_opener(self, seat):
        self.enter(f"{NAMES[seat]}: {'-'.join(map(str, self.notice.values['halves']))}")

    def _act(self, steps):
        if steps[0].kind not in ("open", "play"):
            self.key(steps[0])
            return
        if self.notice and self.notice.kind == "who-opens":
            self.name_the_opener(steps[0].seat)
        self.tally["plays"] += len(steps)
        truth, first = steps[-1], len(steps[-1].laid) - len(steps)
        wrong = self._undo_what_is_wrong(steps, first)
        keyed = 0
        for step in steps:
            if step.tile not in self._chain(step).tiles:
                keyed += 1
                self.key(step)
        self.tally.update(wrong=wrong, keyed=keyed, unaided=len(steps) - max(keyed, wrong))
        if wrong or keyed:
            self.log.append(f"^^^ wrong {wrong}, keyed {keyed}: {[step.line for step in steps]}")
        state = self.table.state()
        assert sorted(state.ends) == sorted(truth.layout.ends), self.log[-12:]
        scores = [player["score"] for player in truth.expected["players"]]
        assert list(state.scores.values()) == scores, self.log[-12:]

    def _chain(self, step):
        state = self.table.state()
        is_new = state.number < step.expected.get("hand", 0)
        return (state.next_hand() if is_new else state).hand.chain

    def _undo_what_is_wrong(self, steps, first):
        truth, chain = steps[-1], self._chain(steps[-1])
        laid = [(each.seat, tuple(each.tile)) for each in chain.laid]
        wrong = sum(each not in truth.laid for each in laid)
        reached = next((step for step in steps if len(step.laid) == len(laid)), None)
        if not wrong and reached and sorted(chain.numbers) != sorted(reached.layout.ends):
            wrong = 1
        if wrong:
            self.enter(f"undo {len(laid) - first}")
        return wrong

    def key(self, step):
        rules = self.table.state().rules
        if step.kind != "open" and rules.no_match == "draw" and rules.keyed == "all":
            # The camera has not got as far as saying that draws are left out.
            self.enter("set keyed=plays")
        if step.kind not in ("open", "play"):
            self.enter(step.line)
            return
        if step.kind == "open":
            self.enter(f"{NAMES[step.seat]}: {'-'.join(map(str, step.layout.ends[:2]))}")
            return
        self.enter(f"{written(step.tile)} {SIDES[self.side_of(step)]}")

    def side_of(self, step):
        """The record's left may be the table's right."""
        ends = self.table.state().ends
        return step.side if ends[step.side :][:1] == (step.on,) else ends.index(step.on)


class WatchedDevice(WatchedTable):
    """The player has only the device's keys. `tally` also counts "presses", but not for counts."""

    def __init__(self, bench, post, game, players):
        self._bench = bench
        super().__init__(bench.table, post, game, players)

    def show(self, pixels):
        super().show(pixels)
        self._bench.wait(LOOK_EVERY_SECONDS)

    def name_the_opener(self, seat):
        self._pressing(self._bench.choose, NAMES[seat])

    def key(self, step):
        step = step._replace(side=self.side_of(step)) if step.kind == "play" else step
        self._pressing(key_step, self._bench, step, is_counted=step.kind != "count")

    def _pressing(self, act, *arguments, is_counted=True):
        before = self._bench.presses
        act(*arguments)
        self.tally["presses"] += (self._bench.presses - before) * is_counted
        self.show(self._latest)
