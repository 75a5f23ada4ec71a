"""Where `domino` starts."""

import gc
import os
import sys
from contextlib import suppress


def main() -> None:
    # Importing makes no garbage, and the process's end frees everything. Collecting at either
    # time would add a tenth to each entry.
    gc.disable()
    from companion.cli.main import run_and_exit

    gc.freeze()
    gc.enable()
    try:
        run_and_exit()
    finally:
        gc.freeze()


def program() -> None:
    """`main` as a whole process. Taking the interpreter apart would add a sixth to each entry."""
    try:
        main()
    except SystemExit as leaving:
        # All is written and closed by now, unless a board's libraries have exit hooks to run.
        if isinstance(leaving.code, int) and "hardware" not in sys.modules:
            with suppress(OSError):
                sys.stdout.flush()
                sys.stderr.flush()
            os._exit(leaving.code)
        raise


if __name__ == "__main__":
    program()
