package store

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	_ "modernc.org/sqlite" // the driver

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/room"
)

const (
	sqliteReaders = 8

	// Opening with these changes nothing in the file, which may yet be refused.
	writerOptions = "mode=rw&_pragma=busy_timeout(5000)&_pragma=foreign_keys(1)&_pragma=synchronous(FULL)" +
		"&_pragma=cache_size(-8000)&_pragma=journal_size_limit(33554432)" +
		"&_pragma=secure_delete(1)" + // see scrub.go
		"&_pragma=fullfsync(1)" // on macOS, a plain sync leaves the data in the drive's cache
	readerOptions = "mode=ro&_pragma=busy_timeout(5000)&_pragma=cache_size(-1000)"
)

// sqliteFile is the engine for a file that this process alone writes. With a
// write-ahead log, its readers and its one writer never wait for each other.
type sqliteFile struct {
	*writer
	writing, reading *sql.DB
	reads            *statements
	unlock           func() error
}

func openSQLite(ctx context.Context, path string) (*sqliteFile, error) {
	if err := checkPath(path); err != nil {
		return nil, err
	}
	f, err := connectSQLite(ctx, path)
	return f, refusal(ctx, err, func(cause string) error {
		return domain.Refuse("store.cannot_open", "File", path, "Error", cause)
	})
}

// checkPath refuses what is not meant as a file's name. It may be another
// system's address, with a password, so the refusal does not quote it.
func checkPath(path string) error {
	if path == "" || path == ":memory:" || strings.Contains(path, "://") || strings.Contains(path, "dbname=") || strings.Contains(path, "password=") {
		return domain.Refuse("store.unknown_kind")
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return domain.Refuse("store.is_folder", "File", path)
	}
	return nil
}

func connectSQLite(ctx context.Context, path string) (_ *sqliteFile, err error) {
	if err := createPrivate(path); err != nil {
		return nil, err
	}
	if path, err = filepath.EvalSymlinks(path); err != nil { // so that every name of the file has the same lock
		return nil, withoutPath(err)
	}
	lock, err := lockFile(path)
	if err != nil {
		return nil, err
	}
	defer closeOnError(&err, lock)
	writing, err := sqlitePool(path, writerOptions, 1)
	if err != nil {
		return nil, err
	}
	defer closeOnError(&err, writing)
	if err := prepareSQLite(ctx, writing); err != nil {
		return nil, err
	}
	reading, err := sqlitePool(path, readerOptions, sqliteReaders)
	if err != nil {
		return nil, err
	}
	defer closeOnError(&err, reading)
	conn, err := writing.Conn(ctx)
	if err != nil {
		return nil, err
	}
	return &sqliteFile{startWriter(conn, path), writing, reading, newStatements(reading), sync.OnceValue(lock.Close)}, nil
}

func closeOnError(err *error, open io.Closer) {
	if *err != nil {
		_ = open.Close() // the first error says more
	}
}

// createPrivate creates the file, if it is missing, for its owner's eyes: it will hold every secret link.
func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	switch {
	case err == nil:
		return file.Close()
	case errors.Is(err, fs.ErrExist):
		return nil
	}
	return withoutPath(err)
}

// withoutPath strips a file error of the name that its refusal gives anyway.
func withoutPath(err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		return path.Err
	}
	return err
}

// sqlitePool opens the file by its URI, in which characters such as ? and # are escaped.
func sqlitePool(path, options string, connections int) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	pool, err := sql.Open("sqlite", uri.String())
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return pool, nil
}

func prepareSQLite(ctx context.Context, pool *sql.DB) error {
	found, err := sqliteDialect.inspect(ctx, pool)
	if err != nil {
		return err
	}
	if len(found.tables) > 0 && !found.grillas() {
		return domain.Refuse("store.foreign")
	}
	if err := sqliteDialect.migrate(ctx, pool, found); err != nil {
		return err
	}
	if err := scrubOnce(session{ctx, pool}); err != nil {
		return err
	}
	// A statement that writes many rows keeps a journal of its own. On disk that doubles its time, and only a migration's can be large.
	_, err = pool.ExecContext(ctx, `PRAGMA journal_mode = WAL; PRAGMA temp_store = MEMORY`)
	return err
}

func (f *sqliteFile) reader() runner       { return f.reads }
func (f *sqliteFile) connections() *sql.DB { return f.reading }
func (f *sqliteFile) dialect() dialect     { return sqliteDialect }

func (f *sqliteFile) writeOne(ctx context.Context, query string, args ...any) error {
	return f.write(ctx, func(tx session) error { return tx.exec(query, args...) })
}

func (f *sqliteFile) appendEvent(ctx context.Context, id int64, event room.Event) error {
	return f.writeOne(ctx, insertEvent, eventArgs(id, event)...)
}

// takeTurn has nothing to do: there is one writer.
func (f *sqliteFile) takeTurn(session, int64) error { return nil }

func (f *sqliteFile) endsAt(context.Context, int64, int64) (bool, error) { return false, nil }

func (f *sqliteFile) Now() time.Time { return time.UnixMilli(time.Now().UnixMilli()) }

// No other process is there to tell or to hear.

func (f *sqliteFile) changed(int64)                                   {}
func (f *sqliteFile) Shared() bool                                    { return false }
func (f *sqliteFile) Listen(ctx context.Context, _ func(room.Signal)) { <-ctx.Done() }
func (f *sqliteFile) Announce(int64, int)                             {}

// Close closes the writer last: it then folds the write-ahead log into the file and removes it.
func (f *sqliteFile) Close() error {
	return errors.Join(f.reading.Close(), f.stop(), f.writing.Close(), f.unlock())
}
