// Package plunit writes a test suite for a student's put/8, to be run by
// SWI-Prolog. The expected answers are those of the game's own rule.
package plunit

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"text/template"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/locale"
)

// MaxPuzzles is the most that a suite should be given.
const MaxPuzzles = 100

//go:embed suite.pl.tmpl
var source string

var suite = template.Must(template.New("suite").Funcs(template.FuncMap{"atom": atom}).Parse(source))

// A test is a move and its answer, as Prolog terms.
type test struct{ Name, Goal, Answer string }

// Suite returns a Prolog file with the cases for each rule, and then cases that
// the seed picks on each puzzle. With no puzzles it makes some up.
func Suite(lang locale.Language, seed uint64, puzzles ...nonogram.Puzzle) ([]byte, error) {
	random := rand.New(rand.NewPCG(seed, 8))
	if len(puzzles) == 0 {
		puzzles = madeUp(random)
	}
	var tests []test
	add := func(name string, m move) error {
		answer, err := m.answer()
		tests = append(tests, test{name, m.goal(), answer})
		return err
	}
	for _, rule := range rules() {
		if err := add(lang.T("plunit.case_"+rule.name), rule.move); err != nil {
			return nil, err
		}
	}
	for i, puzzle := range puzzles {
		if err := puzzle.Validate(); err != nil {
			return nil, err
		}
		for j, m := range pickMoves(random, puzzle) {
			if err := add(lang.T("plunit.seeded", "Puzzle", i+1, "Case", j+1), m); err != nil {
				return nil, err
			}
		}
	}
	var file bytes.Buffer
	err := suite.Execute(&file, map[string]any{
		"Tests": tests, "About": lang.T("plunit.about", "Seed", seed), "Run": lang.T("plunit.run"),
		"Goal": lang.T("plunit.goal"), "Expected": lang.T("plunit.expected"), "Got": lang.T("plunit.got"),
		"Failed": lang.T("plunit.failed"), "Endless": lang.T("plunit.endless"), "Bound": lang.T("plunit.bound"),
	})
	return file.Bytes(), err
}

func (m move) goal() string {
	rows, _ := json.Marshal(m.puzzle.Rows) // lists of numbers, which Prolog spells alike
	cols, _ := json.Marshal(m.puzzle.Cols)
	at, _ := json.Marshal([]int{m.at.Y, m.at.X})
	return `put("` + m.content.String() + `", ` + string(at) + ", " + string(rows) + ", " + string(cols) + ",\n            " + gridTerm(m.puzzle.Start) + ", _, _, _)"
}

func (m move) answer() (string, error) {
	board, err := nonogram.NewBoard(m.puzzle)
	if err != nil {
		return "", err
	}
	row, col, err := board.Put(m.content, m.at)
	bit := map[bool]string{false: "0", true: "1"}
	return "answer(" + gridTerm(board.Grid()) + ", " + bit[row] + ", " + bit[col] + ")", err
}

var cellTerms = strings.NewReplacer(".", "_,", "#", `"#",`, "X", `"X",`)

func gridTerm(grid nonogram.Grid) string {
	rows := grid.Strings()
	for y, row := range rows {
		rows[y] = "[" + strings.TrimSuffix(cellTerms.Replace(row), ",") + "]"
	}
	return "[" + strings.Join(rows, ",") + "]"
}

var atomEscapes = strings.NewReplacer(`\`, `\\`, `'`, `\'`)

func atom(text string) string { return "'" + atomEscapes.Replace(text) + "'" }
