-- Times are milliseconds since 1970. A released migration never changes.

-- +goose Up
CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- AUTOINCREMENT never reuses an id. The setup is last, so that reading the rest skips it.
CREATE TABLE rooms (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    kind    TEXT NOT NULL,
    play    TEXT NOT NULL UNIQUE,
    watch   TEXT NOT NULL UNIQUE,
    creator TEXT NOT NULL,
    created INTEGER NOT NULL,
    setup   TEXT NOT NULL
) STRICT;

-- WITHOUT ROWID keeps a room's log together on disk. A search of such a table reads
-- every row it passes in full, so a long text is NULL here and kept in long_texts.
CREATE TABLE events (
    room    INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    version INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    actor   TEXT NOT NULL,
    text    TEXT,
    PRIMARY KEY (room, version)
) STRICT, WITHOUT ROWID;

CREATE TABLE long_texts (
    room    INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    version INTEGER NOT NULL,
    text    TEXT NOT NULL,
    PRIMARY KEY (room, version)
) STRICT;

-- at is NULL while a result has no time, as for a paused simulation.
CREATE TABLE results (
    room  INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    name  TEXT NOT NULL,
    topic TEXT NOT NULL,
    at    INTEGER,
    data  TEXT NOT NULL,
    PRIMARY KEY (room, name)
) STRICT;

-- Notes are a cache: any of them may be deleted.
CREATE TABLE notes (
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (room, name)
) STRICT;

CREATE TABLE visits (
    room    INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    visitor TEXT NOT NULL,
    plays   INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    title   TEXT NOT NULL,
    PRIMARY KEY (room, visitor)
) STRICT;

CREATE INDEX visits_by_visitor ON visits (visitor, at);
