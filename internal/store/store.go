// Package store keeps rooms in SQLite or PostgreSQL.
//
// [DB] holds the SQL, written once for both. What differs between the two,
// such as how a write is committed and how processes hear of each other, is
// behind the engine interface.
package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/room"
)

// DB is an open database. It is safe for concurrent use.
type DB struct{ engine }

var (
	_ room.Store   = (*DB)(nil)
	_ room.Journal = (*DB)(nil)
)

// engine is one database system. Its exported methods are DB's own.
type engine interface {
	reader() runner
	// write runs change in a transaction and returns once that is on disk. It may run
	// change more than once. A write that has begun is seen through even if ctx ends,
	// so that the caller knows what became of it.
	write(ctx context.Context, change func(session) error) error
	// writeOne is write for a single statement.
	writeOne(ctx context.Context, query string, args ...any) error
	// appendEvent is write for one event whose text is not long.
	appendEvent(ctx context.Context, id int64, event room.Event) error
	// endsAt reports whether a room's log is known to end at that version, if that is quicker than to read on.
	endsAt(ctx context.Context, id, version int64) (bool, error)
	// changed tells other processes that a room has a new event, or is gone.
	changed(id int64)

	Now() time.Time
	Shared() bool
	Listen(ctx context.Context, receive func(room.Signal))
	Announce(id int64, viewers int)
	// Close waits for the writes under way and releases the database.
	Close() error
}

// Open opens the SQLite file at a path, or the PostgreSQL database at a
// postgres:// URL, and creates or upgrades its tables. A database that a newer
// version has written is refused untouched.
func Open(ctx context.Context, dsn string) (*DB, error) {
	var e engine
	var err error
	if isPostgres(dsn) {
		e, err = openPostgres(ctx, dsn)
	} else {
		e, err = openSQLite(ctx, dsn)
	}
	if err != nil {
		return nil, err
	}
	return &DB{e}, nil
}

func isPostgres(dsn string) bool {
	return strings.HasPrefix(dsn, "postgres://") || strings.HasPrefix(dsn, "postgresql://")
}

// refusal returns err if it is a refusal already, and otherwise the one that wrap makes of it.
func refusal(ctx context.Context, err error, wrap func(cause string) error) error {
	if _, ok := domain.Reason(err); ok || err == nil {
		return err
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return wrap(err.Error())
}

// Ping reports whether the database answers.
func (db *DB) Ping(ctx context.Context) error {
	var settings int
	return db.row(ctx, `SELECT count(*) FROM settings`, nil, &settings)
}

// CookieKey returns the 32 random bytes that sign cookies. The first call on a database makes them.
func (db *DB) CookieKey(ctx context.Context) ([]byte, error) {
	var kept string
	read := func() error {
		return db.row(ctx, `SELECT value FROM settings WHERE name = 'cookie_key'`, nil, &kept)
	}
	err := read()
	if errors.Is(err, sql.ErrNoRows) {
		fresh := make([]byte, 32)
		rand.Read(fresh)
		err = db.writeOne(ctx, `INSERT INTO settings (name, value) VALUES ('cookie_key', $1) ON CONFLICT DO NOTHING`,
			hex.EncodeToString(fresh))
		if err == nil {
			err = read() // another process may have been first
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cookie key: %w", err)
	}
	return hex.DecodeString(kept)
}
