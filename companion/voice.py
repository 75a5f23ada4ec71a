"""Announcements, spoken by espeak-ng."""

import re
import subprocess
from collections.abc import Callable
from contextlib import suppress

from companion.language import tr

# The text goes in on a pipe: as an argument, "-5 points" would be taken for an option.
COMMAND = ("espeak-ng", "--stdin")
# In UTF-8 this fits any pipe's buffer, so that writing it never waits for the reader.
LONGEST_ANNOUNCEMENT = 1000

# Control characters begin espeak's embedded commands, and [[ begins its phoneme codes.
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\[\]]")
_TILE_DASH = re.compile(r"(?<=\d)[-|](?=\d)")


def speakable(text: str) -> str:
    """Text that espeak-ng reads out and does not obey, with `6-4` as two numbers."""
    words = _TILE_DASH.sub(" ", _NOT_TEXT.sub(" ", text)).split()
    return " ".join(words)[:LONGEST_ANNOUNCEMENT]


class Speaker:
    """Says one thing at a time. Unless it is closed, the last outlives this process."""

    def __init__(self, on_missing: Callable[[str], None]) -> None:
        self._on_missing = on_missing
        self._missing = False
        self._voices: list[subprocess.Popen[bytes]] = []

    def say(self, text: str) -> None:
        """Start on the text at once, cutting short whatever is being said."""
        words = speakable(text)
        if self._missing or not words:
            return
        self._hush()
        try:
            voice = subprocess.Popen(
                COMMAND,
                bufsize=0,
                stdin=subprocess.PIPE,
                # Sound libraries chatter, and a caller that reads our output would wait for it.
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError as error:
            self._missing = True
            self._on_missing(_why_silent(error))
            return
        self._voices.append(voice)
        if voice.stdin:
            with suppress(BrokenPipeError), voice.stdin:
                voice.stdin.write(f"{words}\n".encode())

    def close(self) -> None:
        self._hush()
        while self._voices:
            self._voices.pop().wait()

    def _hush(self) -> None:
        # Waiting for a voice to die would delay a key, so it is collected on a later call.
        self._voices = [voice for voice in self._voices if voice.poll() is None]
        for voice in self._voices:
            voice.kill()


def _why_silent(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return tr("There is no voice until espeak-ng is installed (`sudo apt install espeak-ng`).")
    return tr(
        "There is no voice, because espeak-ng cannot be started ({cause}).", cause=error.strerror
    )
