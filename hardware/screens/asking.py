"""Small questions that several menus ask: which player, which tile."""

from collections.abc import Callable
from functools import partial

from companion.core.tiles import Tile
from hardware.ui.forms import Field, Form
from hardware.ui.lists import Menu, Row
from hardware.ui.screen import Effect, Open, Scene


def ask_player(
    scene: Scene, name: str, title: str, then: Callable[[int], Effect], likeliest: int | None = 0
) -> Open:
    seated = scene.state.setup.seated
    rows = [
        Row(player, partial(then, seat))
        for seat, player in enumerate(scene.state.names)
        if seat in seated
    ]
    return Open(Menu(name, title, rows, seated.index(likeliest) if likeliest in seated else 0))


def tile_fields(highest: int, value: int | None = None) -> list[Field]:
    start = (highest + 1) // 2 if value is None else value
    return [Field.number(highest, start), Field.number(highest, start, before="-")]


def ask_tile(scene: Scene, name: str, title: str, then: Callable[[Tile], Effect]) -> Open:
    fields = tile_fields(scene.state.rules.highest)
    return Open(Form(name, title, fields, lambda halves: then(Tile.of(*halves)), eager=True))
