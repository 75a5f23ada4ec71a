"""Reading tiles from a photograph: with no match, as a player's count, or as the chain."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.cli.confirming import can_ask, confirm
from companion.cli.context import Context
from companion.cli.helping import command
from companion.cli.usage import Number
from companion.core.model.entries import Count
from companion.core.model.repair import Repair
from companion.core.state import State
from companion.core.tiles import DOUBLE_BLANK, heaviest_first
from companion.errors import Refusal
from companion.keeper.photos import check_reading
from companion.language import sentences, tr, tr_later, trn
from companion.language.causes import cause_of
from companion.notation.parse import parse
from companion.notation.words import take_options
from companion.views.layout import wrapped
from companion.vision import HIGHEST, photos

if TYPE_CHECKING:
    from PIL.Image import Image

_MARKED_ENDINGS = (".png", ".jpg", ".jpeg", ".webp")


@command(
    tr_later("Read the face-up tiles in a photo, and add up their pips."),
    tr_later("Lay them flat and photograph them from above. No match is needed."),
    examples=[
        "look hand.jpg",
        "look hand.jpg --highest 6 --marked checked.png",
        "look after.jpg --since before.jpg",
    ],
)
@click.argument("photo", type=click.Path(path_type=Path, readable=False), metavar="PHOTO")
@click.option(
    "--highest",
    type=Number(1, HIGHEST),
    default=HIGHEST,
    metavar="N",
    help=tr_later("The set's highest number, 12 unless given."),
)
@click.option(
    "--marked",
    type=click.Path(path_type=Path, readable=False),
    metavar="OUT.png",
    help=tr_later("Save the photo with the reading drawn on it."),
)
@click.option(
    "--since",
    type=click.Path(path_type=Path, readable=False),
    metavar="EARLIER",
    help=tr_later("Read only the tiles that are not in this photo, taken from the same place."),
)
@click.pass_obj
def look(
    context: Context, photo: Path, highest: int, marked: Path | None, since: Path | None = None
) -> None:
    if marked:
        _check_can_mark(photo, marked)
        _check_can_mark(since or photo, marked)
    picture, reading = photos.read_photo(photo.expanduser(), highest, since and since.expanduser())
    if marked:
        from companion.vision import marking

        _save(marking.marked(picture, reading), marked.expanduser())
    tiles = heaviest_first(each.tile for each in reading.tiles)
    names, pips = [str(tile) for tile in tiles], reading.pips
    total = trn(
        "{n} tile: {tiles}. Pips: {pips}.",
        "{n} tiles: {tiles}. Pips: {pips}.",
        len(tiles),
        tiles=" ".join(names),
        pips=pips,
    )
    noted = {"notes": list(reading.notes)} if reading.notes else {}
    text = "\n".join(wrapped([total if tiles else tr("No tile is new."), *reading.notes]))
    context.answer({"tiles": names, "pips": pips, **noted}, text)


def _check_can_mark(photo: Path, marked: Path) -> None:
    if marked.suffix.lower() not in _MARKED_ENDINGS:
        reason = tr("--marked saves a picture, and needs a name that says which kind.")
        raise Refusal("usage", reason, tr("End it with .png, .jpg or .webp."))
    if marked.exists() and photo.exists() and marked.samefile(photo):
        reason = tr("--marked would draw over the photo itself.")
        raise Refusal("usage", reason, tr("Give another name."))


def _save(picture: "Image", path: Path) -> None:
    try:
        picture.save(path)
    except OSError as error:
        reason = tr("It cannot be written ({cause}).", cause=cause_of(error))
        way_on = tr("Check its folder and permissions.")
        raise Refusal("bad-file", reason, way_on).at(str(path)) from None


def count_in_photo(context: Context, state: State, words: Sequence[str]) -> Count:
    """The entry that `count NAME --photo FILE` stands for."""
    plain, options = take_options(words, ("force",), ("photo", "hand"))
    files = options.pop("photo")
    rest = [f"--{key}={values[-1]}" if values else f"--{key}" for key, values in options.items()]
    count = _whose_count(state, plain, rest) if len(files) == 1 else None
    if count is None:
        reason = tr("One photo gives one player's tiles.")
        way_on = tr("Key `count NAME --photo FILE`, with quotes round a name that has a space.")
        raise Refusal("usage", reason, way_on)
    is_between_rounds = state.hand.ending is None or state.hand.written
    if state.rules.everyone_scores and is_between_rounds and count.hand is None:
        way_on = tr("Key `out NAME` or `blocked` first; or `look PHOTO` gives a `round` its pips.")
        raise Refusal("wrong-phase", tr("No hand is being counted."), way_on)
    _, reading = photos.read_photo(Path(files[0]).expanduser(), state.rules.highest)
    count = count._replace(tiles=tuple(heaviest_first(each.tile for each in reading.tiles)))
    check_reading(state if count.hand is None else context.table.whole_state(), count)
    for note in reading.notes:
        context.warn(note)
    return count


def _whose_count(state: State, plain: list[str], options: list[str]) -> Count | None:
    """A stand-in tile lets the one parser find the player, before the slow part."""
    if not plain[1:]:
        return None
    try:
        count = parse([*plain, str(DOUBLE_BLANK), *options], state.names)
    except Refusal as refusal:
        if refusal.code == "bad-tile":
            return None
        raise
    return count if isinstance(count, Count) and count.tiles == (DOUBLE_BLANK,) else None


def repair_in_photo(context: Context, state: State, words: Sequence[str]) -> Repair:
    """What `fix --photo FILE` stands for. It removes a tile only on somebody's word."""
    from companion.keeper.repairing import repair_from_photo
    from companion.wording.camera import removal_warning, repair_lines

    plain, options = take_options(words, ("yes",), ("photo",))
    if plain[1:] or len(options["photo"]) != 1:
        reason = tr("One photo shows the whole chain, and takes no other clause.")
        raise Refusal("usage", reason, tr("Key `fix --photo FILE`."))
    found = repair_from_photo(state, Path(options["photo"][0]).expanduser())
    if found.mistaken and "yes" not in options:
        warning = sentences(*repair_lines(found), removal_warning(found))
        if not can_ask(context):
            raise Refusal("unconfirmed", warning, tr("If the photo is right, add --yes."))
        confirm(warning, tr("Take it again from straight above, closer and in even light."))
    return found
