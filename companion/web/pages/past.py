"""Other matches, the standings and downloads. The watch key gets only the current match's files."""

from asyncio import to_thread

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.errors import Refusal
from companion.keeper import history
from companion.keeper.transfer import Exported, export_match
from companion.views.records import stats_csv, stats_tables
from companion.views.sheet import sheet_csv, sheet_rows
from companion.views.sheet_page import sheet_page
from companion.web.desk import Desk
from companion.web.pages.drawing import going_to, keepers_only, page
from companion.web.pages.given import optional_number, out_of_date, posted
from companion.web.pages.keeping import refusal_page

A_PAGE = 24
_LARGEST_ID = 10**18
_TYPES = {"html": "text/html", "csv": "text/csv", "txt": "text/plain"}


def _file(name: str, kind: str, text: str) -> Response:
    saved_as = {"Content-Disposition": f'attachment; filename="{name}.{kind}"'}
    return Response(text, headers=saved_as, media_type=_TYPES[kind])


def _as_file(match: Exported, kind: str) -> str:
    if kind == "html":
        return sheet_page(match.state, match.started)
    return sheet_csv(match.state) if kind == "csv" else match.record


def _match_id(request: Request) -> int | None:
    found: int | None = request.path_params.get("id")
    if found is not None and found > _LARGEST_ID:
        raise HTTPException(404)
    return found


class Past:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._table = desk, desk.table

    def routes(self) -> list[Route]:
        return [
            Route("/match.{kind}", self._download),
            Route("/matches/{id:int}.{kind}", keepers_only(self._download)),
            Route("/matches/{id:int}", keepers_only(self._sheet)),
            Route("/matches/{id:int}", self._change, methods=["POST"]),
            Route("/history", keepers_only(self._history)),
            Route("/standings", keepers_only(self._standings)),
            Route("/standings.csv", keepers_only(self._standings_file)),
        ]

    async def _download(self, request: Request) -> Response:
        if (kind := request.path_params["kind"]) not in _TYPES:
            raise HTTPException(404)
        match = await to_thread(export_match, self._table, _match_id(request))
        return _file(f"dominoes-{match.id}", kind, await to_thread(_as_file, match, kind))

    async def _sheet(self, request: Request) -> Response:
        match_id = _match_id(request)
        state = await to_thread(self._table.whole_state, match_id)
        shown = {"state": state, "rows": sheet_rows(state), "files": f"/matches/{match_id}"}
        still = {"correctable": False, "version": "", "flash": ""}
        return page("past", 200, here="past", can_keep=True, id=match_id, **shown, **still)

    async def _change(self, request: Request) -> Response:
        table, wanted = self._table, (await posted(request)).get("do", "")
        changes = {
            "resume": (table.resume, "/"),
            "delete": (table.delete, "/history"),
            "restore": (table.restore, "/history"),
        }
        try:
            if wanted not in changes:
                raise out_of_date()
            change, next_page = changes[wanted]
            await self._desk.run(change, _match_id(request) or 0)
        except Refusal as refusal:
            return refusal_page(refusal)
        return going_to(next_page)

    async def _history(self, request: Request) -> Response:
        deleted, damaged = "deleted" in request.query_params, list[int]()
        start = optional_number(request.query_params, "from") or 0
        end = start + A_PAGE
        matches = await to_thread(history.history, self._table, end + 1, damaged.append, deleted)
        older = f"/history?from={end}{'&deleted=1' * deleted}" if matches[end:] else ""
        shown = {"matches": matches[start:end], "deleted": deleted, "older": older}
        return page("history", 200, here="history", can_keep=True, damaged=damaged, **shown)

    async def _standings(self, request: Request) -> Response:
        damaged: list[int] = []
        stats = await to_thread(history.stats, self._table, on_damage=damaged.append)
        tables = stats_tables(stats) if stats.players else []
        return page("standings", here="standings", can_keep=True, tables=tables, damaged=damaged)

    async def _standings_file(self, request: Request) -> Response:
        stats = await to_thread(history.stats, self._table, on_damage=lambda _: None)
        return _file("standings", "csv", stats_csv(stats))
