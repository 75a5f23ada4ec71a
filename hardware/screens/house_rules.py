"""Setting a match's limits and its house rules on the buttons."""

from collections.abc import Callable
from functools import partial

from companion.core.rules import Rules, Setup
from companion.core.rules.settings import SETTINGS, Kind
from companion.language import tr, trc
from companion.wording.settings import choice_name, setting_name
from hardware.ui.lists import Menu, Row
from hardware.ui.number import Number
from hardware.ui.screen import Effect, Open

# A target this high is a round number.
_BY_FIVES_FROM = 50


def limit_name(limit: int | None) -> str:
    return str(limit) if limit else trc("a limit", "no limit")


def on_or_off(on: bool) -> str:
    return trc("a setting", "on") if on else trc("a setting", "off")


def limit_screen(rules: Rules, key: str, then: Callable[[int | None], Effect]) -> Number:
    now = (rules.target if key == "target" else rules.length) or 0
    title = tr("Play to what score?") if key == "target" else tr("How many hands?")
    step = 5 if now >= _BY_FIVES_FROM and now % 5 == 0 else 1
    return Number(
        key, title, lambda limit: then(limit or None), now, lines=[tr("0 for no limit")], step=step
    )


def rule_row(setup: Setup, key: str, change: Callable[[object], Effect]) -> Row:
    """`change` is called from a screen of the rule's own."""
    kind, choices = SETTINGS[key]
    title, now = setting_name(key), getattr(setup.rules, key)
    if kind in (Kind.CHOICE, Kind.SWITCH):
        choices = choices or (False, True)
        rows = [Row(_value_name(choice), partial(change, choice)) for choice in choices]
        return Row(
            title, lambda: Open(Menu("rule", title, rows, choices.index(now))), _value_name(now)
        )
    number = setup.tiles_each if kind == Kind.DEAL else now
    return Row(title, lambda: Open(Number("rule-number", title, change, number)), str(number))


def _value_name(value: object) -> str:
    return on_or_off(value) if isinstance(value, bool) else choice_name(value)
