"""How the commands that use a board are told which one."""

import click

from companion.files.preferences import Preferences
from companion.language import tr_later

board_option = click.option(
    "--board", metavar="NAME", help=tr_later("A board from `domino boards`, or a .toml file.")
)
keys_option = click.option(
    "--keys", metavar="NAME", help=tr_later("Take the keys of this other board.")
)


def usual_board(preferences: Preferences, keys: str | None) -> tuple[str, str | None]:
    """The board and keys to use without `--board`. The saved keys go with the saved board alone."""
    from hardware.boards import DEFAULT_BOARD

    return preferences.board or DEFAULT_BOARD, keys or preferences.keys or None
