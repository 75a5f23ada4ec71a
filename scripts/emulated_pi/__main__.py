"""Boot an emulated Pi with the project's wheel, run the doctor, and key a hand on each board."""

import argparse
import io
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import IO, cast

from scripts.emulated_pi.inside.makers import BOARDS
from scripts.emulated_pi.machine import PYTHON_VERSION, Machine

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
LONGEST_RUN_SECONDS = 1200
# The last words of inside/init, and of a kernel that has lost it.
VERDICT, PANIC = "Exit status of the checks:", "Kernel panic"


def pip(*words: Path | str) -> None:
    options = ["--quiet", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", *options, *words], check=True)


def build_wheel(scratch: Path) -> Path:
    # From a copy, since setuptools would pack whatever an earlier build left in build/.
    leftovers = shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__")
    source = shutil.copytree(ROOT, scratch / "source", ignore=leftovers)
    pip("wheel", "--no-deps", "--wheel-dir", scratch, source)
    return next(scratch.glob("*.whl"))


def install(wheel: Path, root: Path) -> None:
    """With this machine's pip, as the emulated one has no network."""
    platforms = ["manylinux2014", *(f"manylinux_2_{glibc}" for glibc in range(17, 37))]
    packages = root / f"usr/local/lib/python{PYTHON_VERSION}/dist-packages"
    pip(
        *("install", "--target", packages, "--no-compile", "--no-warn-conflicts"),
        *("--only-binary=:all:", "--python-version", PYTHON_VERSION),
        *(f"--platform={platform}_aarch64" for platform in platforms),
        *(wheel, "lgpio>=0.2.2"),
    )
    (packages / "bin").rename(root / "usr/local/bin")


def add_checks(root: Path, boards: list[str]) -> None:
    shutil.copytree(HERE / "inside", root / "inside", ignore=shutil.ignore_patterns("__pycache__"))
    (root / "inside/init").rename(root / "init")
    (root / "init").chmod(0o755)
    (root / "boards").write_text(" ".join(boards))


def boot(command: list[Path | str]) -> bool:
    with tempfile.TemporaryFile("w+") as complaints:
        passed = follow_console(command, complaints)
        complaints.seek(0)
        # The stand-in panel objects to most of what an SSD1306 is told.
        sys.stderr.writelines(line for line in complaints if not line.startswith("ssd0303:"))
    return passed


def follow_console(command: list[Path | str], complaints: IO[str]) -> bool:
    """Echo the console up to the verdict, then stop the machine, which cannot do so itself."""
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=complaints,
        text=True,
        errors="replace",
    ) as qemu:
        deadline = threading.Timer(LONGEST_RUN_SECONDS, qemu.kill)
        deadline.start()
        try:
            for line in qemu.stdout or ():
                if line.startswith(VERDICT):
                    return line.removeprefix(VERDICT).strip() == "0"
                print(line.rstrip())
                if PANIC in line:
                    break
        finally:
            deadline.cancel()
            qemu.kill()
    print(f"The machine stopped, or gave no verdict in {LONGEST_RUN_SECONDS} seconds.")
    return False


def main() -> None:
    parser = argparse.ArgumentParser("scripts/start.py emulated-pi", description=__doc__)
    parser.add_argument("--board", choices=BOARDS, help="only this board")
    parser.add_argument("--mirror", metavar="URL", help="a Debian mirror; by default, apt's own")
    options = parser.parse_args()
    cast(io.TextIOWrapper, sys.stdout).reconfigure(line_buffering=True)
    started, machine = time.monotonic(), Machine(ROOT / ".emulated-pi")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        root = scratch / "root"
        try:
            machine.assemble(options.mirror)
            print("Building the wheel, and installing it for arm64.")
            install(build_wheel(scratch), root)
            add_checks(root, [options.board] if options.board else list(BOARDS))
            command = machine.boot_command(root, scratch / "initramfs")
        except subprocess.CalledProcessError as error:
            sys.exit(f"The machine could not be made ready. {error}")
        print(f"Booting, after {time.monotonic() - started:.0f} seconds.")
        passed = boot(command)
    print(f"{'Passed' if passed else 'FAILED'} in {time.monotonic() - started:.0f} seconds.")
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
