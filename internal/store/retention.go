package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// idleSince holds for a room that belongs to no other, if nobody has created, played in or opened it, or any of
// its own, since $2. The last move is looked up rather than kept in a column, which every move would have to write.
const idleSince = `parent IS NULL AND created < $2 AND NOT EXISTS (
	SELECT 1 FROM (SELECT rooms.id, rooms.created UNION ALL SELECT id, created FROM rooms own WHERE own.root = rooms.id) r
	WHERE r.created >= $2
		OR (SELECT at FROM events WHERE room = r.id ORDER BY version DESC LIMIT 1) >= $2
		OR EXISTS (SELECT 1 FROM visits WHERE room = r.id AND at >= $2)
		OR EXISTS (SELECT 1 FROM openings WHERE room = r.id AND at >= $2))`

// MarkOpened implements [room.Store].
func (db *DB) MarkOpened(ctx context.Context, id int64) error {
	return db.writeOne(ctx, `INSERT INTO openings (room, at) VALUES ($1, $2) ON CONFLICT (room) DO UPDATE SET at = excluded.at`,
		id, db.Now().UnixMilli())
}

// DeleteIdle implements [room.Store]. It takes one room at a time, so moves go on meanwhile.
func (db *DB) DeleteIdle(ctx context.Context, idle time.Duration, deleted func(id int64)) error {
	cutoff := db.Now().Add(-idle).UnixMilli()
	for after := int64(0); ; {
		var id int64
		found := false
		err := db.each(ctx, `SELECT id FROM rooms WHERE id > $1 AND `+idleSince+` ORDER BY id LIMIT 1`,
			[]any{after, cutoff}, []any{&id}, func() error {
				found = true
				return nil
			})
		if err != nil || !found {
			return err
		}
		after = id
		err = db.write(ctx, func(tx session) error { // asks again, as somebody may have come back
			return tx.row(`DELETE FROM rooms WHERE id = $1 AND `+idleSince+` RETURNING id`, []any{id, cutoff}, &id)
		})
		switch {
		case err == nil:
			db.changed(id)
			deleted(id)
		case !errors.Is(err, sql.ErrNoRows):
			return err
		}
	}
}
