-- +goose Up
-- A room may belong to another, and is then deleted with it: a student to a class, and a copy of a task to a student.
-- root is the room at the top. A handle finds a room among its parent's, or among those that have no parent.
ALTER TABLE rooms ADD COLUMN parent INTEGER REFERENCES rooms ON DELETE CASCADE;
ALTER TABLE rooms ADD COLUMN root INTEGER;
ALTER TABLE rooms ADD COLUMN handle TEXT;

CREATE UNIQUE INDEX rooms_by_parent ON rooms (parent, handle) WHERE parent IS NOT NULL;
CREATE UNIQUE INDEX rooms_by_handle ON rooms (handle) WHERE parent IS NULL AND handle IS NOT NULL;
CREATE INDEX rooms_by_root ON rooms (root, handle, parent) WHERE root IS NOT NULL;
CREATE INDEX rooms_by_creator ON rooms (creator) WHERE parent IS NULL;

-- What people call a room. It is outside the log, so that a name that is changed or removed is gone.
CREATE TABLE labels (
    room   INTEGER PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    name   TEXT NOT NULL,
    forked INTEGER NOT NULL
) STRICT;

-- Summaries are a cache of how each room stood at a version, for lists that replay nothing.
CREATE TABLE summaries (
    room    INTEGER PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    version INTEGER NOT NULL,
    title   TEXT NOT NULL,
    data    TEXT NOT NULL
) STRICT;

-- The secret that makes another browser this visitor.
CREATE TABLE invitations (
    visitor TEXT PRIMARY KEY,
    secret  TEXT NOT NULL UNIQUE
) STRICT;
