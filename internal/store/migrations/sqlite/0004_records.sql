-- +goose Up
-- A record is a result that one visitor earned. It outlives its room, whose id is never reused.
CREATE TABLE records (
    visitor TEXT NOT NULL,
    room    INTEGER NOT NULL,
    name    TEXT NOT NULL,
    topic   TEXT NOT NULL,
    at      INTEGER NOT NULL,
    data    TEXT NOT NULL,
    PRIMARY KEY (visitor, topic, room, name)
) STRICT, WITHOUT ROWID;

-- Everybody keeps the wins that they were shown so far. That of a daily puzzle gains its date.
INSERT INTO records (visitor, room, name, topic, at, data)
SELECT v.visitor, x.room, x.name, x.topic, x.at,
    CASE WHEN r.setup ->> '$.name.key' = 'start.daily_name'
        THEN json_set(x.data, '$.day', r.setup ->> '$.name.args.Date')
        ELSE x.data END
FROM results x JOIN rooms r ON r.id = x.room JOIN visits v ON v.room = x.room
WHERE r.kind = 'puzzle' AND v.plays AND x.at IS NOT NULL;
