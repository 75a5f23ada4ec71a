"""Where the database and the user's own files live."""

import os
import sys
from pathlib import Path

HOME_VARIABLE = "DOMINO_COMPANION_HOME"


def resolved_home(chosen: str | os.PathLike[str] | None) -> Path:
    """The folder asked for, or else the environment's, or else the platform's."""
    folder = chosen or os.environ.get(HOME_VARIABLE) or _data_folder()
    return Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111 (Path raises on ~nobody)


def _data_folder() -> Path:
    """Importing platformdirs for this would add a fifth to every entry."""
    if sys.platform == "win32":
        base = Path(os.environ.get("LOCALAPPDATA") or "~/AppData/Local")
    elif sys.platform == "darwin":
        base = Path("~/Library/Application Support")
    else:
        base = Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share")
    return base / "domino-companion"
