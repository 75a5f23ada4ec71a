"""Drawn pictures of one table, before its first tile and after each play."""

from functools import cache

from PIL import Image

from tests.camera.vision.studio import Studio
from tests.camera.watch.tabletop import Tabletop


@cache
def stills(*plays):
    studio, top = Studio(1), Tabletop()
    top.snake.reach = studio.reach
    pictures = [studio.frame()]
    for play in plays:
        top.lay(play)
        studio.set(list(top.snake.places.values()))
        pictures.append(studio.frame())
    return pictures


def saved_in(folder, pictures, first=0):
    folder.mkdir(exist_ok=True)
    files = [folder / f"table {number}.jpg" for number, _ in enumerate(pictures, first)]
    for file, pixels in zip(files, pictures, strict=True):
        Image.fromarray(pixels).save(file, quality=90)
    return files
