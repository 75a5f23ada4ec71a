"""Where the database and the user's own files live."""

import os
from pathlib import Path

HOME_VARIABLE = "DOMINO_COMPANION_HOME"


def resolved_home(chosen: str | os.PathLike[str] | None) -> Path:
    """The folder asked for, or else the environment's, or else the platform's."""
    folder = chosen or os.environ.get(HOME_VARIABLE) or _data_folder()
    return Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111 (Path raises on ~nobody)


def _data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("domino-companion", appauthor=False)
