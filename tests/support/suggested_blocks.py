"""How well the product foresees a block in simulated Blind Hughie."""

from collections import Counter

from companion.core.notes import notes
from tests.support.agreement import match_for
from tests.support.simulated_table import GAMES, simulate

BLIND_GAMES = [game for game in GAMES if GAMES[game].blind]


def block_counts(game, players, seeds, misses):
    """Counts over one hand for each seed.

    Suggestions: "all", the "first" of each run of misses, and "false-all" and "false-first".
    Each real block is one of "at-once" (declared with the very tile that made it, so there was
    no moment for a suggestion), "closed" (noted as certain), "foreseen" and "unforeseen".
    """
    counts = Counter()
    for seed in seeds:
        match, suggestions, closed = match_for(game, players), 0, False
        for step in simulate(game, players, seed, misses=misses, max_hands=1):
            if step.kind == "play":  # so whatever was suggested since the last was false
                assert not closed
                counts.update({"false-all": suggestions, "false-first": min(suggestions, 1)})
                suggestions = 0
            state = match.enter(step.line)
            assert state.phase == step.expected["phase"]
            if "blocked" in step.events:
                counts[_kind_of_block(step, closed, suggestions)] += 1
                break
            codes = {note.code for note in notes(state)}
            closed = "closed" in codes
            if "block-likely" in codes:
                counts.update({"all": 1, "first": int(not suggestions)})
                suggestions += 1
    return counts


def _kind_of_block(step, closed, suggestions):
    if step.kind == "play":
        return "at-once"
    if closed:
        return "closed"
    return "foreseen" if suggestions else "unforeseen"


def pooled_block_counts(games, seeds, misses):
    """Over every number of players that those games seat."""
    seatings = [(game, players) for game in games for players in GAMES[game].deal]
    return sum((block_counts(*seating, seeds, misses) for seating in seatings), Counter())
