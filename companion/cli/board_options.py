"""How the commands that use a board are told which one."""

import click

from companion.language import tr_later

board_option = click.option(
    "--board", metavar="NAME", help=tr_later("A board from `domino boards`, or a .toml file.")
)
keys_option = click.option(
    "--keys", metavar="NAME", help=tr_later("Take the keys of this other board.")
)


def usual_board(preferred: str) -> str:
    """The board to use without `--board`, given the one in the settings."""
    from hardware.boards import DEFAULT_BOARD

    return preferred or DEFAULT_BOARD
