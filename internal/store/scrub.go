package store

// What is deleted must be gone from SQLite's files too. The pragma secure_delete overwrites it in the
// database, but the write-ahead log still holds the pages as they were. So the log is emptied into the database
// after a deletion, and every few seconds in any case, which covers whatever else a write replaces.

import (
	"context"
	"errors"
	"os"
	"time"
)

const scrubPeriod = 5 * time.Second

// scrubOnce rewrites a database that was used without secure_delete, as its free space may hold anything that it ever did.
// The file's user_version says that this is done. Without the disk space for a copy, it is left for the next start.
func scrubOnce(tx session) error {
	var done bool
	if err := tx.row(`PRAGMA user_version`, nil, &done); err != nil || done {
		return err
	}
	for _, statement := range []string{`VACUUM`, `PRAGMA user_version = 1`} {
		if tx.exec(statement) != nil {
			break
		}
	}
	_ = tx.exec(`PRAGMA wal_checkpoint(TRUNCATE)`) // the next scrub does it otherwise
	return tx.ctx.Err()
}

func (w *writer) keepScrubbing(ctx context.Context) {
	for sleep(ctx, scrubPeriod) {
		w.scrub()
	}
}

// scrub waits only a moment for readers of the log, as every write waits for it. If they stay, the next period tries again.
func (w *writer) scrub() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.logged {
		w.space.pragma("busy_timeout = 25")
		w.logged = w.space.emptyLog() != nil
		w.space.pragma("busy_timeout = 5000")
	}
}

var errLogInUse = errors.New("the write-ahead log is being read")

// emptyLog moves the log's pages into the database, and leaves none of them readable in the log.
func (s *space) emptyLog() error {
	mode := "TRUNCATE"
	if s.spent {
		mode = "RESTART" // which keeps the log's space
	}
	var busy, pages, moved int
	if err := s.tx.row("PRAGMA wal_checkpoint("+mode+")", nil, &busy, &pages, &moved); err != nil {
		return err
	}
	switch {
	case busy != 0:
		return errLogInUse
	case s.spent:
		return fillWithZeros(s.path + "-wal") // SQLite starts it afresh at the next write
	}
	return nil
}

func fillWithZeros(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err == nil {
		_, err = file.Write(make([]byte, info.Size()))
	}
	return errors.Join(err, file.Close())
}
