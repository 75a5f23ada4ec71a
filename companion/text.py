"""People's own text: reading it as they meant it, and making it safe to show."""

LONGEST_QUOTE = 60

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


def as_meant(value: object) -> object:
    """A setting's value in lower case; a number or a switch, if it is one in needless quotes."""
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    if word.isascii() and word.isdecimal() and len(word) < 10:
        return int(word)
    return {"true": True, "false": False}.get(word, word)


def printable(text: str) -> str:
    """Spell out control characters, so that a terminal shows them instead of obeying them."""
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else ascii(c)[1:-1] for c in text)


def quoted(text: object) -> str:
    """Somebody's input, cut short and made safe to stand in a message."""
    whole = str(text)
    cut = whole[:LONGEST_QUOTE] + ("..." if len(whole) > LONGEST_QUOTE else "")
    return f'"{printable(cut)}"'
