"""A picture as lines of Unicode, pixel for pixel."""

from PIL.Image import Image

_HALF_BLOCKS = " \u2580\u2584\u2588"
_HALF_BLOCK_DOTS = ((0, 0), (0, 1))
_BRAILLE = " " + "".join(chr(0x2800 + dots) for dots in range(1, 256))
# Where in its cell each bit of a Braille character lies, lowest bit first.
_BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def half_blocks(image: Image) -> list[str]:
    """One pixel across and two down to a character."""
    return _cells(image, _HALF_BLOCK_DOTS, _HALF_BLOCKS)


def braille(image: Image) -> list[str]:
    """Two pixels across and four down to a character."""
    return _cells(image, _BRAILLE_DOTS, _BRAILLE)


def boxed(lines: list[str]) -> list[str]:
    rule = "\u2500" * len(lines[0])
    return [f"\u250c{rule}\u2510", *(f"\u2502{x}\u2502" for x in lines), f"\u2514{rule}\u2518"]


def _cells(image: Image, dots: tuple[tuple[int, int], ...], characters: str) -> list[str]:
    pixels = image.convert("L").tobytes()
    width, height = image.size
    across, down = dots[-1][0] + 1, dots[-1][1] + 1
    bits = [(1 << bit, y * width + x) for bit, (x, y) in enumerate(dots)]
    return [
        "".join(
            characters[sum(bit for bit, offset in bits if pixels[corner + offset])]
            for corner in range(y * width, (y + 1) * width, across)
        )
        for y in range(0, height, down)
    ]
