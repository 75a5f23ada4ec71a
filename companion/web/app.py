"""The routes and the pages, put together behind the guard."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp

from companion.errors import Refusal
from companion.web import api, errors, pages
from companion.web.browser_language import SWITCH, in_its_language
from companion.web.desk import Desk
from companion.web.guard import Guard
from companion.web.keys import KeyFile
from companion.web.tickets import Tickets


def application(desk: Desk, keys: KeyFile) -> ASGIApp:
    routes = [*api.routes(desk), *pages.routes(desk), SWITCH]
    app = Starlette(
        routes=routes,
        # It leaves event streams alone.
        middleware=[Middleware(GZipMiddleware, compresslevel=6), Middleware(Tickets)],
        exception_handlers=dict.fromkeys((Refusal, 404, 405, Exception), _explain),
    )
    return in_its_language(Guard(app, keys, routes))


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):
        return errors.refused(error).response(request.scope)
    if isinstance(error, HTTPException):
        answer = errors.no_such_route(error.status_code).response(request.scope)
        answer.headers.update(error.headers or {})
        return answer
    return errors.fault().response(request.scope)
