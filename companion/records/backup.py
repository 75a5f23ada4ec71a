"""The whole home as one zip file."""

import os
import re
import tempfile
import zipfile
from pathlib import Path

from companion.core.undo import Progress
from companion.errors import Refusal
from companion.files import preferences
from companion.keeper.table import Table
from companion.language import tr
from companion.language.causes import cause_of
from companion.records.backup_zip import OWN_FOLDERS
from companion.text import printable


def back_up(table: Table, target: Path, progress: Progress | None = None) -> list[str]:
    """Write the whole home to a new zip file, and return the names in it."""
    shown = printable(str(target))
    if os.path.lexists(target):
        reason = tr("{file} exists already.", file=shown)
        raise Refusal("not-saved", reason, tr("Give another name: a backup is never written over."))
    own_files = _own_files(table)
    try:
        # Built beside the target, so that it appears whole or not at all.
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            copy, draft = Path(folder, table.database.path.name), Path(folder, "backup.zip")
            table.database.back_up(copy)
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as zipped:
                _add(zipped, copy, copy.name, progress)
                for path in own_files:
                    _add(zipped, path, path.relative_to(table.home).as_posix())
                names = zipped.namelist()
            with draft.open("r+b") as stream:
                os.fsync(stream.fileno())
            draft.replace(target)
    except OSError as error:
        if error.filename in map(str, own_files):
            raise _unreadable(error) from None
        reason = tr("{file} could not be written: {cause}.", file=shown, cause=cause_of(error))
        way_on = tr("Choose a folder with space that you can write to.")
        raise Refusal("not-saved", reason, way_on) from None
    return names


def _own_files(table: Table) -> list[Path]:
    home = table.home
    try:
        folders = filter(Path.is_dir, (home / name for name in OWN_FOLDERS))
        paths = [home / preferences.FILE_NAME, *(p for each in folders for p in each.iterdir())]
        files = sorted(filter(Path.is_file, paths))
        if files or table.database.path.exists():
            return files
    except OSError as error:
        raise _unreadable(error) from None
    reason = tr("There is nothing to back up in {home}.", home=printable(str(home)))
    raise Refusal("not-saved", reason, tr("Check that it is the right home, or give --home."))


def _unreadable(error: OSError) -> Refusal:
    file = printable(str(error.filename))
    reason = tr(
        "No backup was made: {file} cannot be read ({why}).", file=file, why=cause_of(error)
    )
    return Refusal("not-saved", reason, tr("Make it readable, or move it out of the home."))


def _add(zipped: zipfile.ZipFile, path: Path, name: str, progress: Progress | None = None) -> None:
    member = zipfile.ZipInfo.from_file(path, _zip_name(name), strict_timestamps=False)
    member.compress_type = zipped.compression
    size = member.file_size
    with path.open("rb") as source, zipped.open(member, "w") as packed:
        while chunk := source.read(1 << 18):
            packed.write(chunk)
            if progress:
                progress(source.tell(), size)


def _zip_name(name: str) -> str:
    """A zip's names are UTF-8, so any other byte is spelt as in a URL."""
    text = os.fsencode(name).decode(errors="surrogateescape")
    return re.sub("[\udc80-\udcff]", lambda byte: f"%{ord(byte[0]) & 0xFF:02X}", text)
