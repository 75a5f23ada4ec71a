"""What `restore` did with a backup, as text."""

from companion.keeper.restoration import Restoration
from companion.language import all_of, tr, trn
from companion.store.database import FILE_NAME
from companion.text import printable
from companion.views.layout import wrapped

_MOST_NAMED = 10


def restoration_text(done: Restoration) -> str:
    lines = [trn("Restored {n} match.", "Restored {n} matches.", done.matches)]
    if done.deleted:
        lines.append(
            trn(
                "{n} more is under `history --deleted`.",
                "{n} more are under `history --deleted`.",
                done.deleted,
            )
        )
    if done.damaged:
        lines.append(
            trn(
                "Match {ids} was damaged in the backup, and cannot be read.",
                "Matches {ids} were damaged in the backup, and cannot be read.",
                len(done.damaged),
                ids=all_of(done.damaged),
            )
        )
    if own := [name for name in done.files if name != FILE_NAME]:
        lines.append(tr("Also restored: {files}.", files=_named(own)))
    lines += [
        tr("This home's own {file} is kept as {kept}.", file=printable(name), kept=printable(kept))
        for name, kept in done.set_aside.items()
    ]
    if done.left_out:
        lines.append(tr("Left out, as no part of a backup: {files}.", files=_named(done.left_out)))
    return "\n".join(wrapped(lines))


def _named(files: list[str]) -> str:
    names = [printable(name) for name in files[:_MOST_NAMED]]
    if more := len(files) - len(names):
        names.append(trn("{n} other file", "{n} other files", more))
    return all_of(names)
