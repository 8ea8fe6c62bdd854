package store

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/internal/store/pgtest"
)

// listen returns a function that waits for a replica's next signal. The replica is listening on return.
func listen(t *testing.T, db *DB) (next func() room.Signal) {
	t.Helper()
	heard := make(chan room.Signal, 1000)
	var listening sync.WaitGroup
	listening.Go(func() { db.Listen(t.Context(), func(s room.Signal) { heard <- s }) })
	t.Cleanup(listening.Wait)
	next = func() room.Signal {
		t.Helper()
		select {
		case signal := <-heard:
			return signal
		case <-time.After(20 * time.Second):
			t.Fatal("no signal came")
			return room.Signal{}
		}
	}
	same(t, next(), room.Signal{Type: room.Reconnected})
	return next
}

func postgresOf(db *DB) *postgres { return db.engine.(*postgres) }

func TestReplicasMayStartAtTheSameMoment(t *testing.T) {
	url := pgtest.URL(t)
	keys, failures := make([][]byte, 6), make([]error, 6)
	var starting sync.WaitGroup
	for i := range keys {
		starting.Go(func() {
			db, err := Open(t.Context(), url)
			if err == nil {
				keys[i], err = db.CookieKey(t.Context())
				err = errors.Join(err, db.Close())
			}
			failures[i] = err
		})
	}
	starting.Wait()
	must(t, errors.Join(failures...))
	for _, key := range keys {
		same(t, key, keys[0])
	}
	same(t, count(t, open(t, url), "goose_db_version WHERE version_id = 1"), 1)
}

func TestReplicasHearEachOtherAndNotThemselves(t *testing.T) {
	url := pgtest.URL(t)
	here, there := open(t, url), open(t, url)
	own, id := create(t, here, newHeader("robots")).ID, create(t, here, newHeader("nonogram")).ID
	next, nextThere := listen(t, here), listen(t, there)
	process := postgresOf(there).process

	must(t, here.Append(t.Context(), own, event(1), nil))
	same(t, nextThere().Room, own)
	must(t, there.Append(t.Context(), id, event(1), nil))
	same(t, next(), room.Signal{Type: room.LogChanged, Room: id, Process: process})
	same(t, replay(t, here, id, 0), events(1))

	there.Announce(id, 7)
	same(t, next(), room.Signal{Type: room.ViewersChanged, Room: id, Process: process, Viewers: 7})

	must(t, there.Delete(t.Context(), id))
	must(t, there.Close()) // what is pending is still sent
	same(t, next(), room.Signal{Type: room.LogChanged, Room: id, Process: process})
}

func TestListenersAreToldToRecheckNowAndThen(t *testing.T) {
	db := open(t, pgtest.URL(t))
	postgresOf(db).recheck = 50 * time.Millisecond
	next := listen(t, db)
	same(t, next(), room.Signal{Type: room.Reconnected})
}

func TestAReplicaThatCannotListenSaysSoAndKeepsLooking(t *testing.T) {
	db := open(t, pgtest.URL(t))
	p := postgresOf(db)
	p.look, p.config = 10*time.Millisecond, p.config.Copy()
	p.config.Database = "missing" // only the connection that listens is refused
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	var faults, looks atomic.Int32
	db.Listen(ctx, func(signal room.Signal) {
		if signal.Type == room.HearingChanged && signal.Err != nil {
			faults.Add(1)
		} else if signal.Type == room.Reconnected && looks.Add(1) == 40 {
			stop()
		}
	})
	same(t, []int32{faults.Load(), looks.Load()}, []int32{1, 40})
}

// A function stands in for the pooler, by giving every connection the same server process.
func TestAPoolerInTransactionModeIsNamed(t *testing.T) {
	url := pgtest.URL(t)
	must(t, open(t, url).writeOne(t.Context(), `CREATE FUNCTION public.pg_backend_pid() RETURNS int RETURN 7`))
	_, err := Open(t.Context(), url+"&search_path=public,pg_catalog")
	refusedAs(t, err, "store.pooler")
}

func TestNowIsTheDatabasesClock(t *testing.T) {
	url := pgtest.URL(t)
	must(t, open(t, url).writeOne(t.Context(), `CREATE FUNCTION public.clock_timestamp() RETURNS timestamptz
		RETURN pg_catalog.clock_timestamp() + interval '5 hours'`))
	db := open(t, url+"&search_path=public,pg_catalog")
	same(t, time.Until(db.Now()).Round(time.Minute), 5*time.Hour)
}

func TestALostDatabaseRefusesMovesUntilItIsBack(t *testing.T) {
	server := pgtest.New(t)
	url := server.URL(t)
	here, there := open(t, url), open(t, url)
	id := create(t, here, newHeader("nonogram")).ID
	must(t, here.Append(t.Context(), id, event(1), nil))
	next := listen(t, here)

	server.Crash()
	err := there.Append(t.Context(), id, event(2), nil)
	if err == nil || errors.Is(err, room.ErrConflict) || errors.Is(err, room.ErrNotFound) {
		t.Fatalf("a move with no database: %v", err)
	}
	if _, err := there.Find(t.Context(), "link"); err == nil || errors.Is(err, room.ErrNotFound) || there.Ping(t.Context()) == nil {
		t.Fatalf("a search with no database: %v", err)
	}

	server.Restart(t)
	for next().Type != room.Reconnected {
		continue
	}
	must(t, there.Append(t.Context(), id, event(2), nil))
	same(t, next().Room, id)
	same(t, replay(t, here, id, 0), events(2))
}

// A trigger stands in for the disk: it raises the server's own error, at the commit.
func TestAFullServerRefusesTheWholeMove(t *testing.T) {
	db := open(t, pgtest.URL(t))
	id := create(t, db, newHeader("nonogram"), event(1)).ID
	must(t, db.writeOne(t.Context(), `
		CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
		CREATE CONSTRAINT TRIGGER no_room AFTER INSERT ON results INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION no_room()`))
	solved := []room.Achievement{{Key: "solved", At: noon}}
	if err := db.Append(t.Context(), id, event(2), solved); err == nil || !strings.Contains(err.Error(), "disk_full") {
		t.Fatalf("got %v", err)
	}
	same(t, replay(t, db, id, 0), events(1))
	same(t, db.Ping(t.Context()), room.ErrFull)

	must(t, db.writeOne(t.Context(), `DROP TRIGGER no_room ON results`))
	must(t, db.Append(t.Context(), id, event(2), solved))
}

func TestAnotherProgramsDatabaseIsRefusedUntouched(t *testing.T) {
	url := pgtest.URL(t)
	db := open(t, url)
	must(t, db.writeOne(t.Context(), `CREATE SCHEMA hotel; CREATE TABLE hotel.rooms (beds int)`))
	_, err := Open(t.Context(), url+"&search_path=hotel")
	refusedAs(t, err, "store.foreign")
	same(t, count(t, db, "pg_tables WHERE schemaname = 'hotel'"), 1)
}

func TestADatabaseThatCannotHoldEveryLetterIsRefused(t *testing.T) {
	url := pgtest.URL(t)
	name := "latin_" + strings.ToLower(rand.Text())
	must(t, open(t, url).writeOne(t.Context(), `CREATE DATABASE `+name+` ENCODING 'LATIN1' TEMPLATE template0`))
	_, err := Open(t.Context(), url+"&dbname="+name)
	refusedAs(t, err, "store.encoding")
}

func TestAnInterruptedStartIsNoRefusal(t *testing.T) {
	bothSystems(t, func(t *testing.T, dsn string) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		_, err := Open(ctx, dsn)
		same(t, err, context.Canceled)
		must(t, open(t, dsn).Ping(t.Context()))
	})
}

func TestMovesInOneRoundTripEachGetTheirOwnAnswer(t *testing.T) {
	db := open(t, pgtest.URL(t))
	p := db.engine.(*postgres)
	long, short, empty := create(t, db, newHeader("a"), events(3)...).ID, create(t, db, newHeader("b")).ID, create(t, db, newHeader("c")).ID
	const gone = 999

	outcomes := together(p.appends, appended{short, event(1)}, appended{long, event(3)}, appended{gone, event(1)}, appended{long, event(4)}, appended{short, event(1)})
	same(t, outcomes, []error{nil, room.ErrConflict, room.ErrNotFound, nil, room.ErrConflict})
	same(t, replay(t, db, long, 0), events(4))
	same(t, replay(t, db, short, 0), events(1))

	ends := []*logEnd{{empty, -1}, {long, -1}, {gone, -1}, {short, -1}, {long, -1}}
	same(t, together(p.logEnds, ends...), make([]error, len(ends)))
	same(t, ends, []*logEnd{{empty, 0}, {long, 4}, {gone, -1}, {short, 1}, {long, 4}})
}
