"""The tables. A file's format version is the number of migrations that it has had.

Never edit a migration that has been released: add another.
"""

APPLICATION_ID = int.from_bytes(b"Domi")

_FORMAT_1 = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    # `position` entries are in force; any beyond it can be redone. `revision` changes with every
    # write. `hand`, `over`, `scores` and `winners` follow from the entries, for `history`.
    """CREATE TABLE matches (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL,
        rules TEXT NOT NULL,
        names TEXT NOT NULL,
        started TEXT NOT NULL,
        position INTEGER NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0,
        hand INTEGER NOT NULL DEFAULT 1,
        over INTEGER NOT NULL DEFAULT 0,
        scores TEXT NOT NULL DEFAULT '[]',
        winners TEXT NOT NULL DEFAULT '[]'
    )""",
    # A line calls the players P1, P2 and so on. One that starts a hand has the standing that
    # the hand starts from, so that a fold need not go further back.
    """CREATE TABLE entries (
        match_id INTEGER NOT NULL REFERENCES matches,
        position INTEGER NOT NULL,
        line TEXT NOT NULL,
        standing TEXT,
        PRIMARY KEY (match_id, position)
    ) WITHOUT ROWID""",
    # Follows from the entries, for `stats`. `won` is null until the match is over.
    """CREATE TABLE seats (
        match_id INTEGER NOT NULL REFERENCES matches,
        seat INTEGER NOT NULL,
        side INTEGER NOT NULL,
        player TEXT NOT NULL,
        name TEXT NOT NULL,
        game TEXT NOT NULL,
        won INTEGER,
        hands INTEGER NOT NULL,
        hands_won INTEGER NOT NULL,
        blocks_won INTEGER NOT NULL,
        pips_left INTEGER NOT NULL,
        PRIMARY KEY (match_id, seat)
    ) WITHOUT ROWID""",
    """CREATE TABLE current (
        only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
        match_id INTEGER NOT NULL REFERENCES matches
    )""",
)

MIGRATIONS = (_FORMAT_1,)
