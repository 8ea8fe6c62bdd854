package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
)

// A statement of a copy carries so many rows, or fewer that reach so many bytes.
const (
	rowsPerInsert  = 64
	bytesPerInsert = 4 << 20
)

// Copy puts all that one database holds, as it is at one instant, in another that has no
// rooms, on either system: all of it or nothing. Both are opened as [Open] does. It asks
// them for their tables and columns, so a migration needs no change here.
// progress is told how many rows have been copied, of how many.
func Copy(ctx context.Context, from, to string, progress func(done, total int)) (err error) {
	if _, err := os.Stat(from); errors.Is(err, fs.ErrNotExist) && checkPath(from) == nil {
		return domain.Refuse("store.copy_no_database", "File", from)
	}
	if from == to {
		return domain.Refuse("store.copy_same")
	}
	source, err := Open(ctx, from)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, source.Close()) }()
	target, err := Open(ctx, to)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, target.Close()) }()
	return refusal(ctx, source.copyTo(ctx, target, progress), func(cause string) error {
		return domain.Refuse("store.copy_failed", "Error", cause)
	})
}

// copier is one copy under way.
type copier struct {
	from, to    session
	done, total int
	progress    func(done, total int)
}

func (db *DB) copyTo(ctx context.Context, target *DB, progress func(done, total int)) error {
	tables, err := sharedTables(ctx, db, target)
	if err != nil {
		return err
	}
	instant, err := db.connections().BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return err
	}
	defer instant.Rollback() //nolint:errcheck // it only read
	return target.writeLong(ctx, func(tx session) error {
		var rooms int
		if err := tx.row(`SELECT count(*) FROM rooms`, nil, &rooms); err != nil {
			return err
		}
		if rooms > 0 {
			return domain.Refuse("store.copy_not_empty", "Count", rooms)
		}
		c := &copier{from: session{ctx, instant}, to: tx, progress: progress}
		return target.load(tx, tables, func() error { return c.copyTables(tables) })
	})
}

// sharedTables leaves out what another program keeps in the same PostgreSQL schema.
func sharedTables(ctx context.Context, source, target *DB) ([]string, error) {
	from, fromErr := source.dialect().inspect(ctx, source.connections())
	to, toErr := target.dialect().inspect(ctx, target.connections())
	return slices.DeleteFunc(from.tables, func(table string) bool { return !slices.Contains(to.tables, table) }), errors.Join(fromErr, toErr)
}

func (c *copier) copyTables(tables []string) error {
	for _, table := range tables {
		var rows int
		if err := c.from.row(`SELECT count(*) FROM `+quoted(table), nil, &rows); err != nil {
			return err
		}
		c.total += rows
		if err := c.to.exec(`DELETE FROM ` + quoted(table)); err != nil { // such as a cookie key of its own
			return err
		}
	}
	c.progress(0, c.total)
	for _, table := range tables {
		if err := c.copyTable(quoted(table)); err != nil {
			return fmt.Errorf("table %s: %w", table, err)
		}
	}
	return nil
}

func (c *copier) copyTable(table string) error {
	columns, cells, err := c.to.columns(table)
	if err != nil {
		return err
	}
	var values []any
	var rows []string
	bytes := 0
	flush := func() error {
		if len(rows) == 0 {
			return nil
		}
		if err := c.to.exec(`INSERT INTO `+table+` (`+columns+`) VALUES `+strings.Join(rows, ", "), values...); err != nil {
			return err
		}
		c.done += len(rows)
		c.progress(c.done, c.total)
		values, rows, bytes = nil, nil, 0
		return nil
	}
	err = c.from.each(`SELECT `+columns+` FROM `+table, nil, cells, func() error {
		rows = append(rows, "("+placeholders(len(values)+1, len(cells))+")")
		for _, scanned := range cells {
			values = append(values, scanned.(*cell).value)
			bytes += scanned.(*cell).bytes
		}
		if len(rows) < rowsPerInsert && bytes < bytesPerInsert {
			return nil
		}
		return flush()
	})
	if err != nil {
		return err
	}
	return flush()
}

// columns returns a table's columns as SQL lists them, and a [cell] for each.
func (s session) columns(table string) (list string, cells []any, err error) {
	rows, err := s.QueryContext(s.ctx, `SELECT * FROM `+table+` LIMIT 0`)
	if err != nil {
		return "", nil, err
	}
	defer rows.Close()
	types, err := rows.ColumnTypes()
	var names []string
	for _, column := range types {
		names = append(names, quoted(column.Name()))
		cells = append(cells, &cell{boolean: column.DatabaseTypeName() == "BOOL"})
	}
	return strings.Join(names, ", "), cells, errors.Join(err, rows.Err())
}

// cell scans a value of either system as the target's column takes it.
type cell struct {
	boolean bool // SQLite keeps those as numbers
	value   any
	bytes   int
}

func (c *cell) Scan(value any) error {
	c.value, c.bytes = value, 0
	switch v := value.(type) {
	case int64:
		if c.boolean {
			c.value = v != 0
		}
	case string:
		c.bytes = len(v)
	case []byte:
		c.value, c.bytes = append([]byte{}, v...), len(v)
	}
	return nil
}

func quoted(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

func (f *sqliteFile) load(tx session, _ []string, fill func() error) error {
	if err := tx.exec(`PRAGMA defer_foreign_keys = ON`); err != nil {
		return err
	}
	return fill()
}

// load takes the foreign keys away meanwhile, as pg_restore does.
// Afterwards, each generated ID goes on from the highest that was given.
func (p *postgres) load(tx session, tables []string, fill func() error) error {
	var before, after []string
	var first, last string
	err := tx.each(`
		SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
			format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))
		FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY ($1::text[]::regclass[])
		UNION ALL
		SELECT '', format('SELECT setval(pg_get_serial_sequence(%L, %L), max(%I)) FROM %s', attrelid::regclass, attname, attname, attrelid::regclass)
		FROM pg_attribute WHERE attidentity <> '' AND attrelid = ANY ($1::text[]::regclass[])`,
		[]any{tables}, []any{&first, &last}, func() error {
			before, after = append(before, first), append(after, last)
			return nil
		})
	if err != nil {
		return err
	}
	if err := tx.exec(strings.Join(before, ";")); err != nil {
		return err
	}
	if err := fill(); err != nil {
		return err
	}
	return tx.exec(strings.Join(after, ";"))
}
