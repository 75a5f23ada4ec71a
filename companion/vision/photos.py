"""The way in for front ends. It can be imported without the extra, and says when that is so."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from companion.errors import Refusal
from companion.language import tr
from companion.vision import HIGHEST

if TYPE_CHECKING:
    from companion.vision.picture import Picture
    from companion.vision.reader import Reading

_EXTRA = ("numpy", "cv2", "pillow_heif")


def can_read(highest: int = HIGHEST) -> bool:
    return highest <= HIGHEST and all(map(find_spec, _EXTRA))


def read_photo(photo: bytes | Path, highest: int = HIGHEST) -> tuple["Picture", "Reading"]:
    if not can_read():
        raise _no_extra()
    if highest > HIGHEST:
        reason = tr("Photos are read for sets up to double-twelve.")
        raise Refusal("unreadable-photo", reason, tr("Count this hand yourself."))
    from companion.vision.picture import open_picture
    from companion.vision.reader import read_tiles

    picture = open_picture(photo)
    return picture, read_tiles(picture, highest)


def _no_extra() -> Refusal:
    way_on = tr(
        "In the project's folder, run `python3 scripts/start.py camera`; on a Pi, "
        "`scripts/setup-pi.sh --camera`; or with pip, `pip install '.[camera]'`."
    )
    return Refusal("no-camera-extra", tr("Reading photos is not installed."), way_on)
