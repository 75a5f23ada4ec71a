"""The device's own settings."""

from functools import partial

from companion.files.preferences import CHOICES
from companion.language import tr, tr_later, trc
from hardware.screens.house_rules import on_or_off
from hardware.ui.lists import Menu, Row
from hardware.ui.screen import Effect, Open, Prefer, Scene

_SETTINGS = {
    "swap_ends": tr_later("Swap left, right"),
    "numbers": tr_later("Ends as"),
    "voice": tr_later("Voice"),
    "volume": tr_later("Volume"),
    "announce": tr_later("It says"),
    "read_menus": tr_later("Read menus out"),
    "learner": tr_later("Learner's hints"),
    "brightness": tr_later("Brightness"),
    "rotation": tr_later("Rotation"),
    "phones": tr_later("Phones"),
}
_NEED_THE_VOICE = ("volume", "announce", "read_menus")
_VALUES = {
    "pips": tr_later("pips"),
    "numerals": tr_later("numerals"),
    "all": tr_later("every play"),
    "scores": tr_later("scores only"),
}


def settings_menu(scene: Scene) -> Effect:
    return Open(
        Menu("settings", tr("Settings"), _rows, verb=trc("a key's meaning", "change"), dense=True)
    )


def _rows(scene: Scene) -> list[Row]:
    rows = []
    for key, label in _SETTINGS.items():
        if scene.preferences.voice or key not in _NEED_THE_VOICE:
            choices, now = CHOICES[key], getattr(scene.preferences, key)
            following = choices[(choices.index(now) + 1) % len(choices)]
            rows.append(Row(tr(label), partial(Prefer, key, following), _in_words(now)))
    return rows


def _in_words(value: bool | int | str) -> str:
    if isinstance(value, bool):
        return on_or_off(value)
    return tr(_VALUES[value]) if isinstance(value, str) else str(value)
