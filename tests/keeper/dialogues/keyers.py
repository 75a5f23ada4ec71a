"""Four ways through one dialogue: the keeper's own calls, the prompt, keys and a page's forms.

Each follows the keeper's dialogue to learn an offer's label, and then finds that label for itself.
"""

from contextlib import contextmanager
from html.parser import HTMLParser
from urllib.parse import urlencode

from companion import Table
from companion.cli.dialogues import converse
from companion.core.model.entries import Play
from companion.keeper.dialogues import fields
from companion.keeper.dialogues.menus import main_menu
from companion.keeper.dialogues.model import Enter, Menu
from companion.keeper.dialogues.moment import Moment
from companion.keeper.dialogues.ways_on import ways_on
from companion.keeper.keeper import Keeper, Refused
from companion.keeper.turn import open_ends
from companion.notation.record_lines import write
from companion.web.pages.panels import end_label
from tests.support.device import device_on_bench
from tests.support.thumbs import key_number, spell, turn_to
from tests.web.servers import Served

# In place of a form's answers: take it as it is filled in.
UNTOUCHED = None


def whole(form, answers):
    """Fields that are given no answer stay as they are filled in."""
    return [*(answers or ()), *(field.value for field in form.fields[len(answers or ()) :])]


def after(moment, dialogue, step):
    """`step` is an offer's ID, or a form's answers. Entries that are refused lead on."""
    if isinstance(dialogue, Menu):
        offer = dialogue.offer(step)
        assert offer, (step, [each.id for each in dialogue.offers])
        dialogue = offer.taken()
    else:
        dialogue = dialogue.answered(whole(dialogue, step))
    if isinstance(dialogue, Enter) and (refused := moment.trial(*dialogue.commands)):
        return ways_on(moment, refused)
    return dialogue


class Direct:
    def __init__(self, table):
        self.table = table

    def go(self, *steps):
        """From the menu to an entry."""
        moment = Moment(self.table, self.table.state())
        dialogues = [main_menu(moment)]
        for step in steps:
            dialogues.append(after(moment, dialogues[-1], step))
        assert isinstance(dialogues[-1], Enter), dialogues[-1]
        self.through(list(zip(dialogues, steps, strict=False)), dialogues[-1].commands)
        return self.table.state()

    def through(self, steps, commands):
        assert not (commands and isinstance(Keeper(self.table).key_all(commands), Refused))


class AtThePrompt(Direct):
    def through(self, steps, commands):
        typed = iter([line for each in steps for line in self._typed(*each)])
        moment, keeper = Moment(self.table, self.table.state()), Keeper(self.table)
        dialogue = main_menu(moment)
        while keyed := converse(dialogue, lambda *_: next(typed)):
            if not isinstance(outcome := keeper.key_all(keyed), Refused):
                break
            dialogue = ways_on(moment, outcome)

    def _typed(self, dialogue, step):
        if not isinstance(dialogue, Menu):
            answers = zip(dialogue.fields, whole(dialogue, step), strict=True)
            return ["" if a == field.value else self._text(field, a) for field, a in answers]
        offer = dialogue.offer(step)
        if all(each.words for each in dialogue.offers):
            return [offer.words[0]]
        has_its_number = offer.id.isdecimal() and offer.label.startswith(offer.id)
        return [offer.id if has_its_number else str(dialogue.offers.index(offer) + 1)]

    def _text(self, field, answer):
        if isinstance(field, fields.Choice):
            return next(each.label for each in field.options if each.value == answer)
        if isinstance(field, fields.AnyMove):
            return write(answer, field.then.names)
        return " ".join(map(str, answer)) if type(answer) is tuple else str(answer)


class ByKeys(Direct):
    def __init__(self, bench):
        self.bench, self.table = bench, bench.table
        # Sending each frame down the bus is most of a press's cost, and is tested elsewhere.
        bench.press = self._press

    def _press(self, keys):
        for key in keys.split():
            self.bench.app.press(key.rstrip("!"), held=key.endswith("!"))

    def through(self, steps, commands):
        bench = self.bench
        bench.app.sync()
        bench.open_menu()
        for dialogue, step in steps:
            if isinstance(dialogue, Menu):
                self._choose(dialogue, dialogue.offer(step))
                continue
            answers = whole(dialogue, step)
            extra = [
                a
                for f, a in zip(dialogue.fields, answers, strict=True)
                if f.is_extra and a != f.value
            ]
            for field, answer in zip(dialogue.fields, answers, strict=True):
                if not field.is_extra or (extra and isinstance(field, fields.Choice)):
                    self._answer(field, answer, step is UNTOUCHED, bool(extra))
        assert len(bench.app._stack) == 1, (bench.screen, bench.app.canvas().words)

    def _choose(self, menu, offer):
        bench = self.bench
        if bench.screen == "refused":
            if offer.words:
                overrule = "a" if bench.has_joystick else "right"
                return bench.press(bench.confirm if offer.is_likely else overrule)
            is_taken = bench.has_joystick and any(o.words and not o.is_likely for o in menu.offers)
            bench.press("right" if is_taken else "a" if bench.has_joystick else "menu")
        rows = [(row.label, row.value) for row in bench.app.screen.rows(bench.app.scene)]
        assert rows.count((offer.label, offer.note)) == 1, rows
        return bench.choose_row(rows.index((offer.label, offer.note)))

    def _answer(self, field, answer, is_untouched, has_extras):
        bench = self.bench
        if is_untouched:
            bench.press(bench.confirm)
        elif isinstance(field, fields.Choice):
            bench.choose_row([each.value for each in field.options].index(answer))
        elif isinstance(field, fields.Name):
            if bench.screen == "name":
                bench.choose("Spell")
            spell(bench, answer)
        elif isinstance(field, fields.AnyMove):
            self._move(field.then, answer)
        elif isinstance(field, fields.OneTile):
            self._tile(answer)
        elif isinstance(field, fields.Pips) and field.by_tiles:
            for tile in answer:
                self._tile(tile)
            if field.held is None:
                bench.press("a" if bench.has_joystick else "enter")
        else:
            key_number(bench, answer, and_then="overrule" if has_extras else "confirm")

    def _tile(self, tile):
        bench = self.bench
        if not bench.has_joystick:
            return bench.press("{} {}".format(*tile))
        for half, field in zip(tile, bench.app.screen.fields, strict=True):
            turn_to(bench, field.value, half, len(field.options))
            bench.press("right")
        return bench.press("centre")

    def _move(self, then, move):
        bench = self.bench
        if not isinstance(move, Play):
            bench.press("a" if bench.has_joystick else "enter")
        elif bench.has_joystick:
            leaves = move.tile.other(then.ends[move.direction])
            turn_to(bench, bench.app.screen.cursor(None), leaves, then.rules.highest + 1)
            bench.press(("left", "right", "left!", "right!")[move.direction])
        else:
            bench.press("{} {}".format(*move.halves))
            if bench.screen == "which-end" and str(move.tile) in bench.app.screen.title:
                self._that_end(then.hand.chain.ends[move.direction])

    def _that_end(self, end):
        self.bench.choose(f"On the {'double ' * end.double}{end.number}")


class Panel(HTMLParser):
    """What a browser would send: the fields as they are filled in, and each button's own."""

    def __init__(self, reply):
        super().__init__()
        self.status, self.fields, self.options, self.buttons = reply.status, {}, {}, []
        self._open, self._heading = None, ""
        self.feed(reply.body.decode())

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        if tag in ("input", "select") and "name" in named:
            self._name = named["name"]
            self.fields[self._name] = named.get("value", "")
        if tag == "option" and "selected" in named:
            self.fields[self._name] = named["value"]
        if tag in ("button", "option", "h3"):
            self._open = named | {"words": named.get("aria-label", ""), "under": self._heading}

    def handle_data(self, data):
        if self._open:
            self._open["words"] += data

    def handle_endtag(self, tag):
        if tag == "button":
            self.buttons.append(self._open)
        elif tag == "option":
            self.options[self._name, self._open["words"].lower()] = self._open["value"]
        elif tag == "h3":
            self._heading = self._open["words"]
        if tag in ("button", "option", "h3"):
            self._open = None

    def button(self, words, under=None):
        assert words in [each["words"] for each in self.buttons]
        (found, *_) = (
            b for b in self.buttons if b["words"] == words and under in (None, b["under"])
        )
        return found


class ByForms(Direct):
    def __init__(self, served, table):
        self.client, self.table = served.keeper, table

    def through(self, steps, commands):
        panel = Panel(self.client.ask("GET", "/ask?at=menu"))
        for dialogue, step in steps:
            if not isinstance(dialogue, Menu):
                panel = self._send(panel, *self._filled(panel, dialogue, step))
                continue
            offer = dialogue.offer(step)
            # A group's offers are in the panel already.
            if not getattr(offer.leads_to, "is_group", False):
                panel = self._send(panel, panel.button(f"{offer.label} {offer.note}".strip()), {})
        assert panel.status == 200

    def _filled(self, panel, form, answers):
        button, typed = {}, {}
        for field, answer in zip(form.fields, whole(form, answers), strict=True):
            if isinstance(field, fields.OneTile):
                button = panel.button(str(answer or field.value))
            elif answers is UNTOUCHED:
                continue
            elif isinstance(field, fields.Choice):
                label = next(each.label for each in field.options if each.value == answer)
                typed[field.name] = panel.options[field.name, label.lower()]
            elif isinstance(field, fields.AnyMove):
                button = self._move(panel, field.then, answer)
            else:
                typed[field.name] = "+".join(map(str, answer)) if type(answer) is tuple else answer
        return button, typed

    def _move(self, panel, then, move):
        if not isinstance(move, Play):
            return panel.buttons[-1]
        end = next(each for each in open_ends(then) if move.direction in each.directions)
        return panel.button(str(move.tile), end_label(end))

    def _send(self, panel, button, typed):
        if "data-ask" in button:
            return Panel(self.client.ask("GET", button["data-ask"]))
        own = {button["name"]: button["value"]} if button else {}
        return Panel(self.client.ask("POST", "/key", urlencode(panel.fields | typed | own)))


FRONT_ENDS = ("keeper", "prompt", "adafruit-bonnet", "keypad", "pages")


@contextmanager
def keyer_at(front_end, home):
    if front_end == "pages":
        with Served(home) as served, Table(home) as table:
            yield ByForms(served, table)
    elif front_end in ("keeper", "prompt"):
        with Table(home) as table:
            yield (Direct if front_end == "keeper" else AtThePrompt)(table)
    else:
        with device_on_bench(home, front_end) as bench:
            yield ByKeys(bench)
