"""The two links, and each as a QR code."""

from typing import NamedTuple

from companion.web.keys import Keys

# A row of a code's modules, True where it is dark.
Row = tuple[bool, ...]


class Links(NamedTuple):
    keep: str
    watch: str

    @classmethod
    def at(cls, host: str, port: int, keys: Keys) -> "Links":
        return cls(*(f"http://{host}:{port}/{key}" for key in keys))


def qr_code(link: str) -> list[Row]:
    """With no margin. A link to an IPv4 address takes 25 modules, or 29 if it is a long one."""
    import segno

    # Capitals pack more tightly, but some cameras open no link whose scheme is in them.
    scheme, colon, rest = link.partition(":")
    code = segno.make_qr([scheme, colon + rest.upper()], error="L")  # type: ignore[arg-type]
    return [tuple(map(bool, row)) for row in code.matrix]


def qr_lines(link: str) -> list[str]:
    """Two rows of modules to a line, with a margin. The ink is the light part of the code."""
    rows = [(False,) * 4 + row + (False,) * 4 for row in qr_code(link)]
    margin = [(False,) * len(rows[0])]
    rows = margin * 4 + rows + margin * 5
    return [
        "".join("█▀▄ "[2 * above + below] for above, below in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
