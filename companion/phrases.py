"""English that is on its way to `companion.language`."""

from collections.abc import Iterable

from companion.language import all_of, any_of, did_you_mean

NUMBER_WORDS = ("blank", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def listed(items: Iterable[object], last: str = "and") -> str:
    return all_of(items) if last == "and" else any_of(items)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def number_plural(number: int) -> str:
    word = NUMBER_WORDS[number]
    return word + ("es" if word.endswith("x") else "s")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def nearest(word: str, known: Iterable[str]) -> str:
    return f"{did_you_mean(word, known)} ".lstrip()
