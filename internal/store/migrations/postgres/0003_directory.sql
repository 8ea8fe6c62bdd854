-- The tables are those of the SQLite migration, which explains them.

-- +goose Up
ALTER TABLE rooms
    ADD COLUMN parent bigint REFERENCES rooms ON DELETE CASCADE,
    ADD COLUMN root   bigint,
    ADD COLUMN handle text COLLATE "C";

CREATE UNIQUE INDEX rooms_by_parent ON rooms (parent, handle) WHERE parent IS NOT NULL;
CREATE UNIQUE INDEX rooms_by_handle ON rooms (handle) WHERE parent IS NULL AND handle IS NOT NULL;
CREATE INDEX rooms_by_root ON rooms (root, handle, parent) WHERE root IS NOT NULL;
CREATE INDEX rooms_by_creator ON rooms (creator) WHERE parent IS NULL;

CREATE TABLE labels (
    room   bigint PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    name   text NOT NULL,
    forked boolean NOT NULL
);

CREATE TABLE summaries (
    room    bigint PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    version bigint NOT NULL,
    title   text NOT NULL,
    data    text NOT NULL
);

CREATE TABLE invitations (
    visitor text COLLATE "C" PRIMARY KEY,
    secret  text COLLATE "C" NOT NULL UNIQUE
);
