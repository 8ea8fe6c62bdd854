package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/grilla/grilla/internal/room"
)

const (
	// So many events, or bytes of them, are a few milliseconds of SQLite's one writer.
	eventsPerWrite = 1024
	bytesPerWrite  = 512 << 10
	// repeatWindow is how long after a room is created the same request gets that room.
	repeatWindow = 10 * time.Second
)

// Create implements [room.Store]. A long log goes in parts, so that other
// rooms' moves pass between them; nobody has the room's links until it is whole.
func (db *DB) Create(ctx context.Context, header room.Header, log []room.Event, request string) (room.Header, error) {
	args := []any{header.Kind, header.Play, header.Watch, header.Creator, header.Created.UnixMilli(), header.Setup}
	if slices.ContainsFunc(args, badText) {
		return room.Header{}, errBadText
	}
	bytes := len(header.Setup)
	for _, event := range log {
		bytes += len(event.Text)
	}
	defer db.awaitWrite(bytes)()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), longPatience)
	defer cancel()

	var id int64
	var parts []func(session) error
	pieces := cutForWriting(log)
	last := len(pieces) - 1
	for i, piece := range pieces {
		parts = append(parts, func(tx session) (err error) {
			if i == 0 {
				if id, err = beginRoom(tx, args, header.Copy); err != nil {
					return err
				}
			}
			if err := addEvents(tx, id, piece); err != nil || i < last {
				return err
			}
			return finishRoom(tx, id, request, db.Now())
		})
	}
	err := db.writeLong(ctx, parts...)
	if err != nil && last > 0 {
		// If this fails too, the next start does it. It goes by link: the ID of a part that was rolled back is given again.
		_ = db.writeOne(context.WithoutCancel(ctx), `DELETE FROM rooms WHERE play = $1`, header.Play)
	}
	if errors.Is(err, room.ErrRepeated) {
		return db.find(ctx, `r.id = (SELECT room FROM creations WHERE request = $1)`, request)
	}
	header.ID = id
	return header, err
}

// cutForWriting returns a log in pieces, of which there is at least one. A long event is the last of its piece.
func cutForWriting(log []room.Event) (pieces [][]room.Event) {
	start, bytes := 0, 0
	for i, event := range log {
		if i-start == eventsPerWrite || bytes >= bytesPerWrite {
			pieces, start, bytes = append(pieces, log[start:i]), i, 0
		}
		bytes += len(event.Text)
	}
	return append(pieces, log[start:])
}

func beginRoom(tx session, args []any, forkOf int64) (id int64, err error) {
	err = tx.row(`INSERT INTO rooms (kind, play, watch, creator, created, setup) VALUES ($1, $2, $3, $4, $5, $6) RETURNING id`, args, &id)
	if err == nil && forkOf != 0 {
		err = tx.exec(`INSERT INTO task_forks (room, copy) VALUES ($1, $2)`, id, forkOf)
	}
	if err != nil {
		return 0, err
	}
	return id, tx.exec(`INSERT INTO unfinished (room) VALUES ($1)`, id)
}

// finishRoom reports [room.ErrRepeated] if the same request has just created another room.
func finishRoom(tx session, id int64, request string, now time.Time) error {
	if err := tx.exec(`DELETE FROM unfinished WHERE room = $1`, id); err != nil || request == "" {
		return err
	}
	if err := tx.exec(`DELETE FROM creations WHERE at < $1 OR room IN (SELECT room FROM deleted_rooms)`, now.Add(-repeatWindow).UnixMilli()); err != nil {
		return err
	}
	return tx.exec(`INSERT INTO creations (room, request, at) VALUES ($1, $2, $3)`, id, request, now.UnixMilli())
}

// deleteUnfinished removes the rooms that a kill cut short. It can meet none that is still
// being created: SQLite has one server, and PostgreSQL writes all the parts in one transaction.
func (db *DB) deleteUnfinished(ctx context.Context) error {
	return db.writeOne(ctx, `DELETE FROM rooms WHERE id IN (SELECT room FROM unfinished)`)
}
