"""Reaching into a home's database, behind the store's back."""

import sqlite3
from contextlib import closing


def sql(home, statement, *values):
    with closing(sqlite3.connect(home / "matches.db")) as connection, connection:
        return connection.execute(statement, values).fetchall()


def replace_bytes(home, old, new):
    whole = (home / "matches.db").read_bytes()
    assert old in whole
    (home / "matches.db").write_bytes(whole.replace(old, new))


def code(answer):
    return answer.json.get("error", {}).get("code")
