"""How the commands that use a board are told which one."""

import click

board_option = click.option(
    "--board", metavar="NAME", help="A board from `domino boards`, or a .toml file."
)
keys_option = click.option("--keys", metavar="NAME", help="Take the keys of this other board.")


def usual_board(preferred: str) -> str:
    """The board to use without `--board`, given the one in the settings."""
    from hardware.boards import DEFAULT_BOARD

    return preferred or DEFAULT_BOARD
