package store

import (
	"context"
	"time"
)

// usedSince holds if somebody has created, played in or opened the room r since $2.
// The last move is looked up rather than kept in a column, which every move would have to write.
const usedSince = `(r.created >= $2
	OR coalesce((SELECT at FROM events WHERE room = r.id ORDER BY version DESC LIMIT 1), 0) >= $2
	OR EXISTS (SELECT 1 FROM visits WHERE room = r.id AND at >= $2)
	OR EXISTS (SELECT 1 FROM openings WHERE room = r.id AND at >= $2))`

// A copy of a task is never idle by itself. It stays or goes with its class, which any part of it keeps in use.
const (
	idleRooms = `SELECT id FROM rooms r WHERE NOT ` + usedSince + `
		AND NOT EXISTS (SELECT 1 FROM copies WHERE room = r.id) AND NOT EXISTS (SELECT 1 FROM deleted_rooms WHERE room = r.id)`
	idleClasses = `SELECT id FROM classes k WHERE NOT deleted AND used < $2
		AND NOT EXISTS (SELECT 1 FROM tasks t JOIN copies c ON c.task = t.id JOIN rooms r ON r.id = c.room WHERE t.class = k.id AND ` + usedSince + `)`
)

// MarkOpened implements [room.Store].
func (db *DB) MarkOpened(ctx context.Context, id int64) error {
	return db.writeOne(ctx, `INSERT INTO openings (room, at) VALUES ($1, $2) ON CONFLICT (room) DO UPDATE SET at = excluded.at`,
		id, db.Now().UnixMilli())
}

// DeleteIdle implements [room.Store].
func (db *DB) DeleteIdle(ctx context.Context, idle time.Duration, deleted func(id int64)) error {
	cutoff := db.Now().Add(-idle).UnixMilli()
	err := db.endEach(ctx, idleRooms, cutoff, func(tx session, id int64) error {
		_, err := eraseRoom(tx, id, erasedPerWrite, db.Now())
		return err
	}, func(id int64) {
		db.changed(id)
		deleted(id)
	})
	if err != nil {
		return err
	}
	return db.endEach(ctx, idleClasses, cutoff, endClass, func(int64) {})
}

// endEach ends what a query selects as idle. It takes one at a time, so moves go on meanwhile.
func (db *DB) endEach(ctx context.Context, idle string, cutoff int64, end func(session, int64) error, ended func(int64)) error {
	for id := int64(0); ; {
		found, err := db.found(ctx, idle+` AND id > $1 ORDER BY id LIMIT 1`, []any{id, cutoff}, &id)
		if !found {
			return err
		}
		err = db.write(ctx, func(tx session) (err error) { // asks again, as somebody may have come back
			if found, err = tx.found(idle+` AND id = $1`, []any{id, cutoff}, &id); !found {
				return err
			}
			return end(tx, id)
		})
		if err != nil {
			return err
		}
		if found {
			ended(id)
		}
	}
}
