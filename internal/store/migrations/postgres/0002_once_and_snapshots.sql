-- The SQLite migration explains these.

-- +goose Up
ALTER TABLE events ADD COLUMN move_id text COLLATE "C";

CREATE UNIQUE INDEX events_by_move ON events (room, move_id) WHERE move_id IS NOT NULL;

CREATE TABLE creations (
    room    bigint PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    request text NOT NULL UNIQUE,
    at      bigint NOT NULL
);

CREATE TABLE unfinished (
    room bigint PRIMARY KEY REFERENCES rooms ON DELETE CASCADE
);

CREATE TABLE openings (
    room bigint PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    at   bigint NOT NULL
);

CREATE TABLE snapshots (
    room      bigint PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    build     text NOT NULL,
    version   bigint NOT NULL,
    at        bigint NOT NULL,
    log_bytes bigint NOT NULL,
    state     bytea NOT NULL
);
