"""The routes that ask the keyer something, and those that take the answer."""

from asyncio import to_thread

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from companion.core.model.entries import Play, Step
from companion.core.state import State
from companion.errors import Refusal
from companion.keeper.keeper import Outcome, Refused, Sight
from companion.keeper.questions import Question
from companion.web import turning_away
from companion.web.desk import Desk
from companion.web.pages import answers, starting
from companion.web.pages.drawing import going_to, keepers_only, page
from companion.web.pages.forms import commands_in
from companion.web.pages.given import Given, out_of_date, posted, taken
from companion.web.pages.menu import PANELS
from companion.web.pages.model import Panel
from companion.web.pages.watching import VIEWS, Watching
from companion.wording.echo import headline


def refusal_page(refusal: Refusal) -> Response:
    status = turning_away.refused(refusal).status
    return page("panel", status, panel=answers.notice(refusal), state=None, version="")


class Keeping:
    def __init__(self, desk: Desk, watching: Watching) -> None:
        self._desk, self._watching = desk, watching

    def routes(self) -> list[Route]:
        return [
            Route("/ask/{panel}", keepers_only(self._ask)),
            Route("/key", self._key, methods=["POST"]),
            Route("/new", keepers_only(self._new)),
            Route("/new", self._start, methods=["POST"]),
            Route("/settle", keepers_only(self._settle)),
        ]

    def _panel(self, panel: Panel, sight: Sight, status: int = 200) -> Response:
        return page(
            "panel", status, panel=panel, state=sight.state, version=self._desk.token(sight)
        )

    async def _outdated(self) -> Response:
        sight = await self._desk.look()
        return self._panel(answers.outdated(sight.state), sight, 409)

    async def _ask(self, request: Request) -> Response:
        if (make := PANELS.get(request.path_params["panel"])) is None:
            raise HTTPException(404)
        # Looked at first, so that a change meanwhile makes the answer out of date.
        sight = await self._desk.look()
        try:
            state = await to_thread(self._desk.table.whole_state)
            return self._panel(make(state, request.query_params), sight._replace(state=state))
        except Refusal as refusal:
            return refusal_page(refusal)

    async def _key(self, request: Request) -> Response:
        given, sight = await posted(request), await self._desk.look()
        if sight.trouble:
            return refusal_page(sight.trouble)
        if sight.state is None or given.get("version") != self._desk.token(sight):
            return await self._outdated()
        try:
            outcome = await self._keyed(given, sight, sight.state)
        except Refusal as refusal:
            return refusal_page(refusal)
        if isinstance(outcome, Question):
            return await self._asked(outcome, given, sight)
        if isinstance(outcome, Refused):
            if outcome.is_outdated:
                return await self._outdated()
            status = turning_away.refused(outcome.refusal).status
            return self._panel(answers.refused(sight.state, outcome), sight, status)
        view = given["view"] if given.get("view") in VIEWS else "table"
        flash = headline(outcome, brief=True) if isinstance(outcome.command, Step) else ""
        after = Sight(outcome.state, outcome.version)
        return HTMLResponse(await to_thread(self._watching.fragment, view, True, after, flash))

    async def _keyed(self, given: Given, sight: Sight, state: State) -> Outcome:
        if "missed" not in given:
            return await self._desk.key(commands_in(given, state), given["version"])
        missed, play = taken(given["missed"], state), taken(given.get("refused", ""), state)
        if not (isinstance(missed, Play) and isinstance(play, Play)):
            raise out_of_date()
        refused = Refused(Refusal("no-fit"), play)
        return await self._desk.run(self._desk.keeper.key_missed, missed, refused, sight)

    async def _asked(self, question: Question, given: Given, sight: Sight) -> Response:
        if "missed" in given:
            # The missed tile is in, and the question is about the one after it.
            sight = await self._desk.look()
        if sight.state is None:
            return await self._outdated()
        return self._panel(answers.asked(sight.state, question), sight, 422)

    async def _new(self, request: Request) -> Response:
        sight = await self._desk.look()
        last = sight.state.setup if sight.state else None
        try:
            form = await to_thread(starting.new_match, self._desk.table, last, request.query_params)
        except Refusal as refusal:
            return refusal_page(refusal)
        return page("new", 200, here="new", can_keep=True, version=self._desk.token(sight), **form)

    async def _start(self, request: Request) -> Response:
        """With no fields, it is a rematch."""
        given, sight = await posted(request), await self._desk.look()
        if given.get("version") != self._desk.token(sight):
            return await self._outdated()
        last = sight.state.setup if sight.state else None
        try:
            draft = await to_thread(starting.drafted, self._desk.table, last, given)
            setup = draft.with_names(starting.typed_names(draft, given)).setup
        except Refusal as refusal:
            return refusal_page(refusal)
        outcome = await self._desk.run(self._desk.keeper.start, setup, sight)
        if isinstance(outcome, Refused):
            return await self._outdated() if outcome.is_outdated else refusal_page(outcome.refusal)
        if given.get("view") != "table":
            return going_to("/")
        # The page stays, and so does its leave to speak.
        after = Sight(outcome.state, outcome.version)
        return HTMLResponse(await to_thread(self._watching.fragment, "table", True, after))

    async def _settle(self, request: Request) -> Response:
        form = await to_thread(starting.settlement, self._desk.table, request.query_params)
        return page("settle", 200, here="settle", can_keep=True, **form)
