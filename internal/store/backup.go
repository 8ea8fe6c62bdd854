package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/grilla/grilla/domain"
)

// Backup copies the SQLite database at path, as it is at one instant, to a new
// file. A server may be writing to it meanwhile, and is not held up. The copy
// appears under its name only when it is complete and on disk.
func Backup(ctx context.Context, path, target string) error {
	if isPostgres(path) {
		return domain.Refuse("store.backup_postgres")
	}
	if err := checkPath(path); err != nil {
		return err
	}
	if strings.Contains(target, "://") {
		return domain.Refuse("store.backup_not_a_file")
	}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return domain.Refuse("store.backup_no_database", "File", path)
	}
	if _, err := os.Lstat(target); err == nil {
		return domain.Refuse("store.backup_exists", "File", target)
	}
	return refusal(ctx, backUp(ctx, path, target), func(cause string) error {
		return domain.Refuse("store.backup_failed", "Database", path, "File", target, "Error", cause)
	})
}

func backUp(ctx context.Context, path, target string) error {
	// Only a connection that may write removes SQLite's side files when it is the last to close.
	pool, err := sqlitePool(path, "mode=rw&_pragma=busy_timeout(5000)", 1)
	if err != nil {
		return err
	}
	defer pool.Close()
	found, err := sqliteDialect.inspect(ctx, pool)
	if err != nil {
		return err
	}
	if !found.grillas() {
		return domain.Refuse("store.backup_no_database", "File", path)
	}

	target, err = filepath.Abs(target) // SQLite would take a name that starts with "file:" for a URI
	if err != nil {
		return err
	}
	partial, err := os.CreateTemp(filepath.Dir(target), ".grilla-backup-*")
	if err != nil {
		return withoutPath(err)
	}
	defer os.Remove(partial.Name()) //nolint:errcheck // gone already if all went well
	_, err = pool.ExecContext(ctx, `VACUUM INTO $1`, partial.Name())
	if err := errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), target)
}
