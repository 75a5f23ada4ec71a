"""Where `domino` starts."""

import gc


def program() -> None:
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


if __name__ == "__main__":
    program()
