"""Which of our languages is meant by a locale, by a browser, or by what somebody typed."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from companion.language import ENGLISH, any_of, language_name, languages, tr


def first_spoken(tags: Iterable[str]) -> str | None:
    """Of tags such as `es`, `es-419` and `es_DO.UTF-8`, the first whose language we have."""
    for tag in tags:
        whole = tag.strip().lower().replace("-", "_").partition(".")[0].partition("@")[0]
        alone = whole.partition("_")[0]
        if alone in (ENGLISH, "c", "posix"):
            return ENGLISH
        known = {code.lower(): code for code in languages()}
        kindred = (code for key, code in known.items() if key.partition("_")[0] == alone)
        if found := known.get(whole) or next(kindred, None):
            return found
    return None


def language_called(word: str) -> str | None:
    """By its code, a locale of it, or its own name."""
    return first_spoken([word]) or next(
        (code for code in languages() if _letters(language_name(code)) == _letters(word)), None
    )


def _letters(name: str) -> str:
    import unicodedata

    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", name))).casefold()


def those_there_are() -> str:
    named = (f"{code} ({language_name(code)})" for code in languages())
    return tr("Give {choices}.", choices=any_of(named))


def system_language() -> str:
    return first_spoken(_locales() or _desktop_languages()) or ENGLISH


def _locales() -> list[str]:
    """In gettext's order. A script that sets LC_ALL=C wants English, whatever else is set."""
    names = ("LC_ALL", "LC_MESSAGES", "LANG")
    locales = [os.environ[name] for name in names if os.environ.get(name)][:1]
    if os.environ.get("LC_ALL") in ("C", "POSIX"):
        return locales
    return [*filter(None, os.environ.get("LANGUAGE", "").split(":")), *locales]


def _desktop_languages() -> list[str]:
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, RuntimeError, ValueError):
            saved = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
            return list(plistlib.loads(saved).get("AppleLanguages", ()))
    return []
