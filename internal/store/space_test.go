package store

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/grilla/grilla/internal/room"
)

// fill creates rooms until the disk is full, and returns those that were stored.
func fill(t *testing.T, db *DB) (ids []int64) {
	t.Helper()
	for range 1000 {
		header := newHeader("nonogram")
		header.Setup = strings.Repeat("x", 100_000)
		header, err := db.Create(t.Context(), header, events(50), "")
		if errors.Is(err, room.ErrFull) {
			return ids
		}
		must(t, err)
		ids = append(ids, header.ID)
	}
	t.Fatal("the disk never filled")
	return nil
}

// recovers has an operator make space on a full disk three times over, by deleting and by retention.
func recovers(t *testing.T, db *DB) {
	t.Helper()
	for round := range 3 {
		ids := fill(t, db)
		same(t, db.Ping(t.Context()), room.ErrFull)
		same(t, replay(t, db, ids[0], 0), events(50))
		if round == 1 {
			must(t, db.DeleteIdle(t.Context(), 0, func(int64) {}))
			same(t, count(t, db, "rooms"), 0)
		}
		for _, id := range ids {
			must(t, db.Delete(t.Context(), id))
		}
		must(t, db.Ping(t.Context()))
		must(t, db.Append(t.Context(), create(t, db, newHeader("nonogram")).ID, event(1), nil))
	}
	same(t, pragma(t, db, "integrity_check"), "ok")
}

func TestTheReserveIsSpentOnAFullDiskAndTakenAgainAfterwards(t *testing.T) {
	path := sqlitePath(t)
	db := open(t, path)
	reserved := func() bool {
		_, err := os.Stat(path + "-reserve")
		return err == nil
	}
	free := int64(8 << 20)
	db.engine.(*sqliteFile).space.free = func() int64 { return free }
	db.KeepReserve()
	for range 20 {
		create(t, db, newHeader("nonogram"), events(500)...)
	}
	must(t, db.Ping(t.Context()))
	same(t, reserved(), true)

	free = 0 // another program's doing
	same(t, db.Ping(t.Context()), room.ErrFull)
	same(t, reserved(), false)
	same(t, fill(t, db), nil)
	same(t, len(contents(t, path+"-wal")), 2<<20) // the log has the reserve's space
	must(t, db.DeleteIdle(t.Context(), 0, func(int64) {}))
	recovers(t, db)

	fill(t, db)
	free = 8 << 20
	create(t, db, newHeader("nonogram"), events(20_000)...)
	must(t, db.Ping(t.Context()))
	same(t, reserved(), true)
	must(t, db.Close())
	same(t, files(t, filepath.Dir(path)), []string{"grilla.db"})
}
