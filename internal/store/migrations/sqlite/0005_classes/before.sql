-- This migration is one transaction in three parts: this file, then migrate_classes.go, then after.sql.

-- The browsers that have been linked or signed out. Any other browser is a visitor by itself. The columns
-- of other tables that are called visitor or creator hold a browser's ID.
CREATE TABLE visitors (
    browser    TEXT PRIMARY KEY,
    visitor    TEXT NOT NULL,
    signed_out INTEGER NOT NULL DEFAULT 0,
    shared     INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

CREATE INDEX visitors_by_visitor ON visitors (visitor);

-- code is NULL once the class is deleted. request names what created it, so that a double click creates one.
CREATE TABLE classes (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    name           TEXT NOT NULL,
    code           TEXT UNIQUE,
    creator        TEXT NOT NULL,
    secret_link    TEXT NOT NULL UNIQUE,
    cookie_link    TEXT NOT NULL UNIQUE,
    projector_link TEXT NOT NULL UNIQUE,
    help           INTEGER NOT NULL,
    ranking        INTEGER NOT NULL DEFAULT 0,
    closed         INTEGER NOT NULL DEFAULT 0,
    switched       INTEGER NOT NULL,
    closed_for     INTEGER NOT NULL DEFAULT 0,
    version        INTEGER NOT NULL DEFAULT 0,
    last_task      INTEGER NOT NULL DEFAULT 0,
    created        INTEGER NOT NULL,
    used           INTEGER NOT NULL,
    request        TEXT UNIQUE,
    deleted        INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX deleted_classes ON classes (id) WHERE deleted;

CREATE TABLE class_moves (
    class   INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    move_id TEXT NOT NULL,
    PRIMARY KEY (class, move_id)
) STRICT, WITHOUT ROWID;

-- The browsers that have a class in their list, as its teacher.
CREATE TABLE teachers (
    class   INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    browser TEXT NOT NULL,
    at      INTEGER NOT NULL,
    PRIMARY KEY (class, browser)
) STRICT, WITHOUT ROWID;

CREATE INDEX teachers_by_browser ON teachers (browser);

-- The long texts are last, so that reading the rest skips them.
CREATE TABLE tasks (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    class        INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    number       INTEGER NOT NULL,
    withdrawn    INTEGER NOT NULL DEFAULT 0,
    kind         TEXT NOT NULL,
    ranked       INTEGER,
    title        TEXT NOT NULL,
    instructions TEXT NOT NULL,
    picture      TEXT NOT NULL,
    history      TEXT,
    setup        TEXT NOT NULL,
    UNIQUE (class, number)
) STRICT;

CREATE INDEX withdrawn_tasks ON tasks (id) WHERE withdrawn;

-- compared is the name as names are compared, and NULL once the student is removed.
-- guessed runs ahead of the clock by one period for each wrong key.
CREATE TABLE students (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    class    INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    name     TEXT NOT NULL,
    compared TEXT,
    key      TEXT NOT NULL,
    link     TEXT NOT NULL UNIQUE,
    guessed  INTEGER NOT NULL DEFAULT 0,
    removed  INTEGER NOT NULL DEFAULT 0,
    UNIQUE (class, compared)
) STRICT;

CREATE INDEX removed_students ON students (id) WHERE removed;

-- The student that a browser is in a class. at is NULL while the student's page is off the browser's list.
CREATE TABLE sign_ins (
    browser TEXT NOT NULL,
    class   INTEGER NOT NULL,
    student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    at      INTEGER,
    PRIMARY KEY (browser, class)
) STRICT, WITHOUT ROWID;

CREATE INDEX sign_ins_by_student ON sign_ins (student);

-- A student's copy of a task. If its room's setup is empty, it is the task's.
CREATE TABLE copies (
    room       INTEGER PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    student    INTEGER NOT NULL REFERENCES students,
    task       INTEGER NOT NULL REFERENCES tasks,
    start      INTEGER NOT NULL DEFAULT 0,
    fork_helps INTEGER NOT NULL DEFAULT 0,
    UNIQUE (student, task)
) STRICT;

CREATE INDEX copies_by_task ON copies (task);

-- A room that a student made from their copy, or from another such room. It outlives the copy, as an ordinary room.
CREATE TABLE task_forks (
    room INTEGER PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    copy INTEGER NOT NULL REFERENCES copies ON DELETE CASCADE
) STRICT;

CREATE INDEX task_forks_by_copy ON task_forks (copy);

-- The links of erased students and copies, so that for some months their pages can say what became of them.
CREATE TABLE ended_links (
    link   TEXT PRIMARY KEY,
    ending TEXT NOT NULL,
    class  INTEGER NOT NULL,
    at     INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX ended_links_by_time ON ended_links (at);

-- Rooms that are gone, and whose rows are being erased a few at a time.
CREATE TABLE deleted_rooms (
    room INTEGER PRIMARY KEY REFERENCES rooms ON DELETE CASCADE
) STRICT;

-- A name that a room took from its file may give its picture away, so no task gets it.
ALTER TABLE labels ADD COLUMN from_file INTEGER NOT NULL DEFAULT 0;

-- The picture is apart from the rest, which a class's results read by the thousand.
ALTER TABLE summaries ADD COLUMN picture TEXT NOT NULL DEFAULT '';
