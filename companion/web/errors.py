"""Each reason to turn a request away: as JSON for a program, and as a page for a person."""

from html import escape
from typing import NamedTuple

from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import Scope

from companion.errors import Refusal
from companion.language import language_tag, tr
from companion.views.data import refusal_data
from companion.web import limits

# The one thing that is served without a key, since the page that asks for a key needs it.
STYLE_PATH = "/turned-away.css"
STYLE = """\
:root { color-scheme: light dark; font: 1.125rem/1.5 system-ui, sans-serif }
main { max-width: 26rem; margin: 18vh auto 0; padding: 0 1.5rem; overflow-wrap: anywhere }
h1 { font-size: 1.6rem; line-height: 1.2 }
"""
_PAGE = """\
<!doctype html>
<html lang="{language}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Domino Companion</title>
<link rel="icon" href="data:,"><link rel="stylesheet" href="{style}">
<main><h1>{reason}</h1><p>{way_on}</p></main></html>
"""
_HEADERS = {401: {"www-authenticate": "Bearer"}, 429: {"retry-after": "1"}}
# Anything else is the rules' refusal, or a question.
_STATUSES = {
    "changed": 409,
    "busy": 503,
    "damaged-database": 500,
    "newer-database": 500,
    "not-saved": 507,
}


class TurnedAway(NamedTuple):
    status: int
    refusal: Refusal

    @property
    def data(self) -> dict[str, object]:
        return {"ok": False, "error": refusal_data(self.refusal)}

    def response(self, scope: Scope) -> Response:
        headers = _HEADERS.get(self.status)
        if scope["path"].startswith("/api/") or not _is_from_a_person(scope):
            return JSONResponse(self.data, self.status, headers)
        reason, way_on = escape(self.refusal.reason), escape(self.refusal.way_on)
        page = _PAGE.format(language=language_tag(), style=STYLE_PATH, reason=reason, way_on=way_on)
        return HTMLResponse(page, self.status, headers)


def _is_from_a_person(scope: Scope) -> bool:
    return "text/html" in Headers(scope=scope).get("accept", "")


def refused(refusal: Refusal) -> TurnedAway:
    return TurnedAway(_STATUSES.get(refusal.code, 422), refusal)


def _away(status: int, code: str, reason: str, way_on: str) -> TurnedAway:
    return TurnedAway(status, Refusal(code, reason, way_on))


def not_that_json() -> TurnedAway:
    reason = tr("The body is not an entry with a version.")
    way_on = tr("Send JSON such as {example}.", example='{"entry": "6-4", "version": "1.3"}')
    return _away(400, "bad-request", reason, way_on)


def no_key() -> TurnedAway:
    way_on = tr(
        "Scan a code under Phones in the device's menu, or open a link that `domino serve` "
        "prints. An older link may have been replaced."
    )
    return _away(401, "no-key", tr("This table needs its link."), way_on)


def only_watching() -> TurnedAway:
    way_on = tr("To keep the score, open the keep link.")
    return _away(403, "forbidden", tr("This link only watches."), way_on)


def another_site() -> TurnedAway:
    way_on = tr("Use the table's own page.")
    return _away(403, "forbidden", tr("The request came from another site."), way_on)


def another_host() -> TurnedAway:
    way_on = tr("Use the address in the table's link.")
    return _away(403, "forbidden", tr("That is not a name of this machine."), way_on)


def no_such_route(status: int) -> TurnedAway:
    way_on = tr("Open the table's link again.")
    return _away(status, "bad-request", tr("There is no such page or route."), way_on)


def too_slow() -> TurnedAway:
    reason = tr("The request did not arrive in time, and nothing was changed.")
    return _away(408, "bad-request", reason, tr("Send it again."))


def too_large(limit: int) -> TurnedAway:
    reason = tr("The request is over the limit of {size} KiB.", size=limit // 1024)
    return _away(413, "over-limit", reason, tr("Send less."))


def too_fast() -> TurnedAway:
    reason = tr("The limit is {rate} requests a second.", rate=limits.REQUESTS_A_SECOND)
    return _away(429, "over-limit", reason, tr("Wait a moment, and try again."))


def too_many_streams() -> TurnedAway:
    reason = tr("The limit is {most} watchers at once.", most=limits.STREAMS)
    return _away(429, "over-limit", reason, tr("Close some pages, and try again."))


def too_many_connections() -> TurnedAway:
    reason = tr("The limit is {most} connections at once.", most=limits.CONNECTIONS)
    return _away(429, "over-limit", reason, tr("Close some pages, and try again."))


def fault() -> TurnedAway:
    way_on = tr("Every entry that was answered is saved. Load the page again.")
    return _away(500, "server-fault", tr("The server met a fault of its own."), way_on)
