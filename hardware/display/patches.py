"""Which rectangles of a panel's memory to rewrite, for the fewest bytes on the wire.

The memory is a stack of pages, each eight pixels high, with one byte for each column.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from PIL.Image import Image, Transpose

PAGE_HEIGHT = 8


class Patch(NamedTuple):
    """Pages from `top` and columns from `left`, up to but not including `bottom` and `right`."""

    top: int
    bottom: int
    left: int
    right: int

    @property
    def area(self) -> int:
        return (self.bottom - self.top) * (self.right - self.left)

    def cut_from(self, pages: Sequence[bytes]) -> bytes:
        return b"".join(page[self.left : self.right] for page in pages[self.top : self.bottom])


class _Plan(NamedTuple):
    cost: int
    patches: tuple[Patch, ...]

    def joined(self, other: "_Plan") -> "_Plan":
        return _Plan(self.cost + other.cost, self.patches + other.patches)


def pages_of(image: Image) -> list[bytes]:
    # After a quarter turn each row of the image is one column of the panel, bottom page first.
    columns = image.transpose(Transpose.ROTATE_270).tobytes()
    count = image.height // PAGE_HEIGHT
    return [columns[start::count] for start in reversed(range(count))]


def plan_patches(
    old: Sequence[bytes], new: Sequence[bytes], overhead: int, tall: bool
) -> tuple[Patch, ...]:
    """Patches that cover every change, where each costs `overhead` bytes beyond its area.

    A region is cut apart at runs of unchanged columns that cost more to send than to skip.
    What remains goes whole, if `tall` lets a patch span pages, or is cut between two pages
    where that is cheaper.
    """
    changes = [_changed_columns(*pair) for pair in zip(old, new, strict=True)]

    @cache
    def cover(top: int, bottom: int, left: int, right: int) -> _Plan:
        within = (1 << right) - (1 << left)
        touched = [page for page in range(top, bottom) if changes[page] & within]
        if not touched:
            return _Plan(0, ())
        top, bottom = touched[0], touched[-1] + 1
        columns = 0
        for page in touched:
            columns |= changes[page] & within
        plan = _Plan(0, ())
        for run in _runs(columns, widest_gap=overhead // (bottom - top)):
            plan = plan.joined(whole_or_cut(top, bottom, *run))
        return plan

    @cache
    def whole_or_cut(top: int, bottom: int, left: int, right: int) -> _Plan:
        whole = Patch(top, bottom, left, right)
        cuts = (
            cover(top, page, left, right).joined(cover(page, bottom, left, right))
            for page in range(top + 1, bottom)
        )
        return min([_Plan(overhead + whole.area, (whole,)), *cuts])

    bands = [(0, len(new))] if tall else [(page, page + 1) for page in range(len(new))]
    patches = tuple(patch for band in bands for patch in cover(*band, 0, len(new[0])).patches)
    # The two functions refer to each other, so their caches would wait for the collector.
    cover.cache_clear()
    whole_or_cut.cache_clear()
    return patches


def _changed_columns(old: bytes, new: bytes) -> int:
    """A bit for each column, set where the two pages differ."""
    if old == new:
        return 0
    return sum(1 << x for x, (was, now) in enumerate(zip(old, new, strict=True)) if was != now)


def _runs(columns: int, widest_gap: int) -> list[tuple[int, int]]:
    """The spans of set bits, bridging gaps up to the given width."""
    runs: list[tuple[int, int]] = []
    while columns:
        lowest = columns & -columns
        carried = columns + lowest  # the carry runs through the span and stops just past it
        left, right = lowest.bit_length() - 1, (carried & -carried).bit_length() - 1
        columns &= carried
        if runs and left - runs[-1][1] <= widest_gap:
            left = runs.pop()[0]
        runs.append((left, right))
    return runs
