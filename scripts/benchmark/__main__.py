import os
import platform
import sys

from scripts.benchmark import (
    blocks,
    camera,
    chains,
    command_line,
    device,
    growth,
    mends,
    phones,
    presses,
    slips,
    voice,
    watching,
)

PARTS = {
    "cli": command_line,
    "growth": growth,
    "presses": presses,
    "device": device,
    "slips": slips,
    "voice": voice,
    "mends": mends,
    "blocks": blocks,
    "camera": camera,
    "chains": chains,
    "phones": phones,
    "watching": watching,
}


def main():
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| What | Measured | Limit | Detail |\n|---|---|---|---|")
    missed = 0
    for name in sys.argv[1:] or PARTS:
        for figure in PARTS[name].figures():
            print(figure, flush=True)
            missed += figure.missed
    sys.exit(f"\n{missed} over the limit." if missed else 0)


if __name__ == "__main__":
    main()
