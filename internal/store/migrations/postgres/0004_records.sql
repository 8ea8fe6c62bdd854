-- The SQLite migration explains the table.

-- +goose Up
CREATE TABLE records (
    visitor text COLLATE "C" NOT NULL,
    room    bigint NOT NULL,
    name    text COLLATE "C" NOT NULL,
    topic   text NOT NULL,
    at      bigint NOT NULL,
    data    text NOT NULL,
    PRIMARY KEY (visitor, topic, room, name)
);

-- LIKE spares parsing the other setups, whose titles may hold escapes that PostgreSQL refuses.
INSERT INTO records (visitor, room, name, topic, at, data)
SELECT v.visitor, x.room, x.name, x.topic, x.at,
    CASE WHEN r.setup LIKE '%"name":{"key":"start.daily_name"%'
        THEN (x.data::jsonb || jsonb_build_object('day', r.setup::json #>> '{name,args,Date}'))::text
        ELSE x.data END
FROM results x JOIN rooms r ON r.id = x.room JOIN visits v ON v.room = x.room
WHERE r.kind = 'puzzle' AND v.plays AND x.at IS NOT NULL;
