"""The real `domino`, in a process of its own."""

import subprocess
import sys

DOMINO = [sys.executable, "-m", "companion"]


def run_domino(*words, **options):
    return subprocess.run([*DOMINO, *words], capture_output=True, timeout=120, **options)


def start_domino(*words, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*DOMINO, *words], **pipes | options)
