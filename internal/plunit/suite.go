// Package plunit has the test cases for a student's put/8, and writes them as a suite for
// SWI-Prolog. The expected answers are those of the game's own rule.
package plunit

import (
	"bytes"
	_ "embed"
	"fmt"
	"strings"
	"text/template"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/locale"
)

// MaxPuzzles is the most that a suite should be given.
const MaxPuzzles = 100

var (
	//go:embed suite.pl.tmpl
	suiteSource string
	//go:embed answer.pl
	answering string
	//go:embed driver.pl
	driver string
)

var suite = template.Must(template.New("suite").Funcs(template.FuncMap{"atom": Atom, "plain": unaccented}).Parse(suiteSource))

// Driver returns a Prolog file that prints what a put/8 answers, for marking. Its heading tells how it is used.
func Driver() string { return driver + answering }

// Suite returns a Prolog file with the [Cases]. It is ASCII, so it runs in whatever encoding it is saved.
func Suite(lang locale.Language, seed uint64, puzzles ...nonogram.Puzzle) ([]byte, error) {
	cases, err := Cases(seed, puzzles...)
	if err != nil {
		return nil, err
	}
	type test struct{ Name, Goal, Answer string }
	tests := make([]test, len(cases))
	for i, c := range cases {
		tests[i] = test{lang.Tell(c.Name), c.Goal("_, _, _"), fmt.Sprintf("answer(%s, %d, %d)", c.grid, c.rowSat, c.colSat)}
	}
	var file bytes.Buffer
	err = suite.Execute(&file, map[string]any{
		"Tests": tests, "Answering": answering, "About": lang.T("plunit.about", "Seed", seed), "Run": lang.T("plunit.run"),
		"Goal": lang.T("plunit.goal"), "Expected": lang.T("plunit.expected"), "Got": lang.T("plunit.got"),
		"Failed": lang.T("plunit.failed"), "Endless": lang.T("plunit.endless"), "Bound": lang.T("plunit.bound"),
		"Missing": lang.T("plunit.missing"), "MissingBut": lang.T("plunit.missing_but"), "Unexported": lang.T("plunit.unexported"),
	})
	return file.Bytes(), err
}

// Atom quotes a text as a Prolog atom, in ASCII.
func Atom(text string) string {
	var atom strings.Builder
	for _, r := range text {
		if r < ' ' || r > '~' || r == '\\' || r == '\'' {
			fmt.Fprintf(&atom, `\x%X\`, r)
		} else {
			atom.WriteRune(r)
		}
	}
	return "'" + atom.String() + "'"
}

// unaccented makes a comment ASCII, as it can hold no escapes.
func unaccented(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return -1
		}
		return r
	}, norm.NFD.String(text))
}
