package handlers

import (
	"database/sql"
	"flag"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/store/pgtest"
)

// TestMain fixes the seed of the property tests. -rapid.seed tries another.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// faultyTables are those that a [faultyApp] can fail to write.
var faultyTables = []string{"rooms", "events", "records", "visitors", "tasks", "students", "sign_ins", "copies", "task_forks", "class_moves", "ended_links"}

// faultyApp is the app on a clock that stands still, and a database that can be made to fail. The failure comes from
// a trigger, so it strikes in the middle of a real transaction, after whatever that has written already.
type faultyApp struct {
	*app
	clock   atomic.Int64 // Unix milliseconds
	admin   *sql.DB
	failing string // the table, or ""
}

type stoppedStore struct {
	play.Store
	clock *atomic.Int64
}

func (s stoppedStore) Now() time.Time { return time.UnixMilli(s.clock.Load()) }

func onBothSystems(t *testing.T, test func(*testing.T, *faultyApp)) {
	t.Run("sqlite", func(t *testing.T) {
		dsn := filepath.Join(t.TempDir(), "grilla.db")
		test(t, startFaulty(t, "sqlite", dsn, "?_pragma=busy_timeout(10000)", "",
			`CREATE TRIGGER %[1]s_%[2]s AFTER %[2]s ON %[1]s WHEN EXISTS (SELECT 1 FROM faults WHERE name = '%[1]s') BEGIN SELECT RAISE(ABORT, 'fault'); END`))
	})
	t.Run("postgres", func(t *testing.T) {
		test(t, startFaulty(t, "pgx", pgtest.New(t).URL(t), "",
			`CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql AS
				'BEGIN IF EXISTS (SELECT 1 FROM faults WHERE name = TG_TABLE_NAME) THEN RAISE EXCEPTION ''fault''; END IF; RETURN NULL; END'`,
			`CREATE TRIGGER %[1]s_%[2]s AFTER %[2]s ON %[1]s FOR EACH ROW EXECUTE FUNCTION fault()`))
	})
}

func startFaulty(t *testing.T, driver, dsn, options, function, trigger string) *faultyApp {
	a := &faultyApp{}
	a.clock.Store(time.Now().Add(time.Hour).UnixMilli()) // ahead of the store's own, by which it dates copies
	a.app = startAppOn(t, dsn, a.configure)
	var err error
	a.admin, err = sql.Open(driver, dsn+options)
	mustDo(t, err)
	t.Cleanup(func() { mustDo(t, a.admin.Close()) })
	a.exec(`CREATE TABLE faults (name text); INSERT INTO faults VALUES (''); ` + function)
	for _, table := range faultyTables {
		for _, write := range []string{"INSERT", "UPDATE", "DELETE"} {
			a.exec(fmt.Sprintf(trigger, table, write))
		}
	}
	return a
}

func (a *faultyApp) configure(config *Config, service *play.Config) {
	service.Store = stoppedStore{service.Store, &a.clock}
	config.Log, service.Log = slog.New(slog.DiscardHandler), slog.New(slog.DiscardHandler) // every fault would be logged
}

func (a *faultyApp) exec(statement string) {
	if _, err := a.admin.ExecContext(a.t.Context(), statement); err != nil {
		a.t.Fatal(err)
	}
}

// fail makes every write to one table fail from now on, or with "" to none.
func (a *faultyApp) fail(table string) {
	a.failing = table
	a.exec(`UPDATE faults SET name = '` + table + `'`)
}

func (a *faultyApp) restart() {
	a.stop()
	*a.app = *startAppOn(a.t, a.db, a.configure)
}
