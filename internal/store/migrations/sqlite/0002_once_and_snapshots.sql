-- +goose Up
-- What the sender called the move, so that it is applied once however often it is sent.
ALTER TABLE events ADD COLUMN move_id TEXT;

CREATE UNIQUE INDEX events_by_move ON events (room, move_id) WHERE move_id IS NOT NULL;

-- The requests that created a room in the last few seconds, so that a double click creates one.
CREATE TABLE creations (
    room    INTEGER PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    request TEXT NOT NULL UNIQUE,
    at      INTEGER NOT NULL
) STRICT;

-- Rooms whose first events are still being written. Any that a kill leaves are deleted at the next start.
CREATE TABLE unfinished (
    room INTEGER PRIMARY KEY REFERENCES rooms ON DELETE CASCADE
) STRICT;

-- When each room was last opened, by anybody. As a column of rooms, it would rewrite the setup.
CREATE TABLE openings (
    room INTEGER PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    at   INTEGER NOT NULL
) STRICT;

-- Snapshots are a cache: any of them may be deleted. Notes, whatever the first migration says, may not.
CREATE TABLE snapshots (
    room      INTEGER PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    build     TEXT NOT NULL,
    version   INTEGER NOT NULL,
    at        INTEGER NOT NULL,
    log_bytes INTEGER NOT NULL,
    state     BLOB NOT NULL
) STRICT;
