package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/grilla/grilla/internal/room"
)

// Snapshot implements [room.Store].
func (db *DB) Snapshot(ctx context.Context, id int64, build string) (room.Snapshot, error) {
	s := room.Snapshot{Build: build}
	err := db.row(ctx, `SELECT version, at, log_bytes, state FROM snapshots WHERE room = $1 AND build = $2`,
		[]any{id, build}, &s.Version, instant{&s.At}, &s.LogBytes, &s.State)
	if errors.Is(err, sql.ErrNoRows) {
		return room.Snapshot{}, nil
	}
	return s, err
}

// SetSnapshot implements [room.Store].
func (db *DB) SetSnapshot(ctx context.Context, id int64, s room.Snapshot) error {
	defer db.awaitWrite(len(s.State))()
	return db.writeOne(ctx, `INSERT INTO snapshots (room, build, version, at, log_bytes, state) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (room) DO UPDATE
		SET build = excluded.build, version = excluded.version, at = excluded.at, log_bytes = excluded.log_bytes, state = excluded.state
		WHERE snapshots.build <> excluded.build OR snapshots.version < excluded.version`,
		id, s.Build, s.Version, s.At.UnixMilli(), s.LogBytes, s.State)
}
