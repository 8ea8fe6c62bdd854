package cli

import (
	"bytes"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/grilla/grilla/internal/store"
)

// cookieKey opens a database, leaves it open as a server would, and returns what tells it from any other.
func cookieKey(t *testing.T, path string) []byte {
	t.Helper()
	db, err := store.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	key, err := db.CookieKey(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return key
}

func TestBackupCopiesTheDatabaseInUse(t *testing.T) {
	t.Chdir(t.TempDir())
	want := cookieKey(t, "grilla.db")

	got := grilla(t, "", "backup", "copy.db")
	if got != (outcome{err: "grilla.db was copied to copy.db.\n"}) {
		t.Fatalf("got %+v", got)
	}
	piped := grilla(t, "", "backup", "--db", "grilla.db", "-")
	if err := os.WriteFile("piped.db", []byte(piped.out), 0o600); err != nil || piped.status != 0 {
		t.Fatal(err, piped.err)
	}
	for _, path := range []string{"copy.db", "piped.db"} {
		if !bytes.Equal(cookieKey(t, path), want) {
			t.Errorf("%s is another database", path)
		}
	}
}

func TestBackupSaysWhyItRefuses(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("GRILLA_DB", "school.db")
	got := grillaIn(t, "es_ES.UTF-8", "", "backup", "copy.db")
	if got.status != 1 || !strings.Contains(got.err, "No hay una base de datos de Grilla en school.db") {
		t.Errorf("got %+v", got)
	}
}

func TestABackupRedirectedToAFileIsItsOwnersAlone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such permissions")
	}
	t.Chdir(t.TempDir())
	cookieKey(t, "grilla.db")
	file, err := os.Create("piped.db")
	if err != nil || file.Chmod(0o644) != nil {
		t.Fatal("no file to write to: ", err)
	}
	defer file.Close()
	status := Run(t.Context(), []string{"grilla", "backup", "-"}, nil, file, t.Output())
	if info, err := file.Stat(); status != 0 || err != nil || info.Size() == 0 || info.Mode().Perm() != 0o600 {
		t.Errorf("status %d, %+v, %v", status, info, err)
	}
}
