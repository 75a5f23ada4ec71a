import pytest

from companion.store.database import Database


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """These tests key thousands of entries, and pull no plug."""
    connect = Database._connect

    def unsynced(database):
        is_new, connection = database._connection is None, connect(database)
        if is_new:
            connection.execute("PRAGMA synchronous = OFF")
        return connection

    monkeypatch.setattr(Database, "_connect", unsynced)
