"""A command line that cannot be read, in our own words. click's errors give the facts."""

from typing import Any

import click

from companion.cli.help_text import in_our_words
from companion.errors import Refusal
from companion.language import any_of, did_you_mean, sentences, tr
from companion.notation.localize import all_said
from companion.text import printable, quoted


def as_refusal(error: click.ClickException) -> Refusal:
    ctx = getattr(error, "ctx", None)
    program, *words = (ctx.command_path if ctx else "domino").split()
    command = " ".join([program, *all_said("commands", words)])
    return Refusal("usage", _reason(error), tr("See `{command} --help`.", command=command))


def _reason(error: click.ClickException) -> str:
    if isinstance(error, click.NoSuchOption):
        return sentences(
            tr("There is no option {option}.", option=quoted(error.option_name)),
            did_you_mean(error.option_name, error.possibilities or ()),
        )
    if isinstance(error, click.MissingParameter):
        return tr("{argument} is missing.", argument=_name(error.param))
    if isinstance(error, click.BadOptionUsage):
        if _is_flag(error):
            return tr("{option} takes no value.", option=error.option_name)
        return tr("{option} needs a value after it.", option=error.option_name)
    return printable(error.message)


def _is_flag(error: click.BadOptionUsage) -> bool:
    return error.ctx is not None and any(
        isinstance(each, click.Option) and each.is_flag
        for each in error.ctx.command.get_params(error.ctx)
        if error.option_name in (*each.opts, *each.secondary_opts)
    )


def _name(param: click.Parameter | None) -> str:
    if isinstance(param, click.Option):
        return param.opts[0]
    return in_our_words(param.human_readable_name.strip("[].")) if param else ""


class Number(click.ParamType):  # type: ignore[type-arg, unused-ignore]  # generic in later clicks
    """A number within limits, which is whole unless `least` is a float."""

    name = "number"

    def __init__(self, least: float, most: float | None = None) -> None:
        self._least, self._most = least, most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            number = type(self._least)(value)
        except ValueError:
            number = float("nan")
        if number >= self._least and (self._most is None or number <= self._most):
            return number
        wrong = tr("{name} cannot be {value}.", name=_name(param), value=quoted(value))
        raise click.UsageError(sentences(wrong, self._wanted()), ctx)

    def _wanted(self) -> str:
        least, most = self._least, self._most
        if most is None:
            return tr("Give a whole number, {least} or more.", least=least)
        if isinstance(least, float):
            return tr("Give a number from {least} to {most}.", least=f"{least:g}", most=f"{most:g}")
        return tr("Give a whole number from {least} to {most}.", least=least, most=most)


class OneOf(click.Choice[str]):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            return super().convert(value, param, ctx)
        except click.BadParameter:
            wrong = tr("{name} cannot be {value}.", name=_name(param), value=quoted(value))
            wanted = tr("Give {choices}.", choices=any_of(self.choices))
            raise click.UsageError(sentences(wrong, wanted), ctx) from None
