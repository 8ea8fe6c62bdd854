package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain/nonogram/format"
)

const cornerFact = `init([[2], [1], []], [[1], [2]], [["#", _], ["X", _], [_, _]]).`

func TestConvert(t *testing.T) {
	for _, c := range []struct {
		stdin, flags string
		want         outcome
	}{
		{cornerFact, "--to json", outcome{0, `{"rows": [[2], [1], []], "cols": [[1], [2]], "grid": ["#.", "X.", ".."]}` + "\n", ""}},
		{cornerFact, "--to pbm", outcome{0, "P1\n2 3\n11\n01\n00\n", "starting cells"}},
		{"2x2:1/1/1/1,A", "--to pbm", outcome{0, "P1\n2 2\n10\n01\n", "starting cells"}},
		{"1x1:1/1,a", "--to pbm", outcome{1, "", "has none"}},
		{"1x1:1/", "--to tatham", outcome{0, "1x1:1/\n", "The row clues add up to 0"}},
		{"1x1:1/1\n1x1:/", "--to tatham", outcome{0, "1x1:1/1\n", "holds 2 puzzles"}},
		{"1x1:1/1\n1x1:/", "--to tatham --puzzle 2", outcome{0, "1x1:/\n", ""}},
		{"1x1:1/1", "--to tatham --puzzle 2", outcome{1, "", "no puzzle number 2"}},
		{"1x1:1/\x1b[2J", "--to json", outcome{1, "", "Line 1, character 7: A clue holds whole numbers from 0 to 250, not “\uFFFD[2J”."}},
		{cornerFact, "--to docx", outcome{2, "", "puzzlink"}},
	} {
		got := grilla(t, c.stdin, strings.Fields("nonogram convert - "+c.flags)...)
		if got.status != c.want.status || got.out != c.want.out || !strings.Contains(got.err, c.want.err) || c.want.err == "" && got.err != "" {
			t.Errorf("%q %s: got %+v, want %+v", c.stdin, c.flags, got, c.want)
		}
	}
}

func TestConvertSaysWhenItChoseASolution(t *testing.T) {
	if got := grilla(t, "2x2:1/1/1/1", "nonogram", "convert", "--to", "pbm", "-"); got.status != 0 || !strings.Contains(got.err, "several solutions") {
		t.Errorf("got %+v", got)
	}
}

func TestConvertOffersEveryFormat(t *testing.T) {
	for _, f := range format.Formats() {
		if got := grilla(t, cornerFact, "nonogram", "convert", "--to", string(f), "-"); got.status != 0 || got.out == "" {
			t.Errorf("%s: got %+v", f, got)
		}
	}
}

func TestConvertNamesTheFileThatItRefuses(t *testing.T) {
	name := filepath.Join(t.TempDir(), "corto.non")
	if err := os.WriteFile(name, []byte("width 1\nheight 2\ncolumns\n1\nrows\n1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	want := outcome{1, "", name + ": Línea 5: El alto es 2, pero sigue 1 pista de fila.\n"}
	if got := grillaIn(t, "es_AR.UTF-8", "", "nonogram", "convert", "--to", "json", name); got != want {
		t.Errorf("got %+v", got)
	}
}
