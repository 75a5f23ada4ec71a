"""Choosing the language. It comes before click reads the line, whose help and errors are in it."""

from collections.abc import Sequence

import click

from companion.errors import Refusal
from companion.files.home import resolved_home
from companion.files.preferences import saved_language
from companion.language import languages, tr, tr_later, use_language
from companion.language.locales import language_called, system_language, those_there_are
from companion.text import quoted

# For the help, for completion, and to refuse the option with no value.
language_option = click.option(
    "--language",
    metavar="CODE",
    expose_value=False,
    shell_complete=lambda _, __, begun: [code for code in languages() if code.startswith(begun)],
    help=tr_later("The language of the answers, such as en or es; otherwise the system's."),
)


def choose_language(arguments: Sequence[str]) -> tuple[str | None, list[str]]:
    """The option's, the setting's or the system's. Returns the option's, and the other words."""
    typed, rest = _take("--language", arguments)
    asked = None if typed is None else language_called(typed)
    use_language(
        asked or saved_language(resolved_home(_take("--home", rest)[0])) or system_language()
    )
    if typed is not None and asked is None:
        reason = tr("There is no language called {name}.", name=quoted(typed))
        raise Refusal("usage", reason, those_there_are())
    return asked, rest


def _take(option: str, arguments: Sequence[str]) -> tuple[str | None, list[str]]:
    value, rest, words = None, [], iter(arguments)
    for word in words:
        if word.startswith(f"{option}="):
            value = word.partition("=")[2]
        elif word == option and (following := next(words, None)) is not None:
            value = following
        else:
            rest += [word, *words] if word == "--" else [word]
    return value, rest
