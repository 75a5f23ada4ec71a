"""A watching camera: its news for everybody, and its picture for whoever keeps the score."""

from asyncio import to_thread
from pathlib import Path
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.camera.watch.news import News, camera_news, camera_picture
from companion.core.state import State
from companion.language import tr
from companion.web.pages.render import keepers_only, page
from companion.wording.camera import notice_words


class CameraLine(NamedTuple):
    words: str
    is_a_warning: bool = False


def camera_line(news: News | None, state: State) -> CameraLine | None:
    if news is None:
        return None
    if news.notice is None or (news.is_asking and not news.is_asking_in(state)):
        return CameraLine(tr("The camera is watching."))
    return CameraLine(notice_words(news.notice).message, news.is_in_doubt)


class Aiming:
    def __init__(self, home: Path) -> None:
        self._home = home

    def routes(self) -> list[Route]:
        return [
            Route("/camera", keepers_only(self._page)),
            Route("/camera/picture", keepers_only(self._picture)),
        ]

    async def _page(self, request: Request) -> Response:
        is_on = await to_thread(camera_news, self._home) is not None
        return page("camera", here="camera", can_keep=True, is_on=is_on)

    async def _picture(self, request: Request) -> Response:
        jpeg = await to_thread(camera_picture, self._home)
        return Response(jpeg, media_type="image/jpeg") if jpeg else Response(status_code=204)
