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
	"sync"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/internal/visitor"
)

// DB is an open database. It is safe for concurrent use.
type DB struct {
	engine
	large sync.Mutex // see [DB.awaitWrite]
}

var (
	_ room.Store     = (*DB)(nil)
	_ room.Journal   = (*DB)(nil)
	_ room.Directory = (*DB)(nil)
	_ class.Store    = (*DB)(nil)
	_ visitor.Store  = (*DB)(nil)
)

// The turns that [engine.takeTurn] knows.
const (
	visitorsTurn = migrationLock + 1 + iota
	erasingTurn
)

// engine is one database system. Its exported methods are DB's own.
type engine interface {
	reader() runner
	connections() *sql.DB
	dialect() dialect
	// write runs change in a transaction and returns once that is on disk. It may run
	// change more than once. A write that has begun is seen through even if ctx ends,
	// so that the caller knows what became of it.
	write(ctx context.Context, change func(session) error) error
	// writeOne is write for a single statement.
	writeOne(ctx context.Context, query string, args ...any) error
	// writeLong is write, in order, for more than other writes could wait behind. On SQLite each part is
	// a transaction, so a failure keeps those before it. On PostgreSQL all are one, which ctx can end.
	writeLong(ctx context.Context, parts ...func(session) error) error
	// takeTurn makes a transaction wait for any other that has taken that turn.
	takeTurn(tx session, turn int64) error
	// load runs fill, which adds whole rows to the tables, in any order.
	load(tx session, tables []string, fill func() error) error
	// checkSpace reports [room.ErrFull] if the disk cannot take moves.
	checkSpace() error
	// appendEvent is write for one event whose text is not long.
	appendEvent(ctx context.Context, id int64, event room.Event) error
	// endsAt reports whether a room's log is known to end at that version, if that is quicker than to read on.
	endsAt(ctx context.Context, id, version int64) (bool, error)
	// changed tells other processes that a room has a new event, or is gone.
	changed(id int64)
	// scrub makes what has been deleted or overwritten unreadable in the files now, where it would otherwise be within seconds.
	scrub()

	Now() time.Time
	Shared() bool
	Listen(ctx context.Context, receive func(room.Signal))
	Announce(id int64, viewers int)
	// KeepReserve sets disk space aside until Close, so that rooms can be deleted from a full disk.
	KeepReserve()
	// Close waits for the writes under way and releases the database.
	Close() error
}

// Open opens the SQLite file at a path, or the PostgreSQL database at a
// postgres:// URL, and creates or upgrades its tables. A database that a newer
// version has written is refused untouched, and so is a SQLite file that is open already.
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
	db := &DB{engine: e}
	if err := db.deleteUnfinished(ctx); err != nil && !errors.Is(err, room.ErrFull) {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// awaitWrite has writes of many bytes go one at a time, and the caller ends its turn. Small writes then
// wait for one of them at most, where they would share a transaction with all that were ready.
func (db *DB) awaitWrite(bytes int) (end func()) {
	if bytes < bytesPerWrite {
		return func() {}
	}
	db.large.Lock()
	return db.large.Unlock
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

// Ping reports an error if the database does not answer, and [room.ErrFull] if it has no space for moves.
func (db *DB) Ping(ctx context.Context) error {
	var settings int
	if err := db.row(ctx, `SELECT count(*) FROM settings`, nil, &settings); err != nil {
		return err
	}
	return db.checkSpace()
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
