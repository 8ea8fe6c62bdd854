package store

import (
	"context"
	"database/sql"
	"errors"
	"sync"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/grilla/grilla/internal/room"
)

// writer owns SQLite's one writing connection. The writes that arrive while the disk
// syncs share the next transaction, and so the next sync.
type writer struct {
	tx      session
	changes *queue[func(session) error]
	stop    func() error
}

func startWriter(conn *sql.Conn) *writer {
	prepared := newStatements(conn)
	w := &writer{tx: session{context.Background(), prepared}}
	w.changes = startQueue(1, w.commit)
	w.stop = sync.OnceValue(func() error {
		w.changes.stop()
		return errors.Join(prepared.close(), conn.Close())
	})
	return w
}

func (w *writer) write(ctx context.Context, change func(session) error) error {
	return sqliteError(w.changes.submit(ctx, change))
}

func (w *writer) commit(changes []func(session) error) (onesFault bool, err error) {
	if err := w.tx.exec(`BEGIN IMMEDIATE`); err != nil {
		return false, err
	}
	defer func() {
		if err != nil {
			_ = w.tx.exec(`ROLLBACK`) // fails if SQLite has rolled back by itself
		}
	}()
	for _, change := range changes {
		if err := change(w.tx); err != nil {
			return true, err
		}
	}
	return true, w.tx.exec(`COMMIT`)
}

// sqliteError turns a broken constraint into what it means for a room.
func sqliteError(err error) error {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		switch failure.Code() {
		case sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY, sqlite3.SQLITE_CONSTRAINT_UNIQUE:
			return room.ErrConflict
		case sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY:
			return room.ErrNotFound
		}
	}
	return err
}
