package store

import (
	"syscall"
	"testing"
)

// The system refuses SQLite's writes here, so the failure comes in mid-commit, as on a disk that fills.
func TestAWriteThatTheSystemCutsShortCorruptsNothing(t *testing.T) {
	path := sqlitePath(t)
	db := open(t, path)
	id := create(t, db, newRecord("nonogram")).ID

	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 200_000, Max: usual.Max}))
	answered := 0
	for answered < 1000 && db.Append(t.Context(), id, event(answered+1), nil) == nil {
		answered++
	}
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	if answered == 0 || answered == 1000 {
		t.Fatalf("the limit let %d moves through", answered)
	}
	same(t, replay(t, db, id, 0), events(answered))

	must(t, db.Append(t.Context(), id, event(answered+1), nil))
	must(t, db.Close())
	db = open(t, path)
	same(t, replay(t, db, id, 0), events(answered+1))
	same(t, pragma(t, db, "integrity_check"), "ok")
}
