"""Where the database and the user's own files live."""

import os
import sys
from pathlib import Path

HOME_VARIABLE = "DOMINO_COMPANION_HOME"


def default_home() -> Path:
    """The platform's data folder. Importing platformdirs would add a fifth to every entry."""
    if chosen := os.environ.get(HOME_VARIABLE):
        return Path(chosen).expanduser()
    if sys.platform == "win32":
        base = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local")
    elif sys.platform == "darwin":
        base = Path.home() / "Library" / "Application Support"
    else:
        base = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    return base / "domino-companion"
