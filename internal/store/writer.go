package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/grilla/grilla/internal/room"
)

// writer owns SQLite's one writing connection. The writes that arrive while the disk
// syncs share the next transaction, and so the next sync.
type writer struct {
	changes *queue[func(session) error]
	stop    func() error

	mu     sync.Mutex // held while the connection is in use
	tx     session
	space  *space
	logged bool // the write-ahead log holds pages
}

func startWriter(conn *sql.Conn, path string) *writer {
	prepared := newStatements(conn)
	// A pragma takes effect as it is prepared, so those of space are not kept.
	w := &writer{tx: session{context.Background(), prepared}, space: newSpace(session{context.Background(), conn}, path)}
	w.changes = startQueue(1, w.commit)
	ctx, stopScrubbing := context.WithCancel(context.Background())
	var scrubbing sync.WaitGroup
	scrubbing.Go(func() { w.keepScrubbing(ctx) })
	w.stop = sync.OnceValue(func() error {
		w.changes.stop()
		stopScrubbing()
		scrubbing.Wait()
		w.space.dropReserve()
		return errors.Join(prepared.close(), conn.Close())
	})
	return w
}

func (w *writer) write(ctx context.Context, change func(session) error) error {
	return sqliteError(w.changes.submit(ctx, change))
}

func (w *writer) writeLong(ctx context.Context, parts ...func(session) error) error {
	for _, part := range parts {
		if err := w.write(ctx, part); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) commit(changes []func(session) error) (onesFault bool, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.logged = true
	if onesFault, err = w.transact(changes); !lacksSpace(err) {
		return onesFault, err
	}
	w.space.adjust()
	if onesFault, err = w.transact(changes); lacksSpace(err) {
		w.space.failed()
	}
	return onesFault, err
}

func (w *writer) transact(changes []func(session) error) (onesFault bool, err error) {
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

func (w *writer) KeepReserve() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.space.keepReserve()
}

func (w *writer) checkSpace() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.space.check()
}

// sqliteError turns a broken constraint or a full disk into what it means for a room.
func sqliteError(err error) error {
	if lacksSpace(err) {
		return fmt.Errorf("%w: %w", room.ErrFull, err)
	}
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		switch failure.Code() {
		case sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY:
			return room.ErrConflict
		case sqlite3.SQLITE_CONSTRAINT_UNIQUE:
			return room.ErrRepeated
		case sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY:
			return room.ErrNotFound
		}
	}
	return err
}
