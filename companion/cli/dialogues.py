"""The keeper's menus and forms, put at the prompt. A wrong answer is asked for again."""

from collections.abc import Callable, Sequence
from typing import Any

from companion.core.model.entries import Command, Move
from companion.core.tiles import Tile
from companion.errors import Refusal
from companion.keeper.dialogues import fields
from companion.keeper.dialogues.model import Dialogue, Enter, Form, Menu, Offer
from companion.keeper.typed.readings import Option, Readings
from companion.language import any_of, tr, tr_later
from companion.notation.pad_readers import read_points
from companion.notation.parse import in_english, parse
from companion.notation.readers import read_reason
from companion.notation.sums import added_up
from companion.notation.tiles import NUMBERS, halves_in, read_tile, read_tiles
from companion.notation.vocabulary import meaning
from companion.notation.words import Loosely, matching_seats, read_number
from companion.views.layout import wrapped

# Shows a question, completes its choices, and gives what was typed.
Ask = Callable[[str, Sequence[str]], str]


class OtherLine(Exception):
    """A command was typed in place of the answer to a question."""

    def __init__(self, line: str) -> None:
        super().__init__(line)
        self.line = line


def converse(dialogue: Dialogue, ask: Ask) -> tuple[Command, ...]:
    """The entries that the answers come to."""
    while not isinstance(dialogue, Enter):
        _tell(dialogue.title, *dialogue.lines)
        if isinstance(dialogue, Form):
            dialogue = dialogue.answered([_answer(field, ask) for field in dialogue.fields])
        else:
            dialogue = _chosen(dialogue.offers, ask).taken() if dialogue.offers else Enter()
    return dialogue.commands


def choose(readings: Readings, ask: Ask) -> Option:
    """Which of a line's readings was meant."""
    offers = [
        Offer(str(number), option.label, Enter(), words=[option.word, str(number)])
        for number, option in enumerate(readings.options, 1)
    ]
    _tell(readings.refusal.reason)
    return readings.options[offers.index(_chosen(offers, ask))]


def missed_tile(menu: Menu, typed: str) -> Dialogue:
    """It is not asked for if `typed` names it, or it is alone."""
    named = menu.offer(f"missed-{_tile(typed)}") if typed else None
    offer = menu.offers[0] if not typed and len(menu.offers) == 1 else named
    called = [each._replace(words=[each.id.removeprefix("missed-")]) for each in menu.offers]
    return offer.taken() if offer else menu._replace(offers=called)


def _tile(typed: str) -> Tile:
    return read_tile(typed if halves_in(typed) else " ".join(in_english(typed.split(), ())))


def _tell(*lines: str) -> None:
    print("\n".join(wrapped(list(filter(None, lines)), "  ")))


def _chosen(offers: Sequence[Offer], ask: Ask) -> Offer:
    """By its word, where each has one; or else by its number, or the start of its label."""
    labels = [offer.label for offer in offers]
    if all(offer.words for offer in offers):
        shown = [offer.words[0] for offer in offers]
        question, called = (
            tr("Which, {choices}? ", choices=any_of(shown)),
            [o.words for o in offers],
        )
        if any(offer.label != offer.words[0] for offer in offers):
            _tell(*(f"  {offer.words[0]}: {_row(offer)}" for offer in offers))
    else:
        # The rows of hands and of moves have numbers of their own.
        own = all(offer.id.isdecimal() and offer.label.startswith(offer.id) for offer in offers)
        numbers = [offer.id if own else str(n) for n, offer in enumerate(offers, 1)]
        rows = zip(numbers, offers, strict=True)
        _tell(*(f"  {_row(offer)}" if own else f"  {n}. {_row(offer)}" for n, offer in rows))
        shown, question = labels, tr("Which number? [Enter: none] ")
        called = [[number, label] for number, label in zip(numbers, labels, strict=True)]
    while (place := _meant(typed := ask(question, shown), called)) is None:
        if not typed and shown is labels:
            return Offer("", "", Enter())
        _tell(tr("That is not one of the choices. Ctrl-C drops the question."))
    return offers[place]


def _row(offer: Offer) -> str:
    return f"{offer.label} ({offer.note})" if offer.note else offer.label


def _meant(typed: str, called: Sequence[Sequence[str]]) -> int | None:
    """The one choice that is called so. `por el seis` and `on 6` come down to their last word."""
    last = typed.rpartition(" ")[2]
    english = meaning(last, "directions", "numbers", "answers") or last.lower()
    tries = [typed, str(NUMBERS.get(english, english))]
    if halves := halves_in(typed):
        tries.insert(1, str(Tile.of(*halves)))
    # The words that are shown come first: `d` is derecha before it is down.
    for depth in range(1, max(map(len, called)) + 1):
        owners = [(place, word) for place, words in enumerate(called) for word in words[:depth]]
        for text in tries:
            found = matching_seats(text, Loosely(word for _, word in owners))
            places = {owners[n][0] for n in found if not text.isdecimal() or owners[n][1] == text}
            if len(places) == 1:
                return places.pop()
    return None


def _answer(field: fields.Field, ask: Ask) -> Any:
    """Enter alone takes what is filled in."""
    labels = [each.label for each in field.options] if isinstance(field, fields.Choice) else []
    known = field.known if isinstance(field, fields.Name) else labels
    now = _filled_in(field)
    about = any_of(labels) or field.note
    question = " ".join(filter(None, [field.asked, about and f"({about})", now and f"[{now}]"]))
    while True:
        typed = ask(f"{question} " if question.endswith(("?", "]")) else f"{question}: ", known)
        if not typed and (now or field.is_extra):
            return field.value
        try:
            return _read(field, typed)
        except Refusal as refusal:
            _tell(refusal.message)


def _filled_in(field: fields.Field) -> str:
    if isinstance(field, fields.Choice):
        return next((each.label for each in field.options if each.value == field.value), "")
    return "" if field.value is None else str(field.value)


def _read(field: fields.Field, typed: str) -> Any:
    *first, last = added_up(typed.split()) or [""]
    # `Sue 0`, to the question of Sue's points.
    is_named = matching_seats(" ".join(first), Loosely([field.label]))
    total = last if is_named else " ".join([*first, last])
    match field:
        case fields.Choice():
            if (place := _meant(typed, [[each.label] for each in field.options])) is None:
                raise Refusal("usage", tr("That is not one of the choices."))
            return field.options[place].value
        case fields.Number() if field.signed:
            return read_points(total)
        case fields.Pips() if not total.isdecimal() and typed:
            return read_tiles(typed)
        case fields.Number() | fields.Pips():
            return read_number(total, tr_later("{word} cannot be used here."))
        case fields.OneTile():
            return _tile(typed)
        case fields.Reason():
            return read_reason(typed)
        case fields.AnyMove():
            if not isinstance(move := parse(typed, field.then.names), Move):
                raise Refusal("usage", tr("A move is a play, a draw, a pass or a miss."))
            return move
    return typed
