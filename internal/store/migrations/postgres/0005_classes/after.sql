-- The SQLite migration explains these.

INSERT INTO visitors (browser, visitor, shared) SELECT visitor, visitor, true FROM invitations;

INSERT INTO class_moves (class, move_id)
SELECT room, move_id FROM events WHERE room IN (SELECT id FROM classes) AND move_id IS NOT NULL;

INSERT INTO teachers (class, browser, at)
SELECT class, browser, max(at) FROM (
    SELECT id AS class, creator AS browser, created AS at FROM classes
    UNION ALL SELECT room, visitor, at FROM visits WHERE plays AND room IN (SELECT id FROM classes)
) known GROUP BY class, browser;

INSERT INTO sign_ins (browser, class, student, at)
SELECT browser, class, student, at FROM (
    SELECT *, row_number() OVER (PARTITION BY browser, class ORDER BY at DESC, student DESC) AS place FROM (
        SELECT r.creator AS browser, s.class, s.id AS student, r.created AS at FROM students s JOIN rooms r ON r.id = s.id
        UNION ALL
        SELECT v.visitor, s.class, s.id, v.at FROM students s JOIN rooms r ON r.id = s.id OR r.parent = s.id JOIN visits v ON v.room = r.id
        WHERE v.plays AND (v.visitor = r.creator OR NOT EXISTS (SELECT 1 FROM teachers t WHERE t.class = s.class AND t.browser = v.visitor))
    ) known
) ranked WHERE place = 1;

INSERT INTO deleted_rooms (room) SELECT id FROM rooms WHERE parent <> root AND id NOT IN (SELECT room FROM copies);

UPDATE rooms SET creator = '' WHERE parent <> root;
DELETE FROM summaries WHERE room IN (SELECT room FROM copies);

UPDATE labels SET from_file = true WHERE name LIKE '%._' OR name LIKE '%.__' OR name LIKE '%.___' OR name LIKE '%.____';

DROP INDEX rooms_by_parent;
DROP INDEX rooms_by_handle;
DROP INDEX rooms_by_root;
DROP INDEX rooms_by_creator;
ALTER TABLE rooms DROP COLUMN parent, DROP COLUMN root, DROP COLUMN handle, ALTER COLUMN creator TYPE text COLLATE "C";
CREATE INDEX rooms_by_creator ON rooms (creator) WHERE creator <> '';

DELETE FROM rooms WHERE kind IN ('class', 'student');

SELECT setval(pg_get_serial_sequence('classes', 'id'), max(id)) FROM classes;
SELECT setval(pg_get_serial_sequence('students', 'id'), max(id)) FROM students;
