"""The pages that phones open."""

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

from companion.web.desk import Desk


def routes(desk: Desk) -> list[BaseRoute]:
    async def table(request: Request) -> Response:
        return PlainTextResponse(desk.token(await desk.look()))

    return [Route("/", table)]
