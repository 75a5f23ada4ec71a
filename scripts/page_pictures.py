"""`python -m scripts.page_pictures` redraws the README's picture of the pages.

Given a folder, it fills that with every scene at every size, light and dark, to be looked over.
A language's code may follow the folder.
"""

import sys
import tempfile
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from typing import Literal

from PIL import Image, ImageDraw
from playwright.sync_api import Page, sync_playwright

from companion.language import ENGLISH
from tests.web.conftest import PHONE, launched
from tests.web.scenes import SCENES, Scene, visit
from tests.web.servers import Served
from tests.web.thumb import Thumb

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "phones.png"
SIZES = {
    "small": (320, 568),
    "phone": (360, 740),
    "sideways": (740, 360),
    "tablet": (820, 1180),
    "tv": (1920, 1080),
}
Scheme = Literal["light", "dark"]
SCHEMES: tuple[Scheme, ...] = ("light", "dark")
IN_THE_README: dict[str, Scheme] = {"playing": "light", "playing-watched": "dark", "pad": "light"}
GAP = 24


def shot(page: Page, size: str, scheme: Scheme) -> Image.Image:
    page.set_viewport_size({"width": SIZES[size][0], "height": SIZES[size][1]})
    page.emulate_media(color_scheme=scheme)
    return Image.open(BytesIO(page.screenshot()))


def draw_all(scenes: Iterable[tuple[Scene, Thumb]], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for scene, thumb in scenes:
        for size in SIZES:
            for scheme in SCHEMES:
                shot(thumb.page, size, scheme).save(folder / f"{size}-{scheme}-{scene.name}.png")


def draw_for_the_readme(scenes: Iterable[tuple[Scene, Thumb]]) -> None:
    shots = [
        shot(thumb.page, "phone", IN_THE_README[scene.name])
        for scene, thumb in scenes
        if scene.name in IN_THE_README
    ]
    width, height = SIZES["phone"]
    corners = Image.new("L", (width, height))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, width - 1, height - 1), 18, fill=255)
    row = Image.new("RGBA", (len(shots) * (width + GAP) - GAP, height))
    for place, each in enumerate(shots):
        row.paste(each, (place * (width + GAP), 0), corners)
    row.save(PICTURE, optimize=True)


def main(folder: str = "", language: str = ENGLISH) -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        Served(Path(home)) as served,
        sync_playwright() as playwright,
    ):
        browser = launched(playwright)
        options = PHONE | {"reduced_motion": "reduce", "locale": language}
        keeper, watcher = (
            Thumb(browser.new_context(**options).new_page(), link)
            for link in (served.keep, served.watch)
        )
        last = max(place for place, each in enumerate(SCENES) if each.name in IN_THE_README)
        scenes = visit(served, keeper, watcher, language, SCENES if folder else SCENES[: last + 1])
        draw_all(scenes, Path(folder)) if folder else draw_for_the_readme(scenes)


if __name__ == "__main__":
    main(*sys.argv[1:])
