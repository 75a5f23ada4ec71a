"""The desk, as the pages use it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion import Refusal, Table
from companion.notation.parse import parse
from companion.web import desk as desks

NAMES = ("Ada", "Ben")


@pytest.fixture
def at_desk(home, monkeypatch):
    """Run a coroutine with a desk that never polls, and its changes from the second on."""
    monkeypatch.setattr(desks, "POLL_SECONDS", 3600)

    async def visit(table, work):
        desk = desks.Desk(table)
        changes = desk.changes()
        version = desk.token(await anext(changes))
        await asyncio.wait_for(work(desk, changes, version), 30)

    # On a thread, since a browser's fixture may hold this one's event loop.
    with Table(home) as table, ThreadPoolExecutor(1) as thread:
        table.enter("new pip-race Ada Ben")
        yield lambda work: thread.submit(asyncio.run, visit(table, work)).result()


def test_several_commands_are_keyed_at_one_version_and_only_once(at_desk):
    async def work(desk, changes, version):
        commands = [parse(line, NAMES) for line in ("Ada: 6-6", "6-1")]
        first, second = await asyncio.gather(*(desk.key(commands, version) for _ in range(2)))
        assert sorted(first.state.ends) == [1, 6] and second.is_outdated
        assert (await anext(changes)).version == first.version == desk.table.version()

    at_desk(work)


def test_other_work_tells_the_watchers_only_if_it_changed_the_match(at_desk):
    async def work(desk, changes, version):
        assert (await desk.run(desk.table.whole_state)).names == NAMES
        with pytest.raises(Refusal):
            await desk.run(desk.table.resume, 9)
        await desk.run(desk.table.delete, 1)
        assert (await anext(changes)).state is None

    at_desk(work)


def test_a_watcher_far_behind_misses_the_oldest_changes(at_desk, monkeypatch):
    monkeypatch.setattr(desks, "BACKLOG", 2)

    async def work(desk, changes, version):
        for _ in range(5):
            await desk.run(desk.table.enter, "score Ada +1")
        desk_saw = [(await anext(changes)).state.scores["Ada"] for _ in range(2)]
        assert desk_saw == [4, 5]

    at_desk(work)
