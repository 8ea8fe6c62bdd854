package store

import (
	"context"
	"database/sql"
	"embed"
	"io/fs"
	"slices"

	"github.com/pressly/goose/v3"

	"github.com/grilla/grilla/domain"
)

//go:embed migrations
var migrations embed.FS

// dialect is what migrating needs to know about a database system.
type dialect struct {
	name       goose.Dialect
	folder     string
	listTables string
}

var (
	sqliteDialect = dialect{goose.DialectSQLite3, "migrations/sqlite",
		`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'`}
	postgresDialect = dialect{goose.DialectPostgres, "migrations/postgres",
		`SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema()`}
)

// schema is what a database holds before it is migrated.
type schema struct {
	version int64    // 0 if Grilla has never used it
	tables  []string // without the one that holds the version
}

// inspect reads a database's schema and changes nothing, whereas goose would first create its table.
func (d dialect) inspect(ctx context.Context, pool *sql.DB) (schema, error) {
	var found schema
	var name string
	versioned := false
	s := session{ctx, pool}
	err := s.each(d.listTables, nil, []any{&name}, func() error {
		if name == goose.DefaultTablename {
			versioned = true
		} else {
			found.tables = append(found.tables, name)
		}
		return nil
	})
	if err == nil && versioned {
		err = s.row(`SELECT coalesce(max(version_id), 0) FROM `+goose.DefaultTablename, nil, &found.version)
	}
	return found, err
}

// grillas reports whether the schema is one that some version of Grilla made.
func (s schema) grillas() bool { return s.version > 0 && slices.Contains(s.tables, "rooms") }

// migrate brings a database with the given schema up to date, or refuses it untouched.
func (d dialect) migrate(ctx context.Context, pool *sql.DB, found schema) error {
	files, err := fs.Sub(migrations, d.folder)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(d.name, pool, files, goose.WithDisableGlobalRegistry(true), goose.WithGoMigrations(d.classMigration()))
	if err != nil {
		return err
	}
	sources := provider.ListSources()
	switch known := sources[len(sources)-1].Version; {
	case !found.grillas() && (found.version > 0 || slices.Contains(found.tables, "rooms")):
		return domain.Refuse("store.foreign")
	case found.version > known:
		return domain.Refuse("store.newer", "Found", found.version, "Known", known)
	case found.version < known:
		_, err = provider.Up(ctx)
	}
	return err
}
