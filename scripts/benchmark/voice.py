"""How long the real espeak-ng takes to say a play, over whole simulated matches."""

import shutil
import subprocess
import tempfile
import wave
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import mean

from companion import Match, load_rules
from companion.core.notes import notes
from companion.core.state import Phase
from companion.voice import COMMAND, speakable
from companion.wording.speech import announcement
from scripts.benchmark.figures import Figure
from tests.support.simulated_table import NAMES, simulate

LIMIT_SECONDS = 3
LEAST_PLAYS = 300
GAMES = {"draw": 2, "cuban": 4, "all-fives": 3, "fives-and-threes": 2, "hughie": 4}
SPOKEN_NAMES = dict(zip(NAMES, ("Rose", "Walter", "Mary", "Tom"), strict=False))


@cache
def seconds_of(text: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        file = str(Path(folder) / "said.wav")
        subprocess.run([*COMMAND, "-w", file], input=f"{speakable(text)}\n".encode(), check=True)
        with wave.open(file) as sound:
            return float(sound.getnframes() / sound.getframerate())


def ordinary_plays(game: str, players: int) -> list[str]:
    """What is said of each tile laid that leaves the hand going, with nothing to warn of."""
    said: list[str] = []
    seed = 0
    while len(said) < LEAST_PLAYS:
        match = Match(load_rules(game), [SPOKEN_NAMES[name] for name in NAMES[:players]])
        for step in simulate(game, players, seed):
            line = step.line
            for name, spoken in SPOKEN_NAMES.items():
                line = line.replace(name, spoken)
            state = match.enter(line)
            if step.kind in ("open", "play") and state.phase == Phase.PLAYING and not notes(state):
                said.append(announcement(state))
        seed += 1
    return said


def figures() -> Iterator[Figure]:
    if not shutil.which(COMMAND[0]):
        raise SystemExit("The voice's figures need espeak-ng.")
    for game, players in GAMES.items():
        said = ordinary_plays(game, players)
        longest = max(said, key=seconds_of)
        detail = f'mean {mean(map(seconds_of, said)):.2f} s over {len(said)}; "{longest}"'
        yield Figure(
            f"Longest play said, `{game}`", seconds_of(longest), LIMIT_SECONDS, "s", detail
        )
