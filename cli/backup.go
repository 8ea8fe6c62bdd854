package cli

import (
	"context"
	"io"
	"os"
	"path/filepath"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/store"
)

type backupCommand struct {
	DB   string `default:"grilla.db" env:"GRILLA_DB" placeholder:"FILE" help:"help.backup_db"`
	File string `arg:"" help:"help.backup_file"`
}

func (c *backupCommand) Run(ctx context.Context, t *terminal) error {
	if c.File == "-" {
		return c.stream(ctx, t.out)
	}
	if err := store.Backup(ctx, c.DB, c.File); err != nil {
		return err
	}
	t.notice(t.lang.T("store.backup_done", "Database", c.DB, "File", c.File))
	return nil
}

// stream goes through a temporary file, as SQLite writes a copy out of order.
func (c *backupCommand) stream(ctx context.Context, out io.Writer) error {
	if interactive(out) {
		return domain.Refuse("store.backup_terminal")
	}
	if err := makePrivate(out); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "grilla-backup")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // it is only a temporary folder
	path := filepath.Join(dir, "grilla.db")
	if err := store.Backup(ctx, c.DB, path); err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_ = os.RemoveAll(dir) // now, where open files allow it: a broken pipe would skip what is deferred
	_, err = io.Copy(out, file)
	return err
}

// makePrivate keeps others from reading a file that the shell created for the output: a backup holds every secret link.
func makePrivate(out io.Writer) error {
	file, ok := out.(*os.File)
	if !ok {
		return nil
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return err
	}
	return file.Chmod(0o600)
}
