"""What the entries of the score pad did to a hand in formats 1 and 2, where that has changed."""

from companion.core.model.entries import Claim, Fill, HandEntry, Round, Score, Won
from companion.core.model.hand import Hand, How
from companion.core.model.marks import Mark, MarkKind
from companion.core.model.standing import Standing
from companion.core.play import dispatch, pad
from companion.core.rules import Setup
from companion.core.scoring import bonuses


def applied(setup: Setup, start: Standing, hand: Hand, entry: HandEntry) -> Hand:
    if not isinstance(entry, Won | Round | Fill | Score | Claim):
        return dispatch.applied(setup, start, hand, entry)
    dispatch.check_seated(setup, entry)
    hand = hand._replace(notes=())
    match entry:
        case Won():
            return pad.won(setup, _wiped(setup, hand), entry)
        case Round():
            kept = dict(hand.row) if entry.hand is None and hand.ending is None else {}
            row = tuple(sorted((kept | pad.named_places(setup, entry)).items()))
            return _wiped(setup, hand)._replace(row=row).ended(How.ROUND, None)
        case Fill():
            return pad.fill(setup, start.number, hand, entry)
        case Score():
            return hand.marking(Mark(MarkKind.SCORE, *entry))
        case Claim():
            claimed = bonuses.claim(setup, hand, entry)
            return hand.marking(claimed.marks[-1]) if claimed.marks != hand.marks else claimed


def _wiped(setup: Setup, hand: Hand) -> Hand:
    """A rewrite kept no place and no bonus for going out; and with no chain, no penalty."""
    hand = pad.unscored(setup, hand)._replace(row=())
    return hand if setup.rules.chain else hand.with_marks(())
