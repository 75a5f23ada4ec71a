"""Where the pips lie on half a tile, for every view that draws one."""

# Three rows of three places each.
FACES = (
    ("...", "...", "..."),
    ("...", ".o.", "..."),
    ("..o", "...", "o.."),
    ("..o", ".o.", "o.."),
    ("o.o", "...", "o.o"),
    ("o.o", ".o.", "o.o"),
    ("o.o", "o.o", "o.o"),
    ("o.o", "ooo", "o.o"),
    ("ooo", "o.o", "ooo"),
    ("ooo", "ooo", "ooo"),
)


def pip_places(number: int) -> list[tuple[int, int]]:
    """The column and row, 0 to 2, of each pip."""
    return [
        (column, row)
        for row, places in enumerate(FACES[number])
        for column, place in enumerate(places)
        if place == "o"
    ]
