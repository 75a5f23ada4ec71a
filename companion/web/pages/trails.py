"""Finding a dialogue again from its trail, so that the server remembers nothing of any phone.

A trail is the steps that led there, parted by slashes: an offer's ID, or a form's answers.
"""

from urllib.parse import parse_qsl, urlencode

from companion.core.model.entries import Move
from companion.keeper.dialogues import counts, fields, menus
from companion.keeper.dialogues.model import Dialogue, Enter, Form, enter
from companion.keeper.dialogues.moment import Moment
from companion.keeper.dialogues.ways_on import ways_on
from companion.keeper.turn import count_wanted
from companion.notation.readers import read_reason
from companion.notation.tiles import read_tile
from companion.web.pages.form_data import Given, count_in, number, out_of_date, taken

MENU, AT_HAND, COUNT = "menu", "now", "count"
_MOST_STEPS = 40


def from_an_entry(line: str) -> str:
    """The trail of a key that carries its whole entry."""
    return urlencode({"entry": line})


def with_answers(at: str, form: Form, given: Given) -> str:
    return f"{at}/{urlencode({each.name: given.get(each.name, '') for each in form.fields})}"


def followed(moment: Moment, at: str) -> Dialogue:
    first, *steps = at.split("/")
    if len(steps) > _MOST_STEPS:
        raise out_of_date()
    dialogue = _start(moment, first)
    for step in steps:
        dialogue = taking(moment, dialogue, step)
    return dialogue


def _start(moment: Moment, first: str) -> Dialogue:
    if first in (MENU, AT_HAND):
        return menus.main_menu(moment) if first == MENU else menus.at_hand(moment)
    if first == COUNT and (wanted := count_wanted(moment.state)):
        return counts.count(moment.state, wanted)
    if line := dict(parse_qsl(first)).get("entry"):
        return enter(taken(line, moment.state))
    raise out_of_date()


def taking(moment: Moment, dialogue: Dialogue, step: str) -> Dialogue:
    """A trail goes on from entries only if they were refused."""
    if isinstance(dialogue, Enter):
        if step != "then" or (refused := moment.trial(*dialogue.commands)) is None:
            raise out_of_date()
        return ways_on(moment, refused)
    if isinstance(dialogue, Form):
        given = dict(parse_qsl(step, keep_blank_values=True))
        return dialogue.answered([answer_to(field, given) for field in dialogue.fields])
    if (offer := dialogue.offer(step)) is None:
        raise out_of_date()
    return offer.taken()


def answer_to(field: fields.Field, given: Given) -> object:
    text = given.get(field.name, "").strip()
    match field:
        case fields.Choice():
            for option in field.options:
                if str(option.value) == text:
                    return option.value
            raise out_of_date()
        case fields.Number():
            return 0 if field.zero and not text else number(given, field.name, field.signed)
        case fields.Pips():
            return count_in(given, field.name, field.setup.rules.highest)
        case fields.OneTile():
            return read_tile(text)
        case fields.Reason():
            return read_reason(text)
        case fields.AnyMove():
            if not isinstance(move := taken(text, field.then), Move):
                raise out_of_date()
            return move
    return text
