"""Reads the face-up tiles in a picture, or refuses: it never gives a reading that is in doubt."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from companion.camera.vision import HIGHEST
from companion.camera.vision.detect import Looker
from companion.camera.vision.geometry import Array, width_of
from companion.camera.vision.picture import Picture
from companion.camera.vision.since import arrivals
from companion.camera.vision.verify import Fault, Found, judge
from companion.core.tiles import DOUBLE_BLANK, Tile, pips_of
from companion.errors import Refusal
from companion.language import tr

MOST_TILES = 25


@dataclass(frozen=True)
class ReadTile:
    """`corners` are (x, y) as fractions of the upright picture, going clockwise.

    The first two are the end of the half that shows `halves[0]`.
    """

    halves: tuple[int, int]
    corners: tuple[tuple[float, float], ...]

    @property
    def tile(self) -> Tile:
        return Tile.of(*self.halves)


@dataclass(frozen=True)
class Reading:
    """The tiles in rows from the top left, and sentences about anything worth checking."""

    tiles: tuple[ReadTile, ...]
    notes: tuple[str, ...] = ()

    @property
    def pips(self) -> int:
        return pips_of(each.tile for each in self.tiles)


def read_tiles(picture: Picture, highest: int = HIGHEST) -> Reading:
    """Every tile in the picture, or the refusal `unreadable-photo`. Any thread may call it."""
    size = np.array(picture.image.size)
    found, doubts = judge(Looker(np.asarray(picture.image)).close_looks(), size)
    if len(found) > MOST_TILES:
        reason = tr("The photo shows more than {most} tiles.", most=MOST_TILES)
        raise _unreadable(reason, tr("Photograph one hand alone."))
    if doubts:
        raise _refusal_for(doubt.fault for doubt in doubts)
    if not found:
        way_on = tr("Lay them face up in good light, and take it from above and closer.")
        raise _unreadable(tr("No tiles can be seen in the photo."), way_on)
    read = tuple(_placed(each, size) for each in _in_rows(found))
    _check_set([each.tile for each in read], highest)
    return _reading_of(read)


def read_new_tiles(picture: Picture, earlier: Picture, highest: int = HIGHEST) -> Reading:
    """The tiles that were not in an earlier picture from the same place. There may be none."""
    (wide, high), (was_wide, was_high) = picture.image.size, earlier.image.size
    if abs(wide * was_high / (high * was_wide) - 1) > 0.02:
        reason = tr("The two photos are not of the same shape.")
        raise _unreadable(reason, tr("Take both from the same place, with the same camera."))
    found, unread = arrivals(np.asarray(earlier.image), np.asarray(picture.image))
    if unread:
        raise _refusal_for(each.fault for each in unread)
    read = tuple(_placed(each, np.array(picture.image.size)) for each in _in_rows(found))
    _check_highest([each.tile for each in read], highest)
    return _reading_of(read)


def _reading_of(read: tuple[ReadTile, ...]) -> Reading:
    if any(each.tile == DOUBLE_BLANK for each in read):
        return Reading(read, (tr("One tile reads as 0-0. Check that it is not face down."),))
    return Reading(read)


def _in_rows(found: list[Found]) -> list[Found]:
    rows: list[list[Found]] = []
    for each in sorted(found, key=lambda each: each.corners[:, 1].mean()):
        drop = (each.corners - rows[-1][0].corners)[:, 1].mean() if rows else np.inf
        if drop > 0.7 * width_of(each.corners):
            rows.append([])
        rows[-1].append(each)
    return [
        each for row in rows for each in sorted(row, key=lambda each: each.corners[:, 0].mean())
    ]


def _placed(found: Found, size: Array) -> ReadTile:
    fractions = np.clip(found.corners / size, 0, 1).tolist()
    return ReadTile(found.halves, tuple((round(x, 4), round(y, 4)) for x, y in fractions))


def _check_set(tiles: list[Tile], highest: int) -> None:
    """Refuse what one set cannot hold."""
    tile, times = Counter(tiles).most_common(1)[0]
    if tiles.count(DOUBLE_BLANK) > 1:
        reason = tr("More than one tile looks like 0-0, so some may be face down.")
        raise _unreadable(reason, tr("Turn every tile face up, and move the others away."))
    if times > 1:
        reason = tr("More than one tile reads as {tile}, and a set has only one.", tile=tile)
        raise _unreadable(reason, tr("Check for a tile from another set, and take it again."))
    _check_highest(tiles, highest)


def _check_highest(tiles: list[Tile], highest: int) -> None:
    if tiles and max(tiles).high > highest:
        reason = tr(
            "A tile reads as {tile}, but this set goes up to {highest}.",
            tile=max(tiles),
            highest=highest,
        )
        raise _unreadable(reason, tr("Check for a tile from another set, and take it again."))


def _refusal_for(faults: Iterable[Fault]) -> Refusal:
    words = {
        Fault.CUT: (
            tr("A tile is cut by the edge of the photo."),
            tr("Leave some table showing all round the tiles."),
        ),
        Fault.GLARE: (
            tr("Glare hides part of a tile."),
            tr("Turn the flash off, or move so that the lamp is not reflected."),
        ),
        Fault.BLUR: (
            tr("The photo is blurred."),
            tr("Hold the camera still, in more light, and let it focus."),
        ),
        Fault.STACK: (tr("One tile lies on another."), tr("Lay every tile flat on the table.")),
        Fault.COVERED: (
            tr("A tile seems to be partly covered."),
            tr("Keep fingers and other things clear of the tiles."),
        ),
        Fault.BACK: (
            tr("A tile seems to be face down."),
            tr("Turn every tile face up, and move the others away."),
        ),
        Fault.MORE: (
            tr("A tile seems to have more than {most} pips on one half.", most=HIGHEST),
            tr("Count this hand yourself."),
        ),
        Fault.UNCLEAR: (
            tr("The pips of a tile are not clear."),
            tr("Take it again from straight above, closer and in even light."),
        ),
    }
    return _unreadable(*words[min(faults, key=lambda fault: fault.value)])


def _unreadable(reason: str, way_on: str) -> Refusal:
    return Refusal("unreadable-photo", reason, way_on)
