"""Small pieces of English that messages, screens and the voice share."""

from collections.abc import Iterable

NUMBER_WORDS = ("blank", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")

# Word processors and phones put these in place of what was typed.
_TYPOGRAPHY = str.maketrans(
    {
        **dict.fromkeys("\u2018\u2019\u201a", "'"),
        **dict.fromkeys("\u201c\u201d\u201e", '"'),
        **dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " "),
        **dict.fromkeys("\ufeff\u200b"),
    }
)


def as_typed(text: str) -> str:
    """Put back the straight quotes and plain spaces that an editor replaced."""
    return text if text.isascii() else text.translate(_TYPOGRAPHY)


def listed(items: Iterable[object], last: str = "and") -> str:
    """`a`, `a and b`, or `a, b and c`."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 tile` or `2 tiles`."""
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def number_plural(number: int) -> str:
    """`blanks`, `ones` and so on."""
    word = NUMBER_WORDS[number]
    return word + ("es" if word.endswith("x") else "s")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_meant(value: object) -> object:
    """A setting's value in lower case; a number or a switch, if it is one in needless quotes."""
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    if word.isascii() and word.isdecimal() and len(word) < 10:
        return int(word)
    return {"true": True, "false": False}.get(word, word)
