"""Holding a photo's reading against the record, which may refuse it but never corrects it."""

from companion.core.engine import apply
from companion.core.model.entries import Count
from companion.core.state import State
from companion.errors import Refusal
from companion.language import sentences, tr

# These are about the tiles themselves. A wrong sum may as well be another player's slip.
_ABOUT_THE_TILES = ("impossible-count", "already-played", "not-in-set")


def check_reading(state: State, count: Count) -> None:
    """Refuse tiles that this player cannot hold. Any other refusal is left to the entry."""
    try:
        apply(state, count)
    except Refusal as refusal:
        if refusal.code not in _ABOUT_THE_TILES:
            return
        read = tr("The photo reads as {tiles}.", tiles=" ".join(map(str, count.tiles)))
        way_on = tr("Photograph all of this player's tiles and no others, or key the count.")
        doubt = Refusal("unreadable-photo", sentences(read, refusal.reason), way_on)
        doubt.overrulable = refusal.overrulable
        raise doubt from None
