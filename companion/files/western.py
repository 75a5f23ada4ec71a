"""Telling Western Windows text from other code pages, which have no mark to tell them by.

Nothing is guessed: the line is read as Windows-1252, and given up if nobody would write that.
"""

import re

_LETTER = "[A-Za-zÀ-ÖØ-öø-ÿŠšŽžŒœŸ]"
_SIGN = "[ƒ†‡‰€¢£¤¥¦§¨¬¯±³¶¹¼½¾÷\u02c6\u02dc\xb8]"
_UNLIKELY = re.compile(
    "|".join(
        (
            # A sign in a word: Łukasz from Central Europe is £ukasz.
            f"{_SIGN}{_LETTER}|{_LETTER}{_SIGN}|({_SIGN})(?!\\1){_SIGN}",
            f"{_LETTER}[¡¿„\u201a]|{_LETTER}[©®•™]{_LETTER}",
            # A capital among small letters: José from an old Mac is JosŽ.
            "[a-z][ŠŽŒŸ]|[A-Z][ŠŽŒŸ][a-z]",
            # A quote that opens against a letter, unless it closes a German one.
            f"^[^„\u201a]*{_LETTER}[\u2018\u201c]",
            # Runs such as Japanese makes, and the Œ that stands for a Polish Ś.
            "[À-ÿ]{3}|[\u2018-\u201d][ƒ†‡‰¤¦¨¬¯\u02c6\u02dc\xb8]",
            "(?i:œ(?![uidns]))",
        )
    )
)
# The letters beyond ASCII that one word may mix, language by language.
_ALPHABETS = (
    "àâæçéèêëîïôœùûüÿ",
    "áéíñóúü",
    "áàâãçéêíóôõúü",
    "àçéèíïóòúü",
    "ì",
    "äöüßé",
    "æøåéèêóòôü",
    "åäöéüõšž",
    "áæðéíóöúýþ",
    "æðø",
    "áéèëíïóöúü",
    "áéíóúýšž",
)
# Other words with no plain letter are another script: Ян from Windows is ßí.
_WITH_NO_PLAIN_LETTER = (*"àáåèéêíîóôöøúù", "çà", "þá", "þó", "þú", "öö")


def western_text(data: bytes) -> str | None:
    try:
        text = data.decode("cp1252")
    except UnicodeDecodeError:
        return None
    words = re.findall(f"{_LETTER}+", text.lower())
    return text if not _UNLIKELY.search(text) and all(map(_is_western, words)) else None


def _is_western(word: str) -> bool:
    accented = {letter for letter in word if not letter.isascii()}
    if accented == set(word):
        return word in _WITH_NO_PLAIN_LETTER
    return any(accented <= set(alphabet) for alphabet in _ALPHABETS)
