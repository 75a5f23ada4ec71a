"""Finding a game's or a board's file by its name: the user's own first, then ours."""

from importlib.resources import files
from pathlib import Path

from companion.errors import Refusal
from companion.phrases import nearest
from companion.text import quoted


def catalogue(kind: str, home: Path | None) -> dict[str, Path]:
    """Every file of a kind, `game` or `board`, by its name in lower case."""
    folders = [Path(str(files("companion.config")))]
    if home is not None:
        folders.append(home)
    return {
        path.stem.lower(): path for folder in folders for path in _toml_files(folder / f"{kind}s")
    }


def find(kind: str, name: str, home: Path | None) -> Path:
    known = catalogue(kind, home)
    if name.lower() not in known:
        raise Refusal(
            f"unknown-{kind}",
            f"There is no {kind} called {quoted(name)}.",
            f"{nearest(name, known)}`domino {kind}s` lists them.",
        )
    return known[name.lower()]


def _toml_files(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        return []
    return [
        path
        for path in paths
        if path.suffix.lower() == ".toml" and path.stem.isprintable() and path.name[0] != "."
    ]
