"""A backup's zip, as `backup` wrote it or as a file manager has packed it again."""

import shutil
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, NamedTuple

from companion.errors import Refusal
from companion.files import preferences
from companion.language import tr
from companion.language.causes import cause_of
from companion.store.database import FILE_NAME
from companion.text import printable, quoted

OWN_FOLDERS = ("games", "boards")
MOST_BYTES = 1 << 30
MOST_FILES = 10_000
_ENCRYPTED, _UTF_8 = 0x1, 0x800
_NEXT_MEMBER = b"PK\x01\x02"
# What file managers add of their own accord.
_LITTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"}


class Unpacked(NamedTuple):
    """`files` are named as in a home. `left_out` are no part of one, and named as in the zip."""

    files: list[str]
    left_out: list[str]


def unpack(source: Path, folder: Path) -> Unpacked:
    """Make `folder` the home that was backed up. A fault of the folder's is an `OSError`."""
    with _opened(source) as zipped:
        members = _members(zipped, source)
        top, found = _top(members, source), Unpacked([], [])
        for path, member in members.items():
            name = path.relative_to(top).as_posix() if path.is_relative_to(top) else ""
            # Even one that is left out is opened, which shows if its name was spoilt.
            with _reading(zipped, member, source) as packed:
                if _belongs(name):
                    (folder / name).parent.mkdir(exist_ok=True)
                    with (folder / name).open("wb") as unpacked:
                        shutil.copyfileobj(packed, unpacked)
                    found.files.append(name)
                else:
                    found.left_out.append(str(path))
    return found


def _belongs(name: str) -> bool:
    return name in (FILE_NAME, preferences.FILE_NAME) or name.rpartition("/")[0] in OWN_FOLDERS


def _opened(source: Path) -> zipfile.ZipFile:
    file = printable(str(source))
    try:
        size = source.stat().st_size
        if source.is_dir():
            reason = tr("{file} is a folder.", file=file)
            raise Refusal("bad-file", reason, tr("Zip it, and give the zip."))
        if size > MOST_BYTES:
            raise _too_large(source)
        # Opening a pipe would wait for ever.
        if not source.is_file():
            raise _not_a_zip(source)
        return zipfile.ZipFile(source)
    except OSError as error:
        reason = tr("{file} cannot be read: {cause}.", file=file, cause=cause_of(error))
        raise Refusal("bad-file", reason, _give_a_backup()) from None
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise _not_a_zip(source) from None


def _members(zipped: zipfile.ZipFile, source: Path) -> dict[PurePosixPath, zipfile.ZipInfo]:
    listed, members = zipped.infolist(), {}
    # zipfile gives no more of a member than its stated size.
    if len(listed) > MOST_FILES or sum(each.file_size for each in listed) > MOST_BYTES:
        raise _too_large(source)
    for member in listed:
        name = _name_of(member)
        path = PurePosixPath(name)
        if ".." in path.parts or PureWindowsPath(name).anchor:
            reason = tr(
                "{file} holds {name}, which would lie outside the home.",
                file=printable(str(source)),
                name=quoted(name),
            )
            raise Refusal("bad-file", reason, _give_a_backup())
        if not (name.endswith("/") or path.name.startswith("._") or _LITTER & set(path.parts)):
            members[path] = member
    return members


def _name_of(member: zipfile.ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    if not member.flag_bits & _UTF_8:
        # Finder writes UTF-8 without saying so, and with its accents apart.
        with suppress(UnicodeError):
            return unicodedata.normalize("NFC", name.encode("cp437").decode())
    return name


def _top(members: dict[PurePosixPath, zipfile.ZipInfo], source: Path) -> PurePosixPath:
    """The folder of the zip that stands for the home."""
    tops = [path.parent for path in members if path.name == FILE_NAME]
    tops = [top for top in tops if top.name not in OWN_FOLDERS or top.parent not in tops]
    if len(tops) == 1:
        return tops[0]
    said = {"file": printable(str(source)), "database": FILE_NAME}
    if tops:
        reason = tr("{file} holds more than one {database}.", **said)
        raise Refusal("bad-file", reason, tr("Zip just the folder that you want."))
    reason = tr("{file} is not a backup: it has no {database}.", **said)
    raise Refusal("bad-file", reason, _give_a_backup())


@contextmanager
def _reading(zipped: zipfile.ZipFile, member: zipfile.ZipInfo, source: Path) -> Iterator[IO[bytes]]:
    file = printable(str(source))
    way_on = tr("Unzip it yourself, and zip it again plainly, with no password.")
    if member.flag_bits & _ENCRYPTED:
        raise Refusal("bad-file", tr("{file} is encrypted.", file=file), way_on)
    # zipfile unpacks the other methods with no bound on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal("bad-file", tr("{file} is packed in an unusual way.", file=file), way_on)
    # zipfile takes a spoilt length on trust, and would lose the members that it swallows.
    if member.header_offset < 0 or _NEXT_MEMBER in member.comment:
        raise _not_a_zip(source)
    try:
        with zipped.open(member) as packed:
            yield packed
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
        raise _not_a_zip(source) from None


def _give_a_backup() -> str:
    return tr("Give a zip that `domino backup` made.")


def _not_a_zip(source: Path) -> Refusal:
    reason = tr("{file} is not a zip, or is cut short or damaged.", file=printable(str(source)))
    return Refusal("bad-file", reason, tr("Copy it again, or give another backup."))


def _too_large(source: Path) -> Refusal:
    reason = tr(
        "{file} is past the limit for a backup: {size:,} MiB unpacked, in {files:,} files.",
        file=printable(str(source)),
        size=MOST_BYTES >> 20,
        files=MOST_FILES,
    )
    return Refusal("too-large", reason, tr("Unzip it into an empty home yourself."))
