"""A game's settings, and who sits down to play it."""

from companion.core.rules.game import MOST_PLAYERS, TEAM_SEATS, Rules
from companion.core.rules.setup import Setup

__all__ = ["MOST_PLAYERS", "TEAM_SEATS", "Rules", "Setup"]
