package cli

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/grilla/grilla/internal/store"
)

func TestCopyShowsProgressAndKeepsTheVisitors(t *testing.T) {
	fixture, err := os.ReadFile("../handlers/testdata/fixtures/0001.db")
	if t.Chdir(t.TempDir()); err != nil || os.WriteFile("old.db", fixture, 0o600) != nil {
		t.Fatal("no database to copy: ", err)
	}
	db, err := store.Open(t.Context(), "old.db")
	if err != nil {
		t.Fatal(err)
	}
	key, err := db.CookieKey(t.Context())
	if err := errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
	got := grilla(t, "", "copy", "old.db", "new.db")
	if got.status != 0 || got.out != "" || !strings.HasPrefix(got.err, "Copied 0 of ") || !strings.Contains(got.err, "The copy is complete") {
		t.Fatalf("got %+v", got)
	}
	if again := grilla(t, "", "copy", "old.db", "new.db"); again.status != 1 || !strings.Contains(again.err, "has rooms already") {
		t.Errorf("a second copy: %+v", again)
	}
	if !bytes.Equal(cookieKey(t, "new.db"), key) {
		t.Error("the visitors' cookies would no longer be accepted")
	}
}

func TestNoErrorPrintsAPassword(t *testing.T) {
	t.Chdir(t.TempDir())
	cookieKey(t, "grilla.db")
	nowhere := "/db?host=" + t.TempDir()
	for _, address := range []string{
		"postgres://ana:hunter2@" + nowhere, "postgres://ana:a b@hunter2/@" + nowhere + "&port=x", "postgres://" + nowhere + "&password=hunter2",
		"postgres:/ana:hunter2@db/grilla", "ana:hunter2@db/grilla", "mysql://ana:hunter2@db/grilla", "host=/db user=ana password = 'a hunter2'",
	} {
		for _, call := range [][]string{
			{"backup", address}, {"backup", "--db", address, "copy.db"}, {"backup", "copy.db", address},
			{"copy", address, "new.db"}, {"copy", address}, {"copy", "a", "b", address},
			{"serve", "--addr", "127.0.0.1:0", "--db", address}, {address}, {"serve", "--database=" + address},
		} {
			if got := grilla(t, "", call...); got.status == 0 || strings.Contains(got.out+got.err, "hunter2") {
				t.Errorf("%q: %+v", call, got)
			}
		}
	}
}

func TestNumbersWithLeadingZerosAreDecimal(t *testing.T) {
	want := grilla(t, "", "robots", "run", "--json", "--seed", "10", "--width", "9")
	for _, seed := range []string{"010", "0010", "0xa"} {
		if got := grilla(t, "", "robots", "run", "--json", "--seed", seed, "--width=09"); got != want || got.status != 0 {
			t.Errorf("--seed %s: %+v", seed, got)
		}
	}
}
