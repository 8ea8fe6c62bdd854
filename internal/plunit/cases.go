package plunit

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// Seeded is the rule of the cases that a seed picks.
const Seeded = "seeded"

// Case is a call of put/8 and its right answer.
type Case struct {
	Rule string // a word for what it tests
	Name domain.Message

	inputs, grid   string // as Prolog writes them
	rowSat, colSat int
}

// Goal returns the call, with its last three arguments as given.
func (c Case) Goal(results string) string { return "put(" + c.inputs + ", " + results + ")" }

// Answer returns the right answer, as the [Driver] writes it.
func (c Case) Answer() string {
	return fmt.Sprintf("G = %s, R = %d, C = %d", c.grid, c.rowSat, c.colSat)
}

// Cases returns a case for each rule, and then cases that the seed picks on each puzzle. With no puzzles it makes some up.
func Cases(seed uint64, puzzles ...nonogram.Puzzle) ([]Case, error) {
	random := rand.New(rand.NewPCG(seed, 8))
	if len(puzzles) == 0 {
		puzzles = madeUp(random)
	}
	var cases []Case
	for _, rule := range rules() {
		c, err := rule.answered(rule.name, domain.Say("plunit.case_"+rule.name))
		if err != nil {
			return nil, err
		}
		cases = append(cases, c)
	}
	for i, puzzle := range puzzles {
		if puzzle.Coloured() {
			return nil, domain.Refuse("plunit.coloured")
		}
		if err := puzzle.Validate(); err != nil {
			return nil, err
		}
		for j, m := range pickMoves(random, puzzle) {
			c, err := m.answered(Seeded, domain.Say("plunit.seeded", "Puzzle", i+1, "Case", j+1))
			if err != nil {
				return nil, err
			}
			cases = append(cases, c)
		}
	}
	return cases, nil
}

func (m move) answered(rule string, name domain.Message) (Case, error) {
	board, err := nonogram.NewBoard(m.puzzle)
	if err != nil {
		return Case{}, err
	}
	row, col, err := board.Put(m.content, m.at)
	bit := map[bool]int{true: 1}
	inputs := fmt.Sprintf("%q, [%d, %d], %s, %s, %s", m.content, m.at.Y, m.at.X, cluesTerm(m.puzzle.Rows), cluesTerm(m.puzzle.Cols), gridTerm(m.puzzle.Start))
	return Case{rule, name, inputs, gridTerm(board.Grid()), bit[row], bit[col]}, err
}

func cluesTerm(clues []nonogram.Clue) string {
	lists, _ := json.Marshal(clues) // lists of numbers, which Prolog spells alike
	return strings.ReplaceAll(string(lists), ",", ", ")
}

var cellTerms = strings.NewReplacer(".", "_, ", "#", `"#", `, "X", `"X", `)

func gridTerm(grid nonogram.Grid) string {
	rows := grid.Strings()
	for y, row := range rows {
		rows[y] = "[" + strings.TrimSuffix(cellTerms.Replace(row), ", ") + "]"
	}
	return "[" + strings.Join(rows, ", ") + "]"
}
