"""Settings that contradict each other, or the number of players."""

from companion.core.rules.choices import ArmsOpen, EndScoring, Finish, Keyed, NoMatch
from companion.core.rules.game import MOST_PLAYERS, TEAM_SEATS, Rules, Setup
from companion.errors import Refusal
from companion.phrases import counted, listed


def player_counts(rules: Rules) -> list[int]:
    """How many may play."""
    counts = sorted(rules.deal) if rules.chain else list(range(1, MOST_PLAYERS + 1))
    return [players for players in counts if players == TEAM_SEATS or not rules.teams]


def check_setup(setup: Setup) -> None:
    check_teams(setup)
    rules, players = setup.rules, len(setup.names)
    allowed = player_counts(rules)
    if players not in allowed:
        choice = f"1 to {MOST_PLAYERS}" if not rules.chain else listed(allowed, "or") or "no"
        raise Refusal(
            "bad-players",
            f"{setup.game} has a deal for {choice} players, not {players}.",
            "Name each player, in the order of play, or give --players N.",
        )
    for contradicts, reason in _conflicts(setup):
        if contradicts:
            raise Refusal("conflicting-settings", reason, "Change one of them with --set.")


def check_teams(setup: Setup) -> None:
    if setup.rules.teams and len(setup.names) != TEAM_SEATS:
        raise Refusal(
            "bad-players",
            f"teams=true needs {TEAM_SEATS} players, not {len(setup.names)}.",
            "Name four, with partners first and third, or add --set teams=false.",
        )


def _conflicts(setup: Setup) -> list[tuple[bool, str]]:
    rules, players = setup.rules, len(setup.names)
    deal = f"deal={setup.tiles_each} for {players} players"
    return [
        (
            setup.leftover < 0,
            f"{deal} takes {setup.tiles_each * players} tiles, "
            f"but the set of highest={rules.highest} has {len(setup.tiles)}.",
        ),
        (
            rules.reserve > setup.leftover,
            f"reserve={rules.reserve} is more than the {counted(setup.leftover, 'tile')} "
            f"left by {deal}.",
        ),
        (
            rules.arms_open != ArmsOpen.BOTH_SIDES and not rules.spinner,
            f"arms_open={rules.arms_open} is about a spinner's arms, but spinner=false.",
        ),
        (
            rules.least_first_score > 0 and rules.end_scoring == EndScoring.NONE,
            "least_first_score is about scoring the ends, but end_scoring=none.",
        ),
        (
            rules.no_match == NoMatch.BONEYARD and rules.keyed == Keyed.PLAYS,
            "no_match=boneyard has to follow the boneyard, which keyed=plays does not.",
        ),
        (rules.spinner and not rules.chain, "spinner=true needs a chain, but chain=false."),
        (
            rules.hands is not None and not rules.chain,
            f"hands={rules.hands} counts settled hands, and chain=false settles none.",
        ),
        (
            rules.finish == Finish.LOVE and not rules.chain,
            "finish=love follows the winners of hands, and chain=false has none.",
        ),
    ]
