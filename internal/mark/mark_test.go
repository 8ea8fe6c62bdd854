package mark

import (
	"archive/zip"
	"bytes"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grilla/grilla/internal/locale"
	"github.com/grilla/grilla/internal/mark/confine"
)

// tree is the contents of files, by their names.
type tree map[string]string

func (files tree) write(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func (files tree) zipped() string {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entry, _ := w.Create(name)
		_, _ = entry.Write([]byte(files[name]))
	}
	_ = w.Close()
	return archive.String()
}

// need finds a program, in /usr/bin if it can, as a version manager's shim takes longer to start than a case to run.
func need(t testing.TB, program string) string {
	t.Helper()
	for _, name := range []string{"/usr/bin/" + program, program} {
		if found, err := exec.LookPath(name); err == nil {
			return found
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatal(program, "is not installed")
	}
	t.Skip(program, "is not installed")
	return ""
}

// changed returns a file's text with some pieces replaced, each of which it must have.
func changed(t testing.TB, name string, pairs ...string) string {
	t.Helper()
	source, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	text := string(source)
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("%s lacks %q", name, pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	return text
}

// marker confines where the machine can, and is patient, as the machine may be busy.
func marker(t testing.TB, brief Brief, err error) Marker {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	return Marker{Brief: brief, Seed: 1, Lang: locale.English, Timeout: time.Minute, Unconfined: confine.Available() != nil}
}

func markAll(t testing.TB, m Marker, class tree) map[string]Result {
	t.Helper()
	folder, err := Open(class.write(t))
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	submissions, err := folder.Class(m.Brief)
	if err != nil {
		t.Fatal(err)
	}
	results := map[string]Result{}
	if _, err := m.Mark(t.Context(), submissions, func(r Result) error { results[r.Student] = r; return nil }); err != nil {
		t.Fatal(err)
	}
	return results
}

func failedGroups(r Result) (groups []string) {
	for _, o := range r.outcomes {
		if !o.passed && !slices.Contains(groups, o.group) {
			groups = append(groups, o.group)
		}
	}
	return groups
}

func wantIn(t *testing.T, text string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(text, piece) {
			t.Errorf("want %q in:\n%s", piece, text)
		}
	}
}
