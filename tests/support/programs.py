"""Small shell scripts that stand in for system programs, and waiting for what they do."""

import time


def fake_program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


def wait_until(found):
    """What `found` returns, once that is anything."""
    deadline = time.monotonic() + 30
    while not (value := found()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return value
