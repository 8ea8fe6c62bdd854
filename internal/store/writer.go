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

// maxGroup bounds how long the first write of a group waits for the others.
const maxGroup = 512

var errClosed = errors.New("the database is closed")

// writer owns SQLite's one writing connection, and commits in groups: the
// writes that arrive while the disk syncs share the next transaction, and so
// the next sync. Nothing waits for a group to fill.
type writer struct {
	conn     *sql.Conn
	prepared *statements
	tx       session
	requests chan request
	stopping chan struct{}
	stopped  chan struct{}
	once     sync.Once
}

type request struct {
	change func(session) error
	done   chan error
}

func startWriter(conn *sql.Conn) *writer {
	prepared := newStatements(conn)
	w := &writer{
		conn:     conn,
		prepared: prepared,
		tx:       session{context.Background(), prepared},
		requests: make(chan request),
		stopping: make(chan struct{}),
		stopped:  make(chan struct{}),
	}
	go w.run()
	return w
}

func (w *writer) write(ctx context.Context, change func(session) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	r := request{change, make(chan error, 1)}
	select {
	case w.requests <- r:
		return sqliteError(<-r.done)
	case <-w.stopping:
		return errClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (w *writer) stop() (err error) {
	w.once.Do(func() {
		close(w.stopping)
		<-w.stopped
		err = errors.Join(w.prepared.close(), w.conn.Close())
	})
	return err
}

func (w *writer) run() {
	defer close(w.stopped)
	for {
		select {
		case first := <-w.requests:
			w.commit(w.gather(first))
		case <-w.stopping:
			return
		}
	}
}

// gather returns first and the requests that are already waiting.
func (w *writer) gather(first request) []request {
	group := []request{first}
	for len(group) < maxGroup {
		select {
		case next := <-w.requests:
			group = append(group, next)
		default:
			return group
		}
	}
	return group
}

// commit answers every request of a group. If the group fails, its halves are tried
// apart until the request at fault stands alone. Savepoints would cost every write
// something, and would not tell whose fault it is when the commit finds the disk full.
func (w *writer) commit(group []request) {
	err := w.tx.exec(`BEGIN IMMEDIATE`)
	if err == nil {
		if err = w.finish(group); err != nil && len(group) > 1 {
			w.commit(group[:len(group)/2])
			w.commit(group[len(group)/2:])
			return
		}
	}
	for _, r := range group {
		r.done <- err
	}
}

// finish makes the group's changes and ends the transaction, one way or the other.
func (w *writer) finish(group []request) (err error) {
	defer func() {
		if err != nil {
			_ = w.tx.exec(`ROLLBACK`) // fails if SQLite has rolled back by itself
		}
	}()
	for _, r := range group {
		if err := r.change(w.tx); err != nil {
			return err
		}
	}
	return w.tx.exec(`COMMIT`)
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
