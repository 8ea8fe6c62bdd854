package store

import (
	"strings"
	"syscall"
	"testing"
)

// The system refuses SQLite's writes here, so the failure comes in mid-commit, as on a disk that fills.
func TestAWriteThatTheSystemCutsShortCorruptsNothing(t *testing.T) {
	path := sqlitePath(t)
	db := open(t, path)
	id := create(t, db, newHeader("nonogram")).ID
	log := events(1000)
	for i := range log {
		log[i].Text = strings.Repeat("x", maxInlineText)
	}

	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 200_000, Max: usual.Max}))
	answered := 0
	for answered < 1000 && db.Append(t.Context(), id, log[answered], nil) == nil {
		answered++
	}
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	if answered == 0 || answered == 1000 {
		t.Fatalf("the limit let %d moves through", answered)
	}
	same(t, replay(t, db, id, 0), log[:answered])

	must(t, db.Append(t.Context(), id, log[answered], nil))
	must(t, db.Close())
	db = open(t, path)
	same(t, replay(t, db, id, 0), log[:answered+1])
	same(t, pragma(t, db, "integrity_check"), "ok")
}

func TestRoomsCanBeDeletedAtTheLimitOnAFilesSize(t *testing.T) {
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 2 << 20, Max: usual.Max}))
	defer func() { must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)) }()
	db := open(t, sqlitePath(t))
	db.KeepReserve()
	recovers(t, db)
}
