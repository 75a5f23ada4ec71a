"""Asking before something that is hard to take back. A script is never asked."""

import sys
from collections.abc import Sequence

import click

from companion.cli.context import Context
from companion.errors import Refusal
from companion.language import tr, tr_later, trc
from companion.notation.vocabulary import chosen
from companion.views.layout import wrapped

yes_option = click.option("--yes", is_flag=True, help=tr_later("Go ahead without asking."))


def can_ask(context: Context) -> bool:
    return not context.json and sys.stdin.isatty() and sys.stdout.isatty()


def answer_to(question: str, choices: Sequence[str] = ()) -> str:
    try:
        return input(question).strip()
    except EOFError:
        raise Refusal("interrupted", tr("Nothing was changed.")) from None


def confirm(warning: str, way_on: str) -> None:
    """Refuse, unless the answer is yes."""
    print("\n".join(wrapped([warning])))
    try:
        typed = input(tr("Go ahead? [y/N] ")).strip().lower()
    except EOFError:
        typed = ""
    if chosen(typed, "answers", {"yes": trc("an answer", "yes")}) is None:
        raise Refusal("interrupted", tr("Nothing was changed."), way_on)
