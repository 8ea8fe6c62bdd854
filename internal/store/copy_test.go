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
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/internal/store/pgtest"
)

// released returns a copy of the database that the first release wrote.
func released(t *testing.T) string {
	t.Helper()
	path := sqlitePath(t)
	must(t, os.WriteFile(path, []byte(contents(t, "../../handlers/testdata/fixtures/0001.db")), 0o600))
	return path
}

// dump returns every row of the tables, with its columns by name, alike on both systems.
func dump(t *testing.T, pool *sql.DB, d dialect) map[string][]string {
	t.Helper()
	found, err := d.inspect(t.Context(), pool)
	must(t, err)
	s, all := session{t.Context(), pool}, map[string][]string{}
	for _, table := range found.tables {
		columns, cells, err := s.columns(table)
		must(t, err)
		all[table] = []string{columns}
		must(t, s.each("SELECT * FROM "+table, nil, cells, func() error {
			var row []string
			for _, c := range cells {
				row = append(row, strings.NewReplacer("true", "1", "false", "0").Replace(fmt.Sprintf("%#v", c.(*cell).value)))
			}
			all[table] = append(all[table], strings.Join(row, " "))
			return nil
		}))
		slices.Sort(all[table][1:])
	}
	return all
}

func dumpOf(t *testing.T, dsn string) map[string][]string {
	t.Helper()
	db := open(t, dsn)
	defer func() { must(t, db.Close()) }()
	return dump(t, db.connections(), db.dialect())
}

func copyQuietly(ctx context.Context, from, to string) error {
	return Copy(ctx, from, to, func(int, int) {})
}

// It also fails if a migration gives the two systems different tables or columns.
func TestACopyToPostgresAndBackHoldsEveryRow(t *testing.T) {
	first, there, back := released(t), pgtest.URL(t), sqlitePath(t)
	db := open(t, first)
	header, err := db.Create(t.Context(), newHeader("nonogram"), events(3*rowsPerInsert), "request")
	must(t, err)
	must(t, db.Append(t.Context(), header.ID, room.Event{Version: 3*rowsPerInsert + 1, Text: strings.Repeat("ñ", bytesPerInsert), MoveID: "m"}, nil))
	must(t, db.SetSnapshot(t.Context(), header.ID, room.Snapshot{Version: 1, State: []byte{0, 0xff}}))
	must(t, db.MarkOpened(t.Context(), header.ID))
	_, err = db.CookieKey(t.Context())
	must(t, errors.Join(err, db.Close()))
	_, err = open(t, there).CookieKey(t.Context()) // a server has been tried on it
	must(t, err)

	var done, total int
	must(t, Copy(t.Context(), first, there, func(d, t int) { done, total = d, t }))
	must(t, copyQuietly(t.Context(), there, back))
	want := dumpOf(t, first)
	rows := 0
	for _, table := range want {
		rows += len(table) - 1
	}
	same(t, []int{done, total}, []int{rows, rows})
	for _, dsn := range []string{there, back} {
		same(t, dumpOf(t, dsn), want)
		db := open(t, dsn)
		same(t, create(t, db, newHeader("nonogram")).ID, header.ID+1)
		must(t, db.Delete(t.Context(), header.ID))
		same(t, count(t, db, "snapshots"), 0)
	}
}

func TestARefusedOrInterruptedCopyChangesNothing(t *testing.T) {
	bothSystems(t, func(t *testing.T, to string) {
		from, empty := released(t), dumpOf(t, to)
		refusedAs(t, copyQuietly(t.Context(), from+"x", to), "store.copy_no_database")
		refusedAs(t, copyQuietly(t.Context(), from, from), "store.copy_same")
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		err := Copy(ctx, from, to, func(done, _ int) {
			if done > 0 {
				cancel()
			}
		})
		same(t, errors.Is(err, context.Canceled), true)
		same(t, dumpOf(t, to), empty)

		must(t, copyQuietly(t.Context(), from, to))
		refusedAs(t, copyQuietly(t.Context(), from, to), "store.copy_not_empty")
		open(t, from)
		refusedAs(t, copyQuietly(t.Context(), from, sqlitePath(t)), "store.in_use")
	})
}

// releasedOnPostgres returns a database as the first release would have written it there.
func releasedOnPostgres(t *testing.T) string {
	t.Helper()
	url := pgtest.URL(t)
	config, err := pgx.ParseConfig(url)
	must(t, err)
	target := stdlib.OpenDB(*config)
	defer target.Close()
	files, err := fs.Sub(migrations, postgresDialect.folder)
	must(t, err)
	provider, err := goose.NewProvider(postgresDialect.name, target, files)
	must(t, err)
	_, err = provider.UpTo(t.Context(), 1)
	must(t, err)

	source, err := sqlitePool(released(t), "", 1)
	must(t, err)
	defer source.Close()
	found, err := sqliteDialect.inspect(t.Context(), source)
	must(t, err)
	c := &copier{from: session{t.Context(), source}, to: session{t.Context(), target}, progress: func(int, int) {}}
	must(t, (*postgres).load(nil, c.to, found.tables, func() error { return c.copyTables(found.tables) }))
	return url
}

func TestTheFirstReleasesDatabaseIsMigratedWhole(t *testing.T) {
	for name, prepare := range map[string]func(*testing.T) string{"sqlite": released, "postgres": releasedOnPostgres} {
		t.Run(name, func(t *testing.T) {
			old, err := sqlitePool(released(t), "", 1)
			must(t, err)
			defer old.Close()
			db := open(t, prepare(t))
			before, after := dump(t, old, sqliteDialect), dump(t, db.connections(), db.dialect())
			same(t, len(before["events"]) > 50, true)
			for table, rows := range before {
				// A table may gain columns, after those that it had.
				if !slices.EqualFunc(after[table], rows, strings.HasPrefix) {
					t.Errorf("%s had %d rows, and now has %d or others", table, len(rows)-1, len(after[table])-1)
				}
			}
			move := room.Event{Version: int64(len(replay(t, db, 1, 0)) + 1), MoveID: "m"}
			must(t, db.Append(t.Context(), 1, move, nil))
			move.Version++
			same(t, db.Append(t.Context(), 1, move, nil), room.ErrRepeated)
		})
	}
}
