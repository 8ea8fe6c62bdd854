package store

// Whatever is deleted goes in two steps. One small transaction marks it, and it is then gone for everybody. Its rows are
// erased afterwards, in transactions short enough for other rooms' moves to pass between them. The marks say what is
// left to do, so the erasing resumes after any fault, on any replica. Each transaction frees space before it takes any.

import (
	"context"
	"time"

	"github.com/grilla/grilla/internal/class"
)

const (
	// erasedPerWrite is about 20 ms of SQLite's one writer. An event counts 1, and a room or a long text as below.
	erasedPerWrite = 2000
	roomCost       = 40
	bytesPerCost   = 1024

	// endedLinkLife is how long a link says what became of it.
	endedLinkLife = 180 * 24 * time.Hour
)

// notDeleted holds unless the room $1 is being erased.
const notDeleted = `NOT EXISTS (SELECT 1 FROM deleted_rooms WHERE room = $1)`

// Delete implements [room.Store]. A room that is gone already is no error, and a small one is erased at once.
func (db *DB) Delete(ctx context.Context, id int64) error {
	defer db.changed(id)
	defer db.scrub()
	return db.write(ctx, func(tx session) error {
		_, err := eraseRoom(tx, id, erasedPerWrite, db.Now())
		return err
	})
}

// Erase implements [room.Store].
func (db *DB) Erase(ctx context.Context, gone func(id int64)) (more bool, err error) {
	var id int64
	due, err := list(ctx, db, `SELECT room FROM deleted_rooms
		UNION ALL SELECT room FROM copies WHERE student IN (SELECT id FROM students WHERE removed)
		UNION ALL SELECT room FROM copies WHERE task IN (SELECT id FROM tasks WHERE withdrawn)
		LIMIT $1`, []any{erasedPerWrite / roomCost}, &id, &id)
	if err != nil {
		return false, err
	}
	if len(due) == 0 {
		return db.eraseEmptied(ctx)
	}
	var reached int
	err = db.write(ctx, func(tx session) (err error) {
		if err := db.takeTurn(tx, erasingTurn); err != nil {
			return err
		}
		budget := erasedPerWrite
		for reached = 0; reached < len(due) && budget > 0 && err == nil; reached++ {
			budget, err = eraseRoom(tx, due[reached], budget, db.Now())
		}
		return err
	})
	if err != nil {
		return false, err
	}
	for _, id := range due[:reached] {
		db.changed(id)
		gone(id)
	}
	return true, nil
}

// eraseRoom erases the end of a room's log, or the whole room if the budget allows. It returns what is left of the budget.
func eraseRoom(tx session, id int64, budget int, now time.Time) (left int, err error) {
	var last, version, bytes int
	if err := tx.row(`SELECT coalesce(max(version), 0) FROM events WHERE room = $1`, []any{id}, &last); err != nil {
		return 0, err
	}
	kept, long := max(last-budget, 0), 0
	err = tx.each(`SELECT version, octet_length(text) FROM long_texts WHERE room = $1 AND version > $2 ORDER BY version DESC`,
		[]any{id, kept}, []any{&version, &bytes}, func() error {
			if long >= budget {
				kept = max(kept, version)
			}
			long += bytes / bytesPerCost
			return nil
		})
	if err == nil {
		err = tx.execAll([]string{`DELETE FROM events WHERE room = $1 AND version > $2`, `DELETE FROM long_texts WHERE room = $1 AND version > $2`}, id, kept)
	}
	if err != nil {
		return 0, err
	}
	// A note is kept for each move of a batch that left no event, so there may be as many.
	moreNotes, err := tx.changes(`DELETE FROM notes WHERE room = $1 AND name IN (SELECT name FROM notes WHERE room = $1 LIMIT $2 OFFSET $2)`, id, erasedPerWrite)
	if err != nil {
		return 0, err
	}
	if moreNotes {
		budget = 0
	}
	ended, err := endedLinks(tx, id)
	if err != nil {
		return 0, err
	}
	if kept > 0 || moreNotes {
		err = tx.exec(`INSERT INTO deleted_rooms (room) VALUES ($1) ON CONFLICT DO NOTHING`, id)
	} else {
		err = tx.exec(`DELETE FROM rooms WHERE id = $1`, id)
	}
	if err != nil {
		return 0, err
	}
	return budget - (last - kept) - long - roomCost, keepEndings(tx, ended, now)
}

// endedLink is a link of a student or of a copy, on its way to the table ended_links.
type endedLink struct {
	link             string
	class            int64
	deleted, removed bool
}

// endedLinks returns the links of a room if it is a copy.
func endedLinks(tx session, id int64) ([]endedLink, error) {
	var e endedLink
	return collect(tx, `SELECT l.link, k.id, k.deleted, s.removed
		FROM (SELECT play AS link FROM rooms WHERE id = $1 UNION ALL SELECT watch FROM rooms WHERE id = $1) l,
			copies c JOIN students s ON s.id = c.student JOIN classes k ON k.id = s.class
		WHERE c.room = $1`, []any{id}, &e, &e.link, &e.class, &e.deleted, &e.removed)
}

func keepEndings(tx session, links []endedLink, now time.Time) error {
	for _, e := range links {
		ending := class.Assignment{Class: class.Class{Deleted: e.deleted}, Student: class.Student{Removed: e.removed}, Withdrawn: true}.Ending()
		err := tx.exec(`INSERT INTO ended_links (link, ending, class, at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`, e.link, string(ending), e.class, now.UnixMilli())
		if err != nil {
			return err
		}
	}
	return nil
}

// eraseEmptied erases some of the students, tasks and classes that are gone and have no copy left, and links that ended long ago.
func (db *DB) eraseEmptied(ctx context.Context) (more bool, err error) {
	const (
		students = `SELECT id FROM students s WHERE removed AND NOT EXISTS (SELECT 1 FROM copies WHERE student = s.id) ORDER BY id LIMIT 100`
		tasks    = `SELECT id FROM tasks t WHERE withdrawn AND NOT EXISTS (SELECT 1 FROM copies WHERE task = t.id) LIMIT 1`
		moves    = `SELECT class, move_id FROM class_moves WHERE class IN (SELECT id FROM classes WHERE deleted) LIMIT 1000`
		classes  = `SELECT id FROM classes k WHERE deleted
			AND NOT EXISTS (SELECT 1 FROM students WHERE class = k.id) AND NOT EXISTS (SELECT 1 FROM class_moves WHERE class = k.id) LIMIT 1`
		links = `SELECT link FROM ended_links WHERE at < $1 LIMIT 1000`
	)
	longAgo := db.Now().Add(-endedLinkLife).UnixMilli()
	err = db.row(ctx, `SELECT EXISTS (`+students+`) OR EXISTS (`+tasks+`) OR EXISTS (`+moves+`) OR EXISTS (`+classes+`) OR EXISTS (`+links+`)`, []any{longAgo}, &more)
	if !more || err != nil {
		return false, err
	}
	defer db.scrub()
	return true, db.write(ctx, func(tx session) error {
		if err := db.takeTurn(tx, erasingTurn); err != nil {
			return err
		}
		var e endedLink
		ended, err := collect(tx, `DELETE FROM students WHERE id IN (`+students+`) RETURNING link, class, (SELECT deleted FROM classes WHERE id = class), true`,
			nil, &e, &e.link, &e.class, &e.deleted, &e.removed)
		if err == nil {
			err = tx.execAll([]string{
				`DELETE FROM tasks WHERE id IN (` + tasks + `)`,
				`DELETE FROM class_moves WHERE (class, move_id) IN (` + moves + `)`,
				`DELETE FROM classes WHERE id IN (` + classes + `)`,
			})
		}
		if err == nil {
			err = tx.exec(`DELETE FROM ended_links WHERE link IN (`+links+`)`, longAgo)
		}
		if err != nil {
			return err
		}
		return keepEndings(tx, ended, db.Now())
	})
}
