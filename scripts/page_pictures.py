"""`python -m scripts.page_pictures` redraws the README's picture of the pages.

Given a folder, it fills that with every scene at every size, light and dark, to be looked over.
A language's code may follow the folder.
"""

import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from companion.language import ENGLISH
from tests.web.conftest import PHONE, launched
from tests.web.scenes import visit
from tests.web.serving import Served
from tests.web.tapping import Thumb

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "phones.png"
SIZES = {"phone": (360, 740), "sideways": (740, 360), "tablet": (820, 1180), "tv": (1920, 1080)}
IN_THE_README = {"playing": "light", "playing-watched": "dark", "pad": "light"}
GAP = 24


def shot(page, size, scheme):
    page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
    page.emulate_media(color_scheme=scheme)
    picture = Image.open(BytesIO(page.screenshot()))
    page.set_viewport_size(PHONE["viewport"])
    return picture


def draw_all(scenes, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for scene, thumb in scenes:
        for size in SIZES:
            for scheme in ("light", "dark"):
                shot(thumb.page, size, scheme).save(folder / f"{size}-{scheme}-{scene.name}.png")


def draw_for_the_readme(scenes):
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


def main(folder=None, language=ENGLISH):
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
        scenes = visit(served, keeper, watcher, language)
        draw_all(scenes, Path(folder)) if folder else draw_for_the_readme(scenes)


if __name__ == "__main__":
    main(*sys.argv[1:])
